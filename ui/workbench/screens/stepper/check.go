package stepper

import (
	"udaflab/sim/lang"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/faults"
)

// checking searches the query's functions for faults.
func checking(s *Stepper) []screen.Binding {
	var job screen.Job
	s.OnClose(job.Abandon)
	check := func() { faults.Check(s.App, &job, s.Lab, s.Cursor.Spec(), s.exhibit) }
	return screen.Grouped(lang.T("Run"),
		screen.Bind("c", lang.T("check for faults"), check).Hinted(lang.T("check")).Guarded(s.NoTrace))
}

// exhibit opens another stepper, on the call that shows a finding.
func (s *Stepper) exhibit(e faults.Exhibit) {
	shown := New(s.App, s.Lab)
	shown.keys = append(shown.keys, e.Keys(shown.Cursor)...)
	shown.AddStatus(func() text.Line { return e.Status(shown.Cursor) })
	shown.OnClose(e.Beside(s.Lab, shown.Cursor, shown.Deck).Abandon)
	s.App.Push(shown)
	shown.Cursor.Load(e.Request())
}
