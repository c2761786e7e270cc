package cursor

import (
	"slices"

	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Placement picks the step to stand at in a new trace, which has at least one. It must touch no screen.
type Placement func(old *Position, t *trace.Trace) int

// SamePlace picks the call that is most like the old position's: for the same function,
// method, key and row where there is one, and in the same task if it can be.
// The last step of a run that ended well stays the last.
func SamePlace(old *Position, t *trace.Trace) int {
	switch {
	case old.Number == 0:
		return 1
	case old.Number == old.Trace.Len() && old.Trace.Failure == nil:
		return t.Len()
	}
	best, bestScore, bestDistance := 1, -1, 0
	for _, task := range t.Tasks {
		for i, record := range task.Records() {
			if record.Method != old.Method {
				continue
			}
			score := likeness(old.Step, t.Step(task.First+i))
			distance := i - (old.Number - old.Task.First)
			distance = max(distance, -distance)
			if score > bestScore || score == bestScore && distance < bestDistance {
				best, bestScore, bestDistance = task.First+i, score, distance
			}
		}
	}
	if t.Failure != nil && !reached(t, old) {
		return t.Len()
	}
	return best
}

// reached reports whether a failed run got as far as the old position.
func reached(t *trace.Trace, old *Position) bool {
	i := slices.IndexFunc(t.Tasks, func(task *trace.Task) bool { return task.Name == old.Task.Name })
	return i >= 0 && t.Tasks[i].Len() > old.Number-old.Task.First
}

// likeness scores two calls of one method. Each trait outweighs all those after it.
func likeness(a, b trace.Step) int {
	score := 0
	traits := []bool{a.Site.Name == b.Site.Name, equalKeys(a.Key, b.Key), a.Task.Name == b.Task.Name, a.Row == b.Row}
	for _, alike := range traits {
		score *= 2
		if alike {
			score++
		}
	}
	return score
}

func equalKeys(a, b value.Row) bool { return slices.EqualFunc(a, b, value.Equal) }
