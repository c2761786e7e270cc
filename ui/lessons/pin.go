package lessons

import (
	"cmp"
	"slices"

	"udaflab/datasets/scenariofile"
	"udaflab/sim/lab"
	"udaflab/sim/scenario"
)

// A Pin is a note that a user puts on a step.
type Pin struct {
	Run       *lab.Run
	Step      int
	Say, Pane string
	// Replaces is the index of the note to change, or -1. With nothing to say, that note is removed.
	Replaces int
	// Path is the new file to write, for a scenario that has none of its own.
	Path string
}

// Save writes the note into the scenario's file, which keeps its comments, and returns the spec that runs from there.
func (p Pin) Save() (lab.Spec, error) {
	spec, err := p.Run.InOwnFile(p.Path)
	if err != nil {
		return spec, err
	}
	spec.Scenario, err = scenariofile.Change(spec.Scenario, func(s *scenario.Scenario) error {
		s.Lesson.Notes = p.among(s.Lesson.Notes, spec.Case)
		return nil
	})
	return spec, err
}

// among returns notes with the pin's in the order of the run's calls.
func (p Pin) among(notes []scenario.Note, caseName string) []scenario.Note {
	if p.Replaces >= 0 {
		old := &notes[p.Replaces]
		old.Say, old.Pane = p.Say, cmp.Or(p.Pane, old.Pane)
		if old.Say != "" || old.Predict != "" || old.Title != "" {
			return notes
		}
		if next := p.Replaces + 1; next < len(notes) && notes[next].Case == old.Case {
			notes[next].At = cmp.Or(notes[next].At, old.At) // it may have stood on this one's anchor
		}
		return slices.Delete(notes, p.Replaces, p.Replaces+1)
	}
	place := len(notes)
	if stops, _ := Stops(p.Run); len(stops) > 0 && p.Run.AsWritten() {
		place = stops[len(stops)-1].Index + 1
		if later := slices.IndexFunc(stops, func(stop Stop) bool { return stop.Step > p.Step }); later >= 0 {
			place = stops[later].Index
		}
	}
	note := scenario.Note{Case: caseName, At: AnchorOf(p.Run.Trace(), p.Step), Pane: p.Pane, Say: p.Say}
	return slices.Insert(notes, place, note)
}
