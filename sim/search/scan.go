package search

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
)

// Find returns the steps that match any of the queries. It tries no call until Next or Wait is called.
func Find(t *trace.Trace, queries ...Query) (*Hits, error) {
	h := newHits(t)
	for _, q := range queries {
		m, err := q.matcher(t)
		if err != nil {
			return nil, err
		}
		h.matchers, h.need = append(h.matchers, m), max(h.need, m.need)
	}
	return h, nil
}

// A scanner tries every call once, however many goroutines wait for it.
type scanner struct {
	matchers []*matcher
	need     need

	mutex   sync.Mutex
	current *scan

	abridged, unrepeatable atomic.Bool
}

type scan struct {
	stop context.CancelFunc
	done chan struct{}
	err  error // once done
}

// A Progress is told now and then how many of the run's steps have been tried.
type Progress func(done, total int)

// Next is Nearest, but waits until the answer is known. The scan goes on afterwards, until it ends or is stopped.
func (h *Hits) Next(ctx context.Context, from int, toward Direction, progress Progress) (step int, err error) {
	err = h.await(ctx, from, toward, progress, func() (known bool) {
		step, known = h.Nearest(from, toward)
		return known
	})
	if err == nil && step == 0 {
		err = h.mistake()
	}
	return step, err
}

// Wait returns when every hit is known.
func (h *Hits) Wait(ctx context.Context, progress Progress) error {
	if err := h.await(ctx, 1, Forward, progress, h.Complete); err != nil || h.Count() > 0 {
		return err
	}
	return h.mistake()
}

// Stop ends the scan. What it has found is kept, and Next or Wait starts another from there.
func (h *Hits) Stop() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.current != nil {
		h.current.stop()
		h.current = nil
	}
}

// Caveats says why the hits may not be the whole truth.
func (h *Hits) Caveats() (caveats []string) {
	if h.abridged.Load() {
		const abridged = "the condition saw only the ends of collections of over %d elements"
		caveats = append(caveats, fmt.Sprintf(abridged, lifecycle.BriefLength))
	}
	if h.unrepeatable.Load() {
		caveats = append(caveats, "a task does not do the same each time, so these are the hits of a replay")
	}
	return caveats
}

func (h *Hits) mistake() error {
	for _, m := range h.matchers {
		if err := m.condition.mistake(); err != nil {
			return err
		}
	}
	return nil
}

func (h *Hits) await(ctx context.Context, from int, toward Direction, progress Progress, ready func() bool) error {
	const interval = 10 * time.Millisecond
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for !ready() {
		s := h.start(ctx, from, toward)
		if s == nil {
			return ctx.Err()
		}
		select {
		case <-ctx.Done():
		case <-s.done:
			if s.err != nil && !ready() {
				return s.err
			}
		case <-ticker.C:
			if progress != nil {
				progress(h.Judged(), h.trace.Len())
			}
		}
	}
	return nil
}

// start returns the scan, after beginning one with the task of a step if there is none.
// It returns nil if the caller has given up, so that no scan begins after Stop on its behalf.
func (h *Hits) start(caller context.Context, from int, toward Direction) *scan {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if caller.Err() != nil {
		return nil
	}
	if h.current == nil {
		ctx, stop := context.WithCancel(context.WithoutCancel(caller))
		s := &scan{stop: stop, done: make(chan struct{})}
		go func() {
			defer close(s.done)
			defer stop()
			s.err = h.scanTasks(ctx, slices.Index(h.trace.Tasks, h.trace.TaskAt(from)), toward)
		}()
		h.current = s
	}
	return h.current
}
