package lines

import (
	"context"
	"fmt"

	"udaflab/sim/lifecycle"
	"udaflab/sim/words"
	"udaflab/ui/workbench/kit/screen"
)

// CoverageKey has the source mark the lines that the run never reached, in this run and those after it.
func (w *Walk) CoverageKey() screen.Binding {
	toggle := func() {
		w.marksMissed = !w.marksMissed
		w.cover(true)
	}
	return screen.Bind("%", "mark the lines that never ran", toggle).
		Guarded(func() string { return screen.When(w.cursor.Len() == 0, "There are no calls, so no line ran.") })
}

// cover brings the marks of the run on screen up to date.
func (w *Walk) cover(aloud bool) {
	t := w.cursor.At().Trace
	w.covering.Abandon()
	switch {
	case t == nil:
		return
	case !w.marksMissed:
		t.Mark(nil)
		if aloud {
			w.app.Notify("The lines that never ran are no longer marked.")
		}
		return
	}
	const what = "finding the lines that never ran"
	w.app.Start(&w.covering, what, func(ctx context.Context, report screen.Report) func() {
		coverage, err := t.Cover(ctx, func(done, total int) { report(what, done, total) })
		return func() {
			t.Mark(coverage)
			if err != nil {
				w.app.Warn("The replay failed: " + err.Error())
			} else if aloud {
				w.app.Notify(sumUp(coverage))
			}
		}
	})
}

func sumUp(coverage *lifecycle.Coverage) string {
	lines, missed := 0, 0
	for _, f := range coverage.Files() {
		lines, missed = lines+len(f.Lines), missed+len(f.Missed)
	}
	switch {
	case lines == 0:
		return "This run has no script or Java class whose lines can be seen."
	case missed == 0:
		return "Every line ran."
	}
	const format = "%s of %s never ran; the source marks each with ∅."
	return fmt.Sprintf(format, words.Number(missed), words.Count(lines, "line"))
}
