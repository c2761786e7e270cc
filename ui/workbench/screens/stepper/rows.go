package stepper

import (
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/cases"
)

// caseEditing lists the scenario's cases, and edits the rows of the run.
func caseEditing(s *Stepper) []screen.Binding {
	desk := cases.NewDesk(s.App, s.Lab, s.Cursor)
	s.AddStatus(desk.Status)
	s.confirm = desk.Confirm
	s.OnClose(desk.Stop)
	noScenario := func() string { return screen.When(s.Cursor.Spec().Scenario == nil, "Nothing has run.") }
	return screen.Grouped("Run",
		screen.Bind("T", "the test cases", desk.OpenList).Hinted("cases").Guarded(noScenario),
		screen.Bind("R", "edit the input rows", desk.OpenEditor).Guarded(desk.NoRows),
	)
}
