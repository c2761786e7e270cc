package tutor

import (
	"context"

	"udaflab/sim/lab"
	"udaflab/sim/trace"
	"udaflab/ui/lessons"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
	"udaflab/ui/workbench/screens/viewer"
)

// An exercise is the learner's file, and how it did when it was last saved.
type exercise struct {
	lessons.Desk
	err   error          // why there is no file
	marks *lessons.Marks // nil until it has been marked
	hint  int            // the one on show, from 1
}

func (e *exercise) solved() bool { return e.marks != nil && e.marks.Passed() }

func (t *Tutor) exercising() bool { return t.stop() == nil && t.exercise != nil }

// sitDown runs the learner's own file in place of the lesson's.
func (t *Tutor) sitDown() {
	t.exercise = &exercise{hint: min(t.standing.Hints, len(t.lesson.Lesson.Exercise.Hints))}
	if t.exercise.Desk, t.exercise.err = lessons.OpenDesk(t.App.Folder(), t.lesson); t.exercise.err != nil {
		return
	}
	if len(t.stops) > 0 && t.Cursor.At().Run != t.stops[len(t.stops)-1].Run {
		t.Cursor.Show(t.stops[len(t.stops)-1].Run, t.stops[len(t.stops)-1].Step)
	}
	t.Cursor.Load(cursor.Request{Spec: t.exercise.Spec, Place: cursor.SamePlace})
}

func (t *Tutor) mark() {
	e := t.exercise
	if !t.exercising() || e.err != nil {
		return
	}
	desk := e.Desk
	t.App.Start(&t.marking, "marking", func(ctx context.Context, _ screen.Report) func() {
		marks := desk.Mark(ctx, t.Lab)
		return func() {
			if e.marks = &marks; marks.Passed() {
				t.standing.Done = true
				t.remember()
			}
		}
	})
}

// showFailure opens the first case that fails at the call to blame, or else the first fault's run.
func (t *Tutor) showFailure() {
	e := t.exercise
	switch {
	case e.marks == nil:
		t.App.Warn("Nothing has been marked yet.")
	case e.marks.Failing() >= 0:
		verdict := e.marks.Cases[e.marks.Failing()]
		t.Cursor.Load(cursor.Request{Spec: verdict.Run.Spec, Place: blame(verdict)})
		t.App.Notify("This is the call at which the case goes wrong. e edits the function.")
	default:
		t.App.Notify("c shows what check found, and steps through it. e edits the function.")
	}
}

func blame(verdict lab.Verdict) cursor.Placement {
	return func(_ *cursor.Position, t *trace.Trace) int {
		if t.Failure == nil && verdict.Row >= 0 && verdict.Row < len(t.Rows) {
			return t.CellStep(verdict.Row, verdict.Column)
		}
		return t.Len()
	}
}

func (t *Tutor) exerciseKeys() []screen.Binding {
	given := t.lesson.Lesson.Exercise
	switch {
	case given == nil:
		return nil
	case !t.exercising():
		return screen.Grouped("Exercise", screen.Binding{Keys: screen.Keys("e"), Help: "go to the exercise", Do: func() { t.turnTo(len(t.stops)) }})
	}
	noFile := func() string { return screen.When(t.exercise.err != nil, "The exercise has no file.") }
	return screen.Grouped("Exercise",
		screen.Binding{Keys: screen.Keys("H"), Help: "a hint, and in the end the solution", Hint: "hint", Unable: noFile, Do: t.nextHint},
		screen.Binding{Keys: screen.Keys("X"), Help: "start the exercise over", Do: t.startOver, Unable: func() string {
			return screen.When(!t.lesson.Bundled || noFile() != "", "Only a bundled exercise has an original to go back to.")
		}},
	)
}

func (t *Tutor) nextHint() {
	e, given := t.exercise, t.lesson.Lesson.Exercise
	if e.hint < len(given.Hints) {
		e.hint++
		t.standing.Hints = max(t.standing.Hints, e.hint)
		t.remember()
		return
	}
	choices := []widget.Choice{{Label: text.Plain("Keep trying")}}
	if len(given.Hints) > 1 {
		choices = append(choices, widget.Choice{Label: text.Plain("Read the hints again"), Do: func() { e.hint = 1 }})
	}
	if given.Solution != "" {
		choices = append(choices, widget.Choice{Label: text.Plain("Show a solution"), Do: t.showSolution})
	}
	t.App.Push(widget.NewMenu(t.App, "No more hints", "", choices...))
}

func (t *Tutor) showSolution() {
	desk := t.exercise.Desk
	viewer.Open(t.App, t.Cursor.At().Print, viewer.Subject{Title: "A solution", Load: func(context.Context) ([]viewer.Item, error) {
		file, err := desk.Solution()
		if err != nil {
			return nil, err
		}
		return []viewer.Item{{Name: file.Name, Value: file.Text}}, nil
	}})
}

func (t *Tutor) startOver() {
	restart := func() {
		kept, err := t.exercise.StartOver(t.App.Folder())
		if err != nil {
			t.App.Warn(err.Error())
			return
		}
		t.standing.Hints = 0
		t.turnTo(t.page)
		t.App.Notify("Yours is kept as " + kept)
	}
	t.App.Push(widget.NewMenu(t.App, "Start over", "The function goes back to how it was given, and yours is kept beside it.",
		widget.Choice{Label: text.Plain("Stay")}, widget.Choice{Label: text.Plain("Start over"), Do: restart}))
}
