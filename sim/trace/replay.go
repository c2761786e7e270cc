package trace

import (
	"context"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// A Watch asks a replay for the details of some of a task's calls.
type Watch struct {
	From, To int // indexes of calls; the replay ends at To
	Look     lifecycle.Look
	// Only, if set, picks the calls to detail. It saves snapshots of the rest.
	Only func(index int) bool
	// Before also asks for Detail.Before, and Surroundings for both that and Detail.Others.
	Before, Surroundings bool
	// Ran asks for the Ran of each Detail.After, which needs a look.
	Ran bool
	// Progress, if set, is told now and then how many calls have been made, of how many.
	Progress func(done, total int)
	// Visit gets each detail in order, and returns false to end the replay.
	Visit func(index int, detail Detail) bool
}

// LineDetail returns what the replay's process must be ready to tell.
func (w Watch) LineDetail() lifecycle.LineDetail {
	switch {
	case w.Look == lifecycle.LookLines:
		return lifecycle.LineVariables
	case w.Ran:
		return lifecycle.LinePlaces
	}
	return lifecycle.NoLines
}

// Picks reports whether the watch wants a call that lies in its range.
func (w Watch) Picks(index int) bool { return w.Only == nil || w.Only(index) }

// A Replayer is the source of a trace's details. That of a live run runs the task again from its start,
// in a fresh instance. That of a recording or a run file looks them up.
type Replayer func(ctx context.Context, task *Task, watch Watch) error

// A Tour is a pass over many steps.
type Tour struct {
	From, To int // step numbers, both included
	Look     lifecycle.Look
	// Only, if set, picks the steps to visit. A task with none is not replayed.
	Only func(Step) bool
	// Before asks for Detail.Before, and Ran is as in a Watch.
	Before, Ran bool
}

// Walk visits the tour's steps in order, until visit returns false. It replays
// each task at most once and keeps nothing, so it suits any number of steps.
// The details may lack Others, and Before unless the tour asks for it.
func (t *Trace) Walk(ctx context.Context, tour Tour, visit func(Step, Detail) bool) error {
	for _, task := range t.Tasks {
		picks := func(index int) bool { return tour.Only == nil || tour.Only(t.Step(task.First+index)) }
		from, to := max(tour.From-task.First, 0), min(tour.To, task.Last())-task.First+1
		for to > from && !picks(to-1) {
			to--
		}
		if err := task.Unreadable(); err != nil {
			return err
		}
		if from >= to {
			continue
		}
		more := true
		watch := Watch{From: from, To: to, Look: tour.Look, Before: tour.Before, Ran: tour.Ran, Only: picks}
		watch.Visit = func(index int, detail Detail) bool {
			more = visit(t.Step(task.First+index), detail)
			return more
		}
		if err := t.Recall(ctx, task, watch); err != nil || !more {
			return err
		}
	}
	return nil
}

// Recall serves a watch from what the run itself saw if that is enough, and by a replay if not.
func (t *Trace) Recall(ctx context.Context, task *Task, watch Watch) error {
	first := t.windows.get(windowID{task, 0})
	whole := watch.Look == lifecycle.LookWhole
	if first == nil || len(first.details) < watch.To || watch.LineDetail() != lifecycle.NoLines ||
		whole && slices.ContainsFunc(first.details[watch.From:watch.To], Detail.IsAbridged) {
		return t.Replay(ctx, task, watch)
	}
	for i := watch.From; i < watch.To; i++ {
		if watch.Picks(i) && !watch.Visit(i, first.details[i]) {
			break
		}
	}
	return nil
}

// IsAbridged reports whether the state after the call has a collection that was cut.
func (d Detail) IsAbridged() bool {
	return value.IsAbridged(value.Array{d.After.Buffer, d.After.Fields, d.After.Statics})
}

// Inspect replays up to one step and looks at it closely: with nothing elided
// for lifecycle.LookWhole, and line by line for lifecycle.LookLines.
func (t *Trace) Inspect(ctx context.Context, step int, look lifecycle.Look) (Detail, error) {
	task := t.TaskAt(step)
	found := Detail{Unrepeatable: true}
	err := t.Replay(ctx, task, Watch{From: step - task.First, To: step - task.First + 1, Look: look, Surroundings: true,
		Visit: func(_ int, detail Detail) bool {
			found = detail
			return false
		}})
	return found, err
}
