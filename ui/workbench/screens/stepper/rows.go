package stepper

import (
	"udaflab/sim/lang"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/cases"
)

// caseEditing lists the scenario's cases, and edits the rows of the run.
func caseEditing(s *Stepper) []screen.Binding {
	desk := cases.NewDesk(s.App, s.Lab, s.Cursor)
	s.AddStatus(desk.Status)
	s.confirm = desk.Confirm
	s.OnClose(desk.Stop)
	noScenario := func() string { return screen.When(s.Cursor.Spec().Scenario == nil, lang.T("Nothing has run.")) }
	return screen.Grouped(lang.T("Run"),
		screen.Bind("T", lang.T("the test cases"), desk.OpenList).Hinted(lang.T("cases")).Guarded(noScenario),
		screen.Bind("R", lang.T("edit the input rows"), desk.OpenEditor).Guarded(desk.NoRows),
	)
}
