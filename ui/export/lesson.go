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
	Checked   code      `json:",omitzero"`  // what check printed, if the note runs it
	Beside    *int      `json:",omitempty"` // the run to compare with
	Question  *question `json:",omitempty"`
}

// A question is asked at the step before its note's.
type question struct {
	Text, Coming string
	Answers      []string
	Right        int
	ShowsCode    bool // of the coming call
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
		if run := slices.Index(runs, stop.Run); run >= 0 && d.Runs[run].holds(stop.Step) {
			d.Notes = append(d.Notes, noteOf(stop, runs))
		}
	}
	if left := len(subject.Run.Spec.Scenario.Lesson.Notes) - len(d.Notes); left > 0 {
		d.Omitted = lang.Sprintf("Notes of the lesson that belong to other calls, and are left out: %d.", left)
	}
	return ctx.Err()
}

func (r *replay) holds(number int) bool {
	return number == 0 || slices.ContainsFunc(r.Steps, func(s step) bool { return s.Number == number })
}

func noteOf(stop lessons.Stop, runs []*lab.Run) note {
	const checkWidth = 100
	n := note{Run: slices.Index(runs, stop.Run), Step: stop.Step, Say: safeLines(stop.Words()), Pane: stop.Pane}
	if other := slices.Index(runs, stop.Other); other >= 0 {
		n.Beside = &other
	}
	if stop.Checked != nil {
		n.Checked = codeOf("", lessons.CheckLines(stop.Checked, checkWidth))
	}
	if q := stop.Question; q != nil {
		n.Question = &question{safeLines(q.Text), safeLines(q.Coming), safeAll(q.Answers), q.Right, stop.Coming() > 0}
	}
	return n
}
