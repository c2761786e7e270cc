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
	move := func(keys []string, help, hint string, unable func() string, to func(*cursor.Position) int) screen.Binding {
		return screen.Binding{Keys: keys, Help: help, Hint: hint, Unable: unable, Do: func() { c.Seek(to(c.At())) }}
	}
	return screen.Grouped("Step",
		move(screen.Keys("left", "h", "up", "k"), "back one call", "step", atStart, func(at *cursor.Position) int { return at.Number - 1 }),
		move(screen.Keys("right", "l", "down", "j"), "forward one call", "step", atEnd, func(at *cursor.Position) int { return at.Number + 1 }),
		move(screen.Keys("{", "pgup"), "previous key or row", "", atStart, (*cursor.Position).PreviousKey),
		move(screen.Keys("}", "pgdown"), "next key or row", "", atEnd, (*cursor.Position).NextKey),
		move(screen.Keys("["), "previous task", "task", atStart, (*cursor.Position).PreviousTask),
		move(screen.Keys("]"), "next task", "task", atEnd, (*cursor.Position).NextTask),
		move(screen.Keys("g", "home"), "first step", "", atStart, func(*cursor.Position) int { return 1 }),
		move(screen.Keys("G", "end"), "last step", "", atEnd, func(at *cursor.Position) int { return at.Trace.Len() }),
	)
}
