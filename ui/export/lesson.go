package export

import (
	"context"
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/lang"
	"udaflab/ui/lessons"
)

// A note is a stop of a lesson. Its texts set code between backticks.
type note struct {
	Run, Step int // Run indexes document.Runs
	Say, Pane string
	Beside    *int      `json:",omitempty"` // the run to compare with
	Question  *question `json:",omitempty"`
}

// A question is asked at the step before its note's.
type question struct {
	Text, Coming string
	Answers      []string
	Right        int
}

// addLesson adds the notes, and the runs of the other cases that they visit.
// A part of a run gets only the notes of its own calls.
func (d *document) addLesson(ctx context.Context, subject Subject, format Format) error {
	if len(subject.Run.Spec.Scenario.Lesson.Notes) == 0 {
		return nil
	}
	stops, _ := lessons.Prepare(ctx, subject.Lab, subject.Run.Spec, subject.Run)
	runs := []*lab.Run{subject.Run}
	for _, stop := range stops {
		for _, run := range []*lab.Run{stop.Run, stop.Other} {
			if run == nil || d.Runs[0].Part != "" || slices.Contains(runs, run) || run.Trace().Len() > format.maxSteps {
				continue
			}
			r, err := newReplay(ctx, run, run.Trace(), wholeTour(run.Trace()))
			if err != nil {
				return err
			}
			runs, d.Runs = append(runs, run), append(d.Runs, r)
		}
		n := note{Run: slices.Index(runs, stop.Run), Step: stop.Step, Say: safeLines(stop.Say), Pane: stop.Pane}
		if n.Run < 0 || !d.Runs[n.Run].holds(n.Step) {
			continue
		}
		if other := slices.Index(runs, stop.Other); other >= 0 {
			n.Beside = &other
		}
		if q := stop.Question; q != nil {
			n.Question = &question{safeLines(q.Text), safeLines(q.Coming), safeAll(q.Answers), q.Right}
		}
		d.Notes = append(d.Notes, n)
	}
	if left := len(subject.Run.Spec.Scenario.Lesson.Notes) - len(d.Notes); left > 0 {
		d.Omitted = lang.Sprintf("Notes of the lesson that belong to other calls, and are left out: %d.", left)
	}
	return ctx.Err()
}

func (r *replay) holds(number int) bool {
	return number == 0 || slices.ContainsFunc(r.Steps, func(s step) bool { return s.Number == number })
}
