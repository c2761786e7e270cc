package trace

import (
	"slices"
	"sort"

	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/query"
	"udaflab/sim/value"
)

// A PigTally is what a task of a Pig job adds up.
type PigTally struct {
	Held     int    // the most tuples in one of its bags
	Written  []byte // its part of a STORE's output
	Warnings []Warnings
}

// Warnings are those of one kind.
type Warnings struct {
	lifecycle.Warning // the first
	Count             int
	indexes           []int32 // of the task's last call when each was given
}

// Warn counts a warning that was given during or just after a call.
func (p *PigTally) Warn(warning lifecycle.Warning, index int) {
	var kind *Warnings
	p.Warnings, kind = kindIn(p.Warnings, warning)
	kind.Count, kind.indexes = kind.Count+1, append(kind.indexes, int32(index))
}

// maxWarningKinds bounds a function that makes up a kind for each warning. The last counts all the rest.
const maxWarningKinds = 50

func kindIn(all []Warnings, warning lifecycle.Warning) ([]Warnings, *Warnings) {
	if at := slices.IndexFunc(all, func(w Warnings) bool { return w.Kind == warning.Kind }); at >= 0 {
		return all, &all[at]
	}
	if len(all) == maxWarningKinds {
		warning.Kind = "OTHER"
	}
	if len(all) <= maxWarningKinds {
		all = append(all, Warnings{Warning: warning})
	}
	return all, &all[len(all)-1]
}

// WarningsAt counts, by kind, the warnings that have been given up to a step.
func (t *Trace) WarningsAt(step int) []Warnings {
	var all []Warnings
	for _, task := range t.Tasks {
		for _, given := range task.Pig.Warnings {
			if count, _ := slices.BinarySearch(given.indexes, int32(step-task.First+1)); count > 0 {
				var kind *Warnings
				all, kind = kindIn(all, given.Warning)
				kind.Count += count
			}
		}
	}
	return all
}

// Stores reports whether the rows went to a StoreFunc, and so are not for printing.
func (t *Trace) Stores() bool {
	_, stores := t.Plan.Query.Root.(*query.Store)
	return stores
}

// Parts returns what each task of a STORE wrote.
func (t *Trace) Parts() (role plan.Role, parts [][]byte) {
	for _, task := range t.Tasks[1:] {
		if task.Stage.Output == nil && task.Stage.Role != plan.Committer {
			role, parts = task.Stage.Role, append(parts, task.Pig.Written)
		}
	}
	return role, parts
}

// A Choice is the way that Pig took for a FOREACH, with what each way costs.
type Choice struct {
	plan.Choice
	// Held is, by way, the most tuples in one bag in memory. It is measured for the way
	// taken, worked out from the same keys and splits for the others, and 0 for one ruled out.
	Held [plan.ExecWay + 1]int
}

// Choices returns Pig's choice for each FOREACH that calls functions, in order.
func (t *Trace) Choices() []Choice {
	t.choices.once.Do(func() {
		for _, made := range t.Plan.Choices {
			t.choices.all = append(t.choices.all, t.weigh(made))
		}
	})
	return t.choices.all
}

// ChoiceAt returns the choice that bears on a step: that of its function's FOREACH, or
// else the one that follows the GROUP for which its task works, or else the last GROUP.
func (t *Trace) ChoiceAt(step int) (found Choice, ok bool) {
	s, stages := t.Step(step), t.Plan.Stages
	for _, choice := range slices.Backward(t.Choices()) {
		if slices.Contains(choice.Sites, s.Site) {
			return choice, true
		}
		if choice.Senders != nil && (!ok || slices.Index(stages, s.Task.Stage) <= slices.Index(stages, choice.Stages[len(choice.Stages)-1])) {
			found, ok = choice, true
		}
	}
	return found, ok
}

// FirstRow returns where the bag or batch that a step is handed starts in its task's
// input; Step.Row is where it ends. For any other step it is Step.Row.
func (s Step) FirstRow() int {
	takesMany := s.Method == lifecycle.Intermed || s.Method == lifecycle.FinalStage || s.Method == lifecycle.Accumulate || s.Reason == lifecycle.WholeBag
	if !takesMany || s.Row < 0 || s.Key == nil || s.Task.Received == nil {
		return s.Row
	}
	first := sort.Search(s.Row, func(i int) bool { return value.CompareRows(s.Task.Received[i].Row[:len(s.Key)], s.Key) == 0 })
	records := s.Task.Records
	own := records[s.Number-s.Task.First]
	for i := s.Number - s.Task.First - 1; i >= 0 && records[i].Key == own.Key; i-- {
		if records[i].Method == own.Method && records[i].Row < own.Row {
			return int(records[i].Row) + 1
		}
	}
	return first
}

func (t *Trace) weigh(made plan.Choice) Choice {
	choice, settings := Choice{Choice: made}, t.Plan.Settings.Pig
	if made.Senders == nil {
		choice.Held[plan.ExecWay] = 1
		return choice
	}
	for _, sent := range t.tuplesByKey(made) {
		total := 0
		for _, count := range sent {
			total += count
		}
		for way, held := range [...]int{heldByAlgebraic(sent, settings), min(total, settings.BatchSize), total} {
			if made.Obstacles[way] == "" && plan.Way(way) != made.Way {
				choice.Held[way] = max(choice.Held[way], held)
			}
		}
	}
	for _, task := range t.Tasks {
		if slices.Contains(made.Stages, task.Stage) {
			choice.Held[made.Way] = max(choice.Held[made.Way], task.Pig.Held)
		}
	}
	return choice
}

// tuplesByKey counts, for each of a GROUP's keys, the tuples of each task that has any.
func (t *Trace) tuplesByKey(made plan.Choice) map[string][]int {
	width, byKey := made.Stages[0].Ops[0].(*plan.Bags).KeyWidth, map[string][]int{}
	for _, task := range t.Tasks {
		if task.Stage != made.Senders {
			continue
		}
		counts := map[string]int{}
		for _, shipment := range task.Sent {
			counts[string(value.AppendKey(nil, shipment.Row[:width]...))]++
		}
		for key, count := range counts {
			byKey[key] = append(byKey[key], count)
		}
	}
	return byKey
}

// heldByAlgebraic follows one key's tuples through each mapper's combiner to Final.
func heldByAlgebraic(sent []int, settings plan.PigSettings) (most int) {
	reduced := 0
	for _, count := range sent {
		for run := range settings.CombinerRuns {
			size := (count + settings.Spills(run) - 1) / settings.Spills(run)
			most, count = max(most, size), (count+size-1)/size
		}
		reduced += count
	}
	return max(most, reduced)
}
