package stepper

import (
	"context"
	"strings"

	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/tables"
	"udaflab/ui/workbench/screens/viewer"
)

func panes(s *Stepper) []screen.Binding { return s.Deck.Keys() }

func (s *Stepper) view(subject viewer.Subject) { viewer.Open(s.App, s.Cursor.At().Print, subject) }

// looking opens what the panes have no room for.
func looking(s *Stepper) []screen.Binding {
	c := s.Cursor
	var copying screen.Job
	s.OnClose(copying.Abandon)
	noRun := func() string { return screen.When(c.At().Run == nil, "Nothing has run.") }
	return screen.Grouped("Look",
		screen.Binding{Keys: screen.Keys("t"), Help: "browse the tables", Hint: "tables",
			Unable: func() string {
				return screen.When(noRun() != "" || len(c.At().Run.Tables) == 0, "This run has no tables.")
			},
			Do: func() { s.App.Push(tables.New(s.App, c.At().Print, c.At().Run.Tables)) }},
		screen.Binding{Keys: screen.Keys("enter"), Help: "this call's values in full", Hint: "values", Unable: s.NoSteps,
			Do: func() { s.view(viewer.Step(c.At())) }},
		screen.Binding{Keys: screen.Keys("y"), Help: "copy its result or buffer", Unable: s.NoSteps,
			Do: func() { viewer.Copy(s.App, &copying, c.At().Print, viewer.Step(c.At())) }},
		screen.Binding{Keys: screen.Keys("I"), Help: "notes, notices and script", Hint: "notes", Unable: noRun,
			Do: func() { s.view(about(c.At())) }},
	)
}

func about(at *cursor.Position) viewer.Subject {
	var items []viewer.Item
	add := func(name, content string) {
		if content = strings.TrimSpace(content); content != "" {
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
	return viewer.Subject{Title: "About this run", Load: func(context.Context) ([]viewer.Item, error) { return items, nil }}
}
