package trace

import (
	"context"
	"slices"
	"sync"

	"udaflab/sim/lifecycle"
)

const (
	// WindowSteps is how many of a task's calls are detailed at a time.
	WindowSteps = 2048
	// windowLead is how far a window reaches back, so that its first frames know the recent buffers.
	windowLead = 256
	// keptWindows is how many replayed windows stay in memory.
	keptWindows = 6
)

type windowID struct {
	task   *Task
	number int
}

// bounds returns the indexes of the calls that the window details.
func (id windowID) bounds() (from, to int) {
	return max(id.number*WindowSteps-windowLead, 0), min((id.number+1)*WindowSteps, id.task.Len())
}

type window struct {
	id      windowID
	details []Detail
}

type windowCache struct {
	mutex    sync.Mutex
	recorded map[*Task]*window // first windows, from the run itself
	replayed []*window         // the most recently used last
	loading  map[windowID]chan struct{}
}

// Keep stores the details of a task's first window, as the run itself saw them.
func (t *Trace) Keep(task *Task, details []Detail) {
	t.windows.mutex.Lock()
	defer t.windows.mutex.Unlock()
	if t.windows.recorded == nil {
		t.windows.recorded = map[*Task]*window{}
	}
	t.windows.recorded[task] = &window{windowID{task, 0}, details}
}

func (t *Trace) windowOf(step int) windowID {
	task := t.TaskAt(step)
	return windowID{task, (step - task.First) / WindowSteps}
}

// Fetch replays the step's window, so that its frame is at hand, and tells progress how far it has come.
func (t *Trace) Fetch(ctx context.Context, step int, progress func(done, total int)) error {
	_, err := t.load(ctx, t.windowOf(step), progress)
	return err
}

// Prefetch replays the windows on either side of the step's, so that stepping
// into them does not wait. It returns at once if they are in memory.
func (t *Trace) Prefetch(ctx context.Context, step int) error {
	for _, neighbour := range t.neighbours(step) {
		if _, err := t.load(ctx, t.windowOf(neighbour), nil); err != nil {
			return err
		}
	}
	return nil
}

// neighbours returns a step of each window beside the step's, the nearer first.
func (t *Trace) neighbours(step int) []int {
	id := t.windowOf(step)
	first := id.task.First + id.number*WindowSteps
	before, after := first-1, min(first+WindowSteps, id.task.Last()+1)
	steps := []int{before, after}
	if after-step < step-before {
		slices.Reverse(steps)
	}
	return slices.DeleteFunc(steps, func(n int) bool { return n < 1 || n > t.Len() })
}

// load returns a window, replaying it unless it is in memory or on its way.
func (t *Trace) load(ctx context.Context, id windowID, progress func(done, total int)) (*window, error) {
	for {
		found, wait := t.windows.claim(id)
		if found != nil {
			return found, nil
		}
		if wait == nil {
			loaded, err := t.replayWindow(ctx, id, progress)
			t.windows.settle(id, loaded)
			return loaded, err
		}
		select {
		case <-wait:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (t *Trace) replayWindow(ctx context.Context, id windowID, progress func(done, total int)) (*window, error) {
	from, to := id.bounds()
	details := make([]Detail, 0, to-from)
	err := t.Replay(ctx, id.task, Watch{From: from, To: to, Look: lifecycle.LookBrief, Surroundings: true,
		Progress: progress, Visit: func(_ int, detail Detail) bool {
			details = append(details, detail)
			return true
		}})
	if err != nil {
		return nil, err
	}
	return &window{id, details}, nil
}

func (c *windowCache) get(id windowID) *window {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.find(id)
}

func (c *windowCache) find(id windowID) *window {
	if first := c.recorded[id.task]; first != nil && id.number == 0 {
		return first
	}
	i := slices.IndexFunc(c.replayed, func(w *window) bool { return w.id == id })
	if i < 0 {
		return nil
	}
	found := c.replayed[i]
	c.replayed = append(slices.Delete(c.replayed, i, i+1), found)
	return found
}

// claim returns the window, or a channel that closes when another goroutine has
// tried to load it. If it returns neither, the caller must load it and settle.
func (c *windowCache) claim(id windowID) (*window, <-chan struct{}) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if found := c.find(id); found != nil {
		return found, nil
	}
	if wait, busy := c.loading[id]; busy {
		return nil, wait
	}
	if c.loading == nil {
		c.loading = map[windowID]chan struct{}{}
	}
	c.loading[id] = make(chan struct{})
	return nil, nil
}

func (c *windowCache) settle(id windowID, loaded *window) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	close(c.loading[id])
	delete(c.loading, id)
	if loaded != nil {
		c.replayed = append(slices.Delete(c.replayed, 0, max(len(c.replayed)+1-keptWindows, 0)), loaded)
	}
}
