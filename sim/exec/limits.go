package exec

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// Limits bound one query. Each function's host has its own limits on one call.
type Limits struct {
	Calls int64 // forwarded rows included
	Rows  int64 // shuffled or in the result
	// Pairs counts the rows that joins try against each other, and those that FLATTEN makes.
	Pairs  int64
	Memory uint64 // bytes by which the heap may grow
}

// usualLimits holds unless Options has others.
var usualLimits = Limits{Calls: 50_000_000, Rows: 20_000_000, Pairs: 100_000_000, Memory: 4 << 30}

// A quota counts something for a whole run.
type quota struct {
	used  atomic.Int64
	limit int64
	what  string // completes "the query …", with the limit in millions
}

func (q *quota) spend(amount int64) error {
	if q.used.Add(amount) > q.limit {
		return q.exceeded()
	}
	return nil
}

func (q *quota) exceeded() error {
	return fmt.Errorf("the query "+q.what+", which is the limit", float64(q.limit)/1e6)
}

func (r *run) setLimits(l Limits) {
	r.calls.limit, r.calls.what = l.Calls, "makes more than %g million calls"
	r.rows.limit, r.rows.what = l.Rows, "shuffles or returns more than %g million rows"
	r.pairs.limit, r.pairs.what = l.Pairs, "joins or flattens more than %g million pairs of rows"
	r.memory = l.Memory
}

// A share is one task's part of a quota. It settles up in bulk, so that tasks do not contend.
type share struct{ unsettled int64 }

// charge counts one more, and stops the task if the quota is spent or the run has ended.
func (w *worker) charge(t *share, q *quota) error {
	const bulk = 4096
	t.unsettled++
	if t.unsettled == bulk && !w.replaying {
		t.unsettled = 0
		if q.spend(bulk) != nil {
			return q.exceeded()
		}
	}
	return w.ctx.Err()
}

// guardMemory returns a context that ends, with the reason as its cause, if the heap grows by more than limit.
// A run that ends before the first look costs only a timer.
func guardMemory(parent context.Context, limit uint64) (ctx context.Context, stop func()) {
	const interval = 25 * time.Millisecond
	ctx, cancel := context.WithCancelCause(parent)
	timer := time.AfterFunc(interval, func() {
		ceiling := heapBytes() + limit
		for ; ctx.Err() == nil; time.Sleep(interval) {
			if heapBytes() < ceiling+limit/4 { // much of it may be garbage
				continue
			}
			runtime.GC()
			if heapBytes() > ceiling {
				gib := float64(limit) / (1 << 30)
				cancel(fmt.Errorf("the query needs more than %g GiB of memory, which is the limit", gib))
			}
		}
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
