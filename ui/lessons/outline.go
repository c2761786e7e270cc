package lessons

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/lang"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/trace"
)

// A sight is a kind of call that is worth a stop, the first time that a stage makes it.
type sight struct {
	role lc.Role
	pane string
	// skip is how many such calls of one key to pass over if there are more, since a first merge only copies.
	skip    int
	predict scenario.Prediction
}

var sights = []sight{
	{role: lc.TakesRow, pane: "buffers"},
	{role: lc.Forwards, pane: "forwards"},
	{role: lc.GivesPartial, pane: "shuffle"},
	{role: lc.TakesPartial, pane: "buffers", skip: 1, predict: scenario.PredictBuffer},
	{role: lc.GivesAnswer | lc.GivesRow, pane: "result"},
}

// Outline writes the stops of a run that has steps but no notes: where each stage first takes and gives something,
// a question about a merge, and the result or the failure.
func Outline(ctx context.Context, run *lab.Run) (stops []Stop) {
	t := run.Trace()
	add := func(step int, note scenario.Note) {
		if !slices.ContainsFunc(stops, func(s Stop) bool { return s.Step == step }) {
			stops = append(stops, Stop{Note: note, Run: run, Step: step})
		}
	}
	for _, task := range firstOfEachStage(t) {
		for _, s := range sights {
			for _, step := range s.find(t, task) {
				if step < t.Len() || t.Failure == nil {
					add(step, scenario.Note{Pane: s.pane, Predict: s.predict, Say: t.Why(t.Step(step))})
				}
			}
		}
	}
	slices.SortFunc(stops, func(a, b Stop) int { return cmp.Compare(a.Step, b.Step) })
	end := scenario.Note{Pane: "result", Say: lang.T("That was the last call, and the result is complete.")}
	if t.Failure != nil {
		end = scenario.Note{Pane: "source", Say: lang.T("The run fails here, and goes no further.")}
	}
	stops = append(stops, Stop{Note: end, Run: run, Step: t.Len()})
	for i := range stops {
		stops[i].Index = i
		if stops[i].Predict != "" {
			stops[i].Question, _ = NewQuestion(ctx, stops[i]) // a call that suggests no question is only shown
		}
	}
	return stops
}

func firstOfEachStage(t *trace.Trace) (tasks []*trace.Task) {
	for _, task := range t.Tasks {
		met := slices.ContainsFunc(tasks, func(other *trace.Task) bool { return other.Stage == task.Stage })
		works := func(s sight) bool { return len(s.find(t, task)) > 0 }
		if task.Stage != nil && !met && slices.ContainsFunc(sights, works) {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

// find returns a task's step that shows the sight, for each method that plays its role.
// In a long task it looks only near the two ends.
func (s sight) find(t *trace.Trace, task *trace.Task) []int {
	seen, found, settled := map[string]int{}, map[lc.Method]int{}, map[lc.Method]bool{}
	for number := task.First; number <= task.Last(); number++ {
		if number == task.First+reach {
			number = max(number, task.Last()-reach)
		}
		step := t.Step(number)
		if !step.Method.Plays(s.role) || settled[step.Method] {
			continue
		}
		group := step.Site.Name + t.ShowKey(step.Key)
		settled[step.Method] = seen[group] >= s.skip
		if settled[step.Method] || found[step.Method] == 0 {
			found[step.Method] = number
		}
		seen[group]++
	}
	return slices.Collect(maps.Values(found))
}

// Talk returns the stops with which to present a run that has steps: its notes, or else an Outline, after a title.
func Talk(ctx context.Context, l *lab.Lab, run *lab.Run) (stops []Stop, lost []error) {
	if own, _ := Stops(run); len(own) > 0 || run.AsWritten() && run.Spec.Case == "" {
		stops, lost = Prepare(ctx, l, run.Spec, run)
	}
	if len(stops) == 0 {
		stops = Outline(ctx, run)
	}
	if stops[0].Title != "" {
		return stops, lost
	}
	s := run.Spec.Scenario
	title := scenario.Note{Title: cmp.Or(Title(s), lang.T("A query, call by call")), Say: s.Prose(s.Notes)}
	if title.Say == "" {
		title.Say = run.Trace().Plan.Summary()
	}
	return slices.Insert(stops, 0, Stop{Note: title, Index: -1, Run: stops[0].Run, Step: 1}), lost
}
