package stepper

import (
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/cases"
)

// caseEditing lists the scenario's cases, and edits the rows of the run.
func caseEditing(s *Stepper) []screen.Binding {
	desk := cases.NewDesk(s.App, s.Lab, s.Cursor)
	s.AddStatus(desk.Status)
	s.OnLeave(desk.Confirm)
	s.OnClose(desk.Stop)
	noScenario := func() string { return screen.When(s.Cursor.Spec().Scenario == nil, "Nothing has run.") }
	return screen.Grouped("Run",
		screen.Binding{Keys: screen.Keys("T"), Help: "the test cases", Hint: "cases", Unable: noScenario, Do: desk.OpenList},
		screen.Binding{Keys: screen.Keys("R"), Help: "edit the input rows", Unable: desk.NoRows, Do: desk.OpenEditor},
	)
}
