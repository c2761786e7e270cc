package stepper

import (
	"udaflab/sim/lang"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/plans"
)

// planControls changes how the query is run, and runs it again.
func planControls(s *Stepper) []screen.Binding {
	return screen.Grouped(lang.T("Run"),
		screen.Bind("p", lang.T("change the plan"), func() { s.App.Push(plans.NewControls(s.App, s.Cursor)) }).
			Guarded(s.NoTrace),
		screen.Bind("C", lang.T("compare two plans"),
			func() { s.App.Push(plans.NewComparison(s.App, s.Lab, s.Cursor)) }).
			Guarded(s.NoTrace),
		screen.Bind("r", lang.T("run again"), s.Cursor.Reload),
	)
}
