package cases

import (
	"slices"

	"udaflab/datasets/scenario"
	"udaflab/sim/trace"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// Keys implements screen.Screen.
func (l *list) Keys() []screen.Binding {
	none := func() string { return screen.When(len(l.cases()) == 0, "There are no cases yet; s saves one.") }
	moves := l.rows.Keys()
	for i, move := range moves {
		moves[i].Unable, moves[i].Do = none, func() {
			l.moved = true
			move.Do()
		}
	}
	return append(moves, screen.Grouped("Cases",
		screen.Binding{Keys: screen.Keys("enter"), Help: "step through it, from the call that went wrong", Hint: "step", Unable: none, Do: l.step},
		screen.Binding{Keys: screen.Keys("e", "R"), Help: "edit its rows", Hint: "edit rows", Do: l.edit},
		screen.Binding{Keys: screen.Keys("s"), Help: "save the run on screen as a case", Hint: "save the run", Unable: l.unsavable, Do: func() { l.save(l.selectOpen) }},
		screen.Binding{Keys: screen.Keys("n"), Help: "the next failure", Hint: "next failure", Do: l.nextFailure,
			Unable: func() string { return screen.When(!slices.ContainsFunc(l.cases(), l.fails), "No case fails.") }},
		screen.Binding{Keys: screen.Keys("r"), Help: "read the files and run them again", Hint: "rerun", Do: l.cursor.Reload},
		screen.Binding{Keys: screen.Keys("T"), Help: "back to the stepper", Do: func() { l.app.Remove(l) }},
	)...)
}

// Point implements screen.Pointer.
func (l *list) Point(mouse screen.Mouse) {
	if mouse.X < l.width && l.rows.Point(mouse, mouse.Y-firstLine) {
		l.moved = true
	}
}

func (l *list) selectOpen() {
	l.rows.Resize(len(l.cases()))
	l.rows.Select(slices.IndexFunc(l.cases(), func(k scenario.Case) bool { return k.Name == l.cursor.Spec().Case }))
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
