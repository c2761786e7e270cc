package trace

import (
	"context"

	"udaflab/sim/lifecycle"
)

// Debug replays a step's task, and shows a Java debugger that one call. It returns when the call has ended.
func (t *Trace) Debug(ctx context.Context, step int, debugging lifecycle.Debugging) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	debugging.OneCall = true
	task := t.TaskAt(step)
	watch := Watch{From: step - task.First, To: step - task.First + 1, Look: lifecycle.LookLines}
	watch.Visit = func(int, Detail) bool { return false }
	return t.Replay(lifecycle.WithDebugging(ctx, debugging), task, watch)
}
