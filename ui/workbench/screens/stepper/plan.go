package stepper

import (
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/plans"
)

// planControls changes how the query is run, and runs it again.
func planControls(s *Stepper) []screen.Binding {
	return screen.Grouped("Run",
		screen.Binding{Keys: screen.Keys("p"), Help: "change the plan", Hint: "plan", Unable: s.NoTrace,
			Do: func() { s.App.Push(plans.NewControls(s.App, s.Cursor)) }},
		screen.Binding{Keys: screen.Keys("C"), Help: "compare two plans", Unable: s.NoTrace,
			Do: func() { s.App.Push(plans.NewComparison(s.App, s.Lab, s.Cursor)) }},
		screen.Binding{Keys: screen.Keys("r"), Help: "run again", Do: s.Cursor.Reload},
	)
}
