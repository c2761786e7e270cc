package stepper

import (
	"strings"

	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/viewer"
	"udaflab/ui/workbench/screens/tables"
)

func panes(s *Stepper) []screen.Binding { return s.Deck.Keys() }

func (s *Stepper) view(subject viewer.Subject) { viewer.Open(s.App, s.Cursor.At().Print, subject) }

// looking opens what the panes have no room for.
func looking(s *Stepper) []screen.Binding {
	c := s.Cursor
	var copying screen.Job
	s.OnClose(copying.Abandon)
	noRun := func() string { return screen.When(c.At().Run == nil, "Nothing has run.") }
	noTables := func() string {
		return screen.When(noRun() != "" || len(c.At().Run.Tables) == 0, "This run has no tables.")
	}
	browse := func() { s.App.Push(tables.New(s.App, c.At().Print, c.At().Run.Tables)) }
	copyStep := func() { viewer.Copy(s.App, &copying, c.At().Print, viewer.Step(c.At())) }
	return screen.Grouped("Look",
		screen.Bind("t", "browse the tables", browse).Guarded(noTables),
		screen.Bind("enter", "this call's values in full", func() { s.view(viewer.Step(c.At())) }).
			Guarded(s.NoSteps),
		screen.Bind("y", "copy its result or buffer", copyStep).Guarded(s.NoSteps),
		screen.Bind("I", "notes, notices and script", func() { s.view(about(c.At())) }).Guarded(noRun),
	)
}

func about(at *cursor.Position) viewer.Subject {
	var items []viewer.Item
	add := func(name, content string) {
		content = strings.TrimSpace(content)
		if content != "" {
			items = append(items, viewer.Item{Name: name, Value: content})
		}
	}
	run := at.Run
	add("notices", strings.Join(run.Notices, "\n"))
	add("notes", run.Spec.Scenario.Notes)
	if run.Case != nil {
		add("case", run.Case.Name+"\n"+run.Case.Notes)
	}
	if run.Script != nil {
		add("script", run.Script.Text)
	}
	return viewer.Of("About this run", items)
}
