package stepper

import (
	"udaflab/sim/lang"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/navigate"
	"udaflab/ui/workbench/screens/profile"
)

// finding gets to the calls that matter in a long run.
func finding(s *Stepper) []screen.Binding {
	n := navigate.New(s.App, s.Cursor)
	s.finder = n
	s.AddStatus(n.Status)
	s.OnClose(n.Close)
	s.Deck.SetFlags(n)
	s.Deck.VisitCell = n.VisitCell
	open := func() { profile.Open(s.App, s.Cursor.At(), profile.Actions{Go: n.Jump, Follow: n.Follow}) }
	keys := append(n.Keys(s.NoSteps), screen.Bind("P", lang.T("profile the run"), open).Guarded(s.NoTrace))
	return screen.Grouped(lang.T("Find"), keys...)
}
