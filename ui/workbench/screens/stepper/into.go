package stepper

import (
	"udaflab/sim/lab"
	"udaflab/sim/source"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/lines"
)

// stepInto opens the step's call line by line, under the stepper's own header.
func stepInto(s *Stepper) screen.Binding {
	walk := lines.New(s.App, s.Cursor, lines.Host{
		Header: func(width, height int) []text.Line {
			header := s.header(width, height)
			return append(header, s.problemBox(width, height-len(header))...)
		},
		Edit: func(place source.Span) {
			if mistake, onDisk := s.mistake(); onDisk {
				place = mistake
			}
			s.editFunction(place)
		},
	})
	s.Cursor.OnShow(func(*lab.Run) { walk.Refresh() })
	return screen.Binding{Keys: screen.Keys("i"), Help: "step into the call's lines", Hint: "into", Do: walk.Open,
		Unable: func() string { return lines.Obstacle(s.Cursor.At()) }}
}
