// Package lessons makes a scenario's lesson ready to be shown: it finds the call that each note is about, makes
// a prediction's answers out of the run, marks a learner's function, and remembers their progress. It draws no screen.
package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/search"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// Find returns the step that an anchor picks.
func Find(t *trace.Trace, anchor scenario.Anchor) (int, error) {
	steps, err := matches(t, anchor)
	switch {
	case err != nil:
		return 0, err
	case len(steps) == 0:
		return 0, errors.New("the run makes no such call")
	case anchor.Nth == scenario.Last:
		return steps[len(steps)-1], nil
	case anchor.Nth > len(steps):
		return 0, fmt.Errorf("the run makes only %d of them", len(steps))
	}
	return steps[max(anchor.Nth, 1)-1], nil
}

// matches returns every step that fits an anchor, whatever its Nth.
func matches(t *trace.Trace, anchor scenario.Anchor) (steps []int, err error) {
	if t.Len() == 0 {
		return nil, nil
	}
	filter := search.Filter{Methods: strings.Fields(anchor.Method), Tasks: strings.Fields(anchor.Task)}
	if anchor.Key != "" {
		filter.Keys = []string{anchor.Key}
	}
	tour, err := filter.Tour(t, lifecycle.NoLook)
	if err != nil {
		return nil, err
	}
	for number := 1; number <= t.Len(); number++ {
		step := t.Step(number)
		named := anchor.Function == "" || strings.EqualFold(anchor.Function, step.Site.Name)
		if named && (tour.Only == nil || tour.Only(step)) {
			steps = append(steps, number)
		}
	}
	return steps, nil
}

// AnchorOf describes a step so that Find returns it. It names the task, and counts, only where it has to.
func AnchorOf(t *trace.Trace, number int) scenario.Anchor {
	step := t.Step(number)
	anchor := scenario.Anchor{Method: step.Method.String()}
	if len(t.Plan.Uses) > 1 {
		anchor.Function = step.Site.Name
	}
	place := func(a scenario.Anchor) int {
		steps, _ := matches(t, a) // a key that cannot be spelt matches nothing
		return slices.Index(steps, number)
	}
	if len(step.Key) > 0 {
		anchor.Key = spell(t, step.Key)
		if place(anchor) < 0 {
			anchor.Key = ""
		}
	}
	if place(anchor) > 0 {
		anchor.Task = step.Task.Name
	}
	if before := place(anchor); before > 0 {
		anchor.Nth = before + 1
	}
	return anchor
}

func spell(t *trace.Trace, key value.Row) string {
	if word, isText := key[0].(string); isText && len(key) == 1 {
		return cmp.Or(word, `""`)
	}
	return t.ShowKey(key)
}
