package stepper

import (
	"udaflab/sim/lab"
	"udaflab/sim/lang"
	"udaflab/sim/source"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/lines"
)

// stepInto opens the step's call line by line, under the stepper's own header, and has the other keys about lines.
func stepInto(s *Stepper) []screen.Binding {
	walk := lines.New(s.App, s.Cursor, lines.Host{
		Header:      s.top,
		Breakpoints: func() lines.Breakpoints { return s.finder },
		Edit: func(place source.Span) {
			if mistake, onDisk := s.mistake(); onDisk {
				place = mistake
			}
			s.editFunction(place)
		},
	})
	s.Cursor.OnShow(func(*lab.Run) { walk.Refresh() })
	s.OnClose(walk.Stop)
	into := screen.Bind("i", lang.T("step into the call's lines"), walk.Open).Hinted(lang.T("into")).
		Guarded(func() string { return lines.Obstacle(s.Cursor.At()) })
	return []screen.Binding{into, walk.DebugKey(), walk.CoverageKey()}
}
