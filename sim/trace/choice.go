package trace

import (
	"slices"

	"udaflab/sim/plan"
	"udaflab/sim/value"
)

// A Choice is the way that the engine took for a statement, with what each way costs.
type Choice struct {
	plan.Choice
	// Held is, by way, the most rows of one key in memory. It is measured for the way taken,
	// worked out from the same keys and splits for the others, and 0 for one ruled out.
	Held []int
}

// Choices returns the engine's choices, in order.
func (t *Trace) Choices() []Choice {
	t.choices.once.Do(func() {
		for _, made := range t.Plan.Choices {
			t.choices.all = append(t.choices.all, t.weigh(made))
		}
	})
	return t.choices.all
}

// ChoiceAt returns the choice that bears on a step: that of its function's statement, or
// else the one that follows the grouping for which its task works, or else the last grouping.
func (t *Trace) ChoiceAt(step int) (found Choice, ok bool) {
	s, stages := t.Step(step), t.Plan.Stages
	for _, choice := range slices.Backward(t.Choices()) {
		if slices.Contains(choice.Sites, s.Site) {
			return choice, true
		}
		last := slices.Index(stages, choice.Stages[len(choice.Stages)-1])
		if choice.Senders != nil && (!ok || slices.Index(stages, s.Task.Stage) <= last) {
			found, ok = choice, true
		}
	}
	return found, ok
}

func (t *Trace) weigh(made plan.Choice) Choice {
	held := make([]int, len(made.Ways))
	if made.Senders == nil {
		held[made.Taken] = 1
		return Choice{made, held}
	}
	for _, sent := range t.rowsByKey(made) {
		for i, way := range made.Ways {
			if way.Obstacle == "" && i != made.Taken {
				held[i] = max(held[i], way.Holds(sent))
			}
		}
	}
	for _, task := range t.Tasks {
		if slices.Contains(made.Stages, task.Stage) {
			held[made.Taken] = max(held[made.Taken], task.Tally.Held)
		}
	}
	return Choice{made, held}
}

// rowsByKey counts, for each key, the rows of each task that has any.
func (t *Trace) rowsByKey(made plan.Choice) map[string][]int {
	byKey := map[string][]int{}
	for _, task := range t.Tasks {
		if task.Stage != made.Senders {
			continue
		}
		counts := map[string]int{}
		for _, shipment := range task.Sent {
			counts[string(value.AppendKey(nil, shipment.Row[:made.KeyWidth]...))]++
		}
		for key, count := range counts {
			byKey[key] = append(byKey[key], count)
		}
	}
	return byKey
}
