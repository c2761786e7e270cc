package profile

import (
	"cmp"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Skew says how the rows that one function is handed are spread over keys.
type Skew struct {
	// Site is the query's first function that is handed rows by key, or nil if there is none.
	Site *lifecycle.Site
	Keys []Key // the heaviest first
	Rows int
}

// A Key is one group, and how many rows it has.
type Key struct {
	Key  value.Row
	Rows int
}

// Median returns the rows of the middle key.
func (s Skew) Median() int { return s.Keys[len(s.Keys)/2].Rows }

func skewOf(t *trace.Trace) (skew Skew) {
	positions := map[string]int{}
	var scratch []byte
	var stage *plan.Stage // for DISTINCT, a later one is handed the same values again
	for _, task := range t.Tasks {
		if skew.Site != nil && task.Stage != stage {
			break
		}
		counts := skew.countRows(t, task)
		stage = task.Stage
		width := t.KeyWidth(skew.Site)
		for i, rows := range counts {
			if rows == 0 {
				continue
			}
			key := task.Keys[i][:min(len(task.Keys[i]), width)]
			scratch = value.AppendKey(scratch[:0], key...)
			at, known := positions[string(scratch)]
			if !known {
				at, skew.Keys = len(skew.Keys), append(skew.Keys, Key{Key: key})
				positions[string(scratch)] = at
			}
			skew.Keys[at].Rows += rows
			skew.Rows += rows
		}
	}
	slices.SortStableFunc(skew.Keys, func(a, b Key) int { return cmp.Compare(b.Rows, a.Rows) })
	return skew
}

// countRows returns the rows of each of a task's keys, and settles on a Site when it meets the first.
func (s *Skew) countRows(t *trace.Trace, task *trace.Task) []int {
	counts, reached := make([]int, len(task.Keys)), -1
	for i, record := range task.Records() {
		if record.Key < 0 || record.Row < 0 || !takesRows(record) {
			continue
		}
		step := t.Step(task.First + i)
		s.Site = cmp.Or(s.Site, step.Site)
		if step.Site != s.Site {
			continue
		}
		if step.Reason == lifecycle.WindowFrame && step.Row <= reached {
			continue // frames overlap
		}
		counts[record.Key] += step.Row - step.FirstRow() + 1
		reached = step.Row
	}
	return counts
}

// takesRows reports whether a call is handed rows of the input, as opposed to partials.
func takesRows(r trace.Record) bool {
	return r.Method.Plays(lifecycle.TakesRow) && r.Method.Team() != nil || r.Reason == lifecycle.WholeBag
}
