package cases

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/datasets/files"
	"udaflab/datasets/scenario"
	"udaflab/sim/lab"
	"udaflab/sim/source"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// Confirm calls proceed, once any unsaved rows have been saved or given up.
func (d *Desk) Confirm(proceed func()) {
	if !d.Unsaved() {
		proceed()
		return
	}
	if d.question != nil {
		d.app.Remove(d.question)
	}
	d.question = widget.NewMenu(d.app, "Unsaved rows", "The rows that you edited are not saved.",
		widget.Choice{Label: text.Plain("Save them"), Do: func() { d.save(proceed) }},
		widget.Choice{Label: text.Plain("Discard them"), Do: proceed},
		widget.Choice{Label: text.Plain("Stay")},
	)
	d.app.Push(d.question)
}

func (d *Desk) unsavable() string {
	return cmp.Or(screen.When(d.cursor.Running(), "The run has not ended yet."), screen.When(d.cursor.At().Trace == nil, "No query has run."))
}

// save asks how to save the run on screen, and calls saved once it has been.
func (d *Desk) save(saved func()) {
	if reason := d.unsavable(); reason != "" {
		d.app.Warn(reason)
		return
	}
	s := &saving{Desk: d, run: d.cursor.At().Run, saved: saved}
	if choices := s.choices(); len(choices) > 1 {
		d.app.Push(widget.NewMenu(d.app, "Save the run", "", choices...))
	} else {
		choices[0].Do()
	}
}

// A saving is the series of questions that saves one run.
type saving struct {
	*Desk
	run   *lab.Run
	how   lab.Keeping
	saved func()
	first screen.Screen // of the prompts
}

func (s *saving) choices() (choices []widget.Choice) {
	add := func(where, expects string, how lab.Keeping) {
		choices = append(choices, widget.Choice{Label: text.Plain(where).Add(theme.Muted, ", "+expects), Do: func() { s.begin(how) }})
	}
	k, spec := s.run.Case, s.run.Spec
	outcome := "expecting this result"
	if s.run.Err != nil {
		outcome = "expecting this error"
	}
	add("As a new case", outcome, lab.Keeping{})
	differs := !lab.Mark(s.run).Passed
	switch {
	case differs && (k == nil || k.Expect == nil && k.ExpectError == ""):
		add("As a new case", "which fails until the error is mended", lab.Keeping{Expect: lab.ExpectAsBefore})
	case differs:
		add("As a new case", "expecting what the open case does", lab.Keeping{Expect: lab.ExpectAsBefore})
	}
	if k != nil && differs {
		add("Into the open case", outcome, lab.Keeping{Replace: true})
	}
	if k != nil && len(spec.Given) > 0 {
		add("Into the open case", "keeping what it expects", lab.Keeping{Replace: true, Expect: lab.ExpectAsBefore})
	}
	if s.run.CanKeepRows() {
		choices = append(choices, widget.Choice{Label: text.Plain("As the scenario's own rows"), Do: func() { s.finish(s.run.KeepRows()) }})
	}
	return choices
}

func (s *saving) begin(how lab.Keeping) {
	if s.how = how; how.Replace {
		s.place()
		return
	}
	s.prompt("Name the new case", "", "Say what it shows, such as: a NULL weight is skipped.", func(p *widget.Prompt) {
		s.how.Name = strings.TrimSpace(p.Text())
		switch taken := func(k scenario.Case) bool { return k.Name == s.how.Name }; {
		case s.how.Name == "":
			p.Refuse(errors.New("a case needs a name"))
		case slices.ContainsFunc(s.run.Spec.Scenario.Cases, taken):
			p.Refuse(fmt.Errorf("there is already a case called %q", s.how.Name))
		default:
			s.place()
		}
	})
}

// place saves into the scenario's file, or asks for a new one.
func (s *saving) place() {
	if s.run.Spec.HasOwnFile() {
		s.finish(s.run.Keep(s.how))
		return
	}
	advice := "This run has no scenario file of yours, so one is made. No file is overwritten."
	if s.run.Spec.Scenario.Bundled {
		advice = "A bundled scenario cannot change, so you get a copy of your own, with its functions beside it. No file is overwritten."
	}
	s.prompt("Save to a new file", freeName(cmp.Or(s.run.Spec.Scenario.Name, "cases")), advice, func(p *widget.Prompt) {
		if s.how.Path = files.ExpandHome(strings.TrimSpace(p.Text())); filepath.Ext(s.how.Path) == "" && s.how.Path != "" {
			s.how.Path += ".yaml"
		}
		s.finish(s.run.Keep(s.how))
	})
}

func freeName(stem string) string {
	for n, name := 2, stem+".yaml"; ; n, name = n+1, fmt.Sprintf("%s-%d.yaml", stem, n) {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func (s *saving) prompt(title, initial, advice string, submit func(*widget.Prompt)) {
	p := widget.NewPrompt(title, initial, submit)
	p.Below = func(width int) []text.Line { return text.Paragraph(theme.Muted, advice, width) }
	if s.first == nil {
		s.first = p
	}
	s.app.Push(p)
}

func (s *saving) finish(spec lab.Spec, err error) {
	if errors.Is(err, files.ErrChanged) {
		err = &source.Error{Message: err.Error(), Hint: "nothing was written; save it as a new case, or press r in the stepper to read the file again"}
	}
	p, asking := s.app.Top().(*widget.Prompt)
	switch {
	case err != nil && asking:
		p.Refuse(err)
		return
	case err != nil:
		s.app.Push(widget.NewMenu(s.app, "Not saved", explain(err), widget.Choice{Label: text.Plain("Back")}))
		return
	case s.first != nil:
		s.app.Remove(s.first)
	}
	s.cursor.Load(cursor.Request{Spec: spec, Place: cursor.SamePlace})
	s.app.Notify("Saved to " + filepath.Base(spec.Scenario.File.Path) + ".")
	s.saved()
}

func explain(err error) string {
	if located := (*source.Error)(nil); errors.As(err, &located) && located.Span.File == nil {
		return located.Message + "\n" + located.Hint
	}
	return err.Error()
}
