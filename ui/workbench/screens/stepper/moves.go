package stepper

import (
	"cmp"

	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// moves steps by call, key and task, and to either end.
func moves(s *Stepper) []screen.Binding {
	c := s.Cursor
	atStart := func() string { return cmp.Or(s.NoSteps(), screen.When(c.Step() == 1, "This is the first step.")) }
	atEnd := func() string {
		if c.Step() > 0 && c.At().Fault() != nil {
			return "The run ended here. Every earlier step can still be walked."
		}
		return cmp.Or(s.NoSteps(), screen.When(c.Step() == c.Len(), "This is the last step."))
	}
	move := func(keys, help string, unable func() string, to func(*cursor.Position) int) screen.Binding {
		return screen.Bind(keys, help, func() { c.Seek(to(c.At())) }).Guarded(unable)
	}
	by := func(calls int) func(*cursor.Position) int {
		return func(at *cursor.Position) int { return at.Number + calls }
	}
	return screen.Grouped("Step",
		move("left h up k", "back one call", atStart, by(-1)).Hinted("step"),
		move("right l down j", "forward one call", atEnd, by(1)).Hinted("step"),
		move("{ pgup", "previous key or row", atStart, (*cursor.Position).PreviousKey),
		move("} pgdown", "next key or row", atEnd, (*cursor.Position).NextKey),
		move("[", "previous task", atStart, (*cursor.Position).PreviousTask),
		move("]", "next task", atEnd, (*cursor.Position).NextTask),
		screen.Bind("g home", "first step", func() { c.Seek(1) }).Guarded(atStart),
		screen.Bind("G end", "last step", func() { c.Seek(c.Len()) }).Guarded(atEnd),
	)
}
