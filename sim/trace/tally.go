package trace

import (
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/query"
)

// A Tally is what a task adds up beside its calls.
type Tally struct {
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

// Indexes returns, for each of the warnings, the index of its task's last call when it was given.
func (w Warnings) Indexes() []int32 { return w.indexes }

// Warn counts a warning that was given during or just after a call.
func (p *Tally) Warn(warning lifecycle.Warning, index int) {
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
		for _, given := range task.Tally.Warnings {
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
			role, parts = task.Stage.Role, append(parts, task.Tally.Written)
		}
	}
	return role, parts
}
