// Package profile measures where a run's work and memory went. It reads the record and the
// sizes that the run sampled, and replays nothing.
package profile

import (
	"context"

	"udaflab/sim/trace"
)

// A Profile describes one run. Bytes are estimates of serialised size, by value.Size.
type Profile struct {
	Tasks   []Task // without the compiler's
	Skew    Skew
	Growths []Growth // of each function that has buffers
}

// A Task is what one task cost.
type Task struct {
	*trace.Task
	Rows int // that it read
	// SentBytes measures the partials or rows in Task.Sent, with their keys.
	SentBytes int
	// MostBuffers is how many were alive at once, and LargestBuffer the largest that was sampled.
	MostBuffers, LargestBuffer int
}

// Measure profiles a run. Its only error is that ctx ended.
func Measure(ctx context.Context, t *trace.Trace) (*Profile, error) {
	p := &Profile{}
	for _, task := range t.Tasks[1:] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.Tasks = append(p.Tasks, measureTask(task))
	}
	p.Skew, p.Growths = skewOf(t), growthsOf(t)
	return p, ctx.Err()
}

func measureTask(task *trace.Task) Task {
	measured := Task{Task: task, Rows: task.InputLen()}
	for i := range task.Sent {
		measured.SentBytes += task.Sent[i].Bytes()
	}
	for _, record := range task.Records() {
		measured.MostBuffers = max(measured.MostBuffers, int(record.Live))
	}
	for _, sample := range task.Sizes {
		measured.LargestBuffer = max(measured.LargestBuffer, sample.Bytes)
	}
	return measured
}
