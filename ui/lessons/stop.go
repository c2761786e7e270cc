package lessons

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"udaflab/datasets/scenariofile"
	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

// A Stop is a note with its place in a run.
type Stop struct {
	scenario.Note
	Index int // among the lesson's notes
	Run   *lab.Run
	Step  int
	// Question, Checked and Other, the run of the note's Beside, are set by Prepare.
	Checked  *lab.Checked
	Question *Question
	Other    *lab.Run
}

// Words returns all that a stop says, for a screen that has no slides: its title, if it has one, comes first.
func (s Stop) Words() string { return strings.TrimSpace(s.Title + "\n" + s.Say) }

// Coming returns the step whose code is to be read before the stop's question is answered, or 0.
func (s Stop) Coming() int {
	if s.Question == nil || s.Pane != "source" || s.Question.Coming == "" {
		return 0
	}
	return s.Step
}

// Stops returns the notes that belong to a run, in the lesson's order. Lost has an error for each that matches no call.
func Stops(run *lab.Run) (stops []Stop, lost []error) {
	if run == nil || run.Trace() == nil {
		return nil, nil
	}
	t := run.Trace()
	step := min(1, t.Len())
	for i, note := range run.Spec.Scenario.Lesson.Notes {
		if !belongs(note.Case, run) {
			continue
		}
		if note.At != (scenario.Anchor{}) {
			found, err := Find(t, note.At)
			if err != nil {
				at := scenariofile.FormatAnchor(note.At)
				lost = append(lost, source.Errorf(note.Span, "the note at %s matches no call: %v", at, err))
				continue
			}
			step = found
		}
		prose := run.Spec.Scenario.Prose
		note.Title, note.Say, note.Ask = prose(note.Title), prose(note.Say), prose(note.Ask)
		stops = append(stops, Stop{Note: note, Index: i, Run: run, Step: step})
	}
	return stops, lost
}

// belongs reports whether a run is that of the case which a note names. With no name, that is the opening one.
func belongs(named string, run *lab.Run) bool {
	name := caseName(run.Case)
	return named == name || named == "" && name == caseName(lab.OpeningCase(run.Spec.Scenario))
}

func caseName(c *scenario.Case) string { return cmp.Or(c, &scenario.Case{}).Name }

// Prepare makes every run that the lesson of a spec's scenario needs, and returns its stops with their questions.
// Shown, if it reached its query, stands in for the run of its own case.
// Lost has an error for each note that had to be left out.
func Prepare(ctx context.Context, l *lab.Lab, spec lab.Spec, shown *lab.Run) (stops []Stop, lost []error) {
	var runs []*lab.Run
	add := func(run *lab.Run) {
		found, missed := Stops(run)
		runs, stops, lost = append(runs, run), append(stops, found...), append(lost, missed...)
	}
	runOf := func(name string, at source.Span) *lab.Run {
		for _, run := range runs {
			if belongs(name, run) {
				return run
			}
		}
		run := RunCase(ctx, l, spec, name)
		if _, err := run.Subject(); err != nil {
			lost = append(lost, source.Locate(at, err))
			return nil
		}
		add(run)
		return run
	}
	if shown != nil && shown.Trace() != nil {
		add(shown)
	}
	others := map[string]*lab.Run{}
	for _, note := range spec.Scenario.Lesson.Notes {
		runOf(note.Case, note.Span)
		if note.Beside != "" {
			others[note.Beside] = runOf(note.Beside, note.Span)
		}
	}
	slices.SortFunc(stops, func(a, b Stop) int { return cmp.Compare(a.Index, b.Index) })
	for i := range stops {
		stop := &stops[i]
		stop.Other = others[stop.Beside]
		var err error
		if stop.Check {
			if stop.Checked, err = checkOf(ctx, l, *stop); err != nil {
				lost = append(lost, source.Errorf(stop.Span, "this note's check could not run: %v", err))
			}
		}
		if stop.Predict == "" {
			continue
		}
		if stop.Question, err = NewQuestion(ctx, *stop); err != nil {
			lost = append(lost, source.Errorf(stop.Span, "this note cannot predict %s: %v", stop.Predict, err))
		}
	}
	return stops, lost
}

// RunCase runs a case as the scenario has it, with the spec's functions and tables.
func RunCase(ctx context.Context, l *lab.Lab, spec lab.Spec, name string) *lab.Run {
	spec.Flags = scenario.Plan{}
	return l.Run(ctx, spec.ForCase(name), lab.Options{Details: true})
}

// Check returns an error unless a scenario has a lesson.
func Check(s *scenario.Scenario) error {
	if len(s.Lesson.Notes) > 0 || s.Lesson.Exercise != nil {
		return nil
	}
	const hint = "open it with udaflab, and press a to pin a note to a call"
	return &source.Error{Message: s.Name + " has no lesson", Hint: hint}
}

// Title returns what a lesson is called.
func Title(s *scenario.Scenario) string { return cmp.Or(s.Prose(s.Title), s.Name) }
