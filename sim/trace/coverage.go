package trace

import (
	"context"

	"udaflab/sim/lifecycle"
)

// Cover replays every task to learn which lines of its functions the run reached.
func (t *Trace) Cover(ctx context.Context, progress func(done, total int)) (*lifecycle.Coverage, error) {
	ctx, coverage := lifecycle.WithCoverage(ctx)
	for _, task := range t.Tasks {
		if task.Len() == 0 {
			continue
		}
		watch := Watch{From: task.Len(), To: task.Len()}
		watch.Progress = func(done, _ int) { progress(task.First-1+done, t.Len()) }
		if err := t.Replay(ctx, task, watch); err != nil {
			return nil, err
		}
	}
	return coverage, nil
}

// Mark keeps what Cover returned for front ends to show, or forgets it if that is nil.
func (t *Trace) Mark(coverage *lifecycle.Coverage) { t.marked.Store(coverage) }

// Marked returns what Mark kept, or nil.
func (t *Trace) Marked() *lifecycle.Coverage { return t.marked.Load() }
