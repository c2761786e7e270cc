// Package lineup sets the calls that two runs make for one key side by side, for a pane or for the presenter,
// so that those which do the same job share a line.
package lineup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"udaflab/sim/lab"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/scenario"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/ui/lessons"
	"udaflab/ui/scene"
)

// A Lineup is the calls of two runs, by the job that they do.
type Lineup struct {
	runs  [2]*lab.Run
	key   string
	calls map[job][2][]int // the steps of each run
	jobs  []job            // in the order in which data passes through them
}

// A job is the taking in or the giving out that is done beside one mapper, or after the shuffle.
type job struct {
	side  side
	task  int
	gives int // 0 or 1
}

type side uint8

const (
	mapSide side = iota
	reduceSide
)

// Of lines a stop's run up with its other one, for the key of its call or else the busiest.
// It is nil if there is no other.
func Of(stop lessons.Stop) *Lineup {
	if stop.Other == nil || stop.Step == 0 {
		return nil
	}
	l := &Lineup{runs: [2]*lab.Run{stop.Run, stop.Other}, calls: map[job][2][]int{}}
	if place(stop.Other) < place(stop.Run) {
		l.runs = [2]*lab.Run{stop.Other, stop.Run}
	}
	t := stop.Run.Trace()
	l.key = spell(t.Step(stop.Step).Key)
	if l.key == "" {
		l.key = busiest(t)
	}
	for i, run := range l.runs {
		for number := 1; number <= run.Trace().Len(); number++ {
			if step := run.Trace().Step(number); works(step) && spell(step.Key) == l.key {
				calls := l.calls[jobOf(step)]
				calls[i] = append(calls[i], number)
				l.calls[jobOf(step)] = calls
			}
		}
	}
	l.jobs = slices.SortedFunc(maps.Keys(l.calls), func(a, b job) int {
		return cmp.Or(cmp.Compare(a.side, b.side), cmp.Compare(a.task, b.task), cmp.Compare(a.gives, b.gives))
	})
	return l
}

// place orders runs as the file orders their cases, with the scenario's own last.
func place(run *lab.Run) int {
	cases := run.Spec.Scenario.Cases
	if run.Case == nil {
		return len(cases)
	}
	return slices.IndexFunc(cases, func(c scenario.Case) bool { return c.Name == run.Case.Name })
}

// spell writes a key the same way for every engine.
func spell(key value.Row) string {
	parts := make([]string, len(key))
	for i, v := range key {
		parts[i] = value.Text(v)
	}
	return strings.Join(parts, ", ")
}

func busiest(t *trace.Trace) (key string) {
	counts := map[string]int{}
	for number := 1; number <= t.Len(); number++ {
		if step := t.Step(number); works(step) {
			spelt := spell(step.Key)
			counts[spelt]++
			if counts[spelt] > counts[key] {
				key = spelt
			}
		}
	}
	return key
}

// works reports whether a call that matters has a place in a job. An instance that clears itself is between two.
func works(step trace.Step) bool {
	clearsItself := scene.IsOwnBuffer(step.Site) && step.Method.Plays(lc.ClearsBuffer)
	return scene.Matters(step) && !clearsItself
}

func jobOf(step trace.Step) job {
	j, m := job{side: reduceSide}, step.Method
	if role := step.Task.Stage.Role; role == plan.Map || role == plan.Combine {
		j = job{side: mapSide, task: step.Task.Number}
	}
	answers := m.Plays(lc.GivesAnswer) && !m.Plays(lc.TakesRow) || step.Reason == lc.WholeBag
	sends := j.side == mapSide && m.Plays(lc.GivesPartial) && !m.Plays(lc.TakesRow)
	if answers || sends {
		j.gives = 1
	}
	return j
}
