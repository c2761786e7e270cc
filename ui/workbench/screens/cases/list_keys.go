package cases

import (
	"slices"

	"udaflab/sim/scenario"
	"udaflab/sim/trace"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// Keys implements screen.Screen.
func (l *list) Keys() []screen.Binding {
	none := func() string { return screen.When(len(l.cases()) == 0, "There are no cases yet; s saves one.") }
	moves := l.rows.KeysThen(func(int) { l.moved = true })
	for i := range moves {
		moves[i].Unable = none
	}
	return append(moves, screen.Grouped("Cases",
		screen.Bind("enter", "step through it, from the call that went wrong", l.step).Hinted("step").Guarded(none),
		screen.Bind("e R", "edit its rows", l.edit).Hinted("edit rows"),
		screen.Bind("s", "save the run on screen as a case", func() { l.save(l.selectOpen) }).Hinted("save the run").
			Guarded(l.unsavable),
		screen.Bind("n", "the next failure", l.nextFailure).Hinted("next failure").
			Unless(!slices.ContainsFunc(l.cases(), l.fails), "No case fails."),
		screen.Bind("r", "read the files and run them again", l.cursor.Reload).Hinted("rerun"),
		screen.Bind("T", "back to the stepper", func() { l.app.Remove(l) }),
	)...)
}

// Point implements screen.Pointer.
func (l *list) Point(mouse screen.Mouse) {
	if mouse.X < l.width && l.rows.Point(mouse, mouse.Y-firstLine) {
		l.moved = true
	}
}

func (l *list) selectOpen() {
	l.selectFirst(func(k scenario.Case) bool { return k.Name == l.cursor.Spec().Case })
	l.moved = true
}

func (l *list) nextFailure() {
	cases := l.cases()
	for by := range cases {
		if next := (l.rows.Cursor + 1 + by) % len(cases); l.fails(cases[next]) {
			l.rows.Select(next)
			return
		}
	}
}

func (l *list) step() {
	k := l.selected()
	l.Confirm(func() {
		request := cursor.Request{Spec: l.cursor.Spec().ForCase(k.Name)}
		if v := l.suite.verdicts[k.Name]; l.fails(k) {
			request.Place = func(_ *cursor.Position, t *trace.Trace) int { return v.Step(t) }
			l.app.Warn("✗ " + v.Problem)
		}
		l.app.Remove(l)
		l.cursor.Load(request)
	})
}

// edit opens the rows of the selected case, or with none those of the run on screen.
func (l *list) edit() {
	if len(l.cases()) == 0 || l.isOnScreen(l.selected()) {
		l.OpenEditor()
		return
	}
	name := l.selected().Name
	l.moved = true
	l.Confirm(func() {
		l.cursor.Load(cursor.Request{Spec: l.cursor.Spec().ForCase(name), Done: func(error) {
			if l.app.Top() == screen.Screen(l) {
				l.OpenEditor()
			}
		}})
	})
}
