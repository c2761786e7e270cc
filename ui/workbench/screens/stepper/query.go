package stepper

import (
	"udaflab/sim/lang"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/queries"
)

// queryPrompt opens the editor in which other statements are written and run.
func queryPrompt(s *Stepper) []screen.Binding {
	editor := queries.New(s.App, s.Cursor)
	key := screen.Bind(":", lang.T("change the query"), editor.Open).Guarded(editor.Obstacle)
	return screen.Grouped(lang.T("Run"), key)
}
