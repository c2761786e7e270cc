package trace

import (
	"cmp"
	"context"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// maxFrameBuffers is the most buffers that a frame lists: those most recently called.
const maxFrameBuffers = 100

// A Frame is everything to show at a step. It is the same however the step was reached.
type Frame struct {
	Step
	Detail
	// Buffers lists the task's live buffers, oldest first. Live counts them all, even those left out.
	Buffers []Buffer
	Live    int
}

// A Buffer is a live buffer after a step.
type Buffer struct {
	ID   BufferID
	Site *lifecycle.Site
	Key  value.Row // that it last served
	// Last is the method that was last called with it.
	Last  lifecycle.Method
	Value value.Value
	// Before is its value before the step. That differs from Value
	// for another buffer than the step's only where they share an object.
	Before value.Value
}

// Frame returns the frame at a step, replaying the task if need be.
func (t *Trace) Frame(ctx context.Context, step int) (Frame, error) {
	w, err := t.load(ctx, t.windowOf(step), nil)
	if err != nil {
		return Frame{}, err
	}
	return t.frame(w, step), nil
}

// FrameAtHand returns the frame at a step if that needs no replay.
func (t *Trace) FrameAtHand(step int) (Frame, bool) {
	w := t.windows.get(t.windowOf(step))
	if w == nil {
		return Frame{}, false
	}
	return t.frame(w, step), true
}

func (t *Trace) frame(w *window, step int) Frame {
	task := w.id.task
	from, _ := w.id.bounds()
	index := step - task.First
	frame := Frame{Step: t.Step(step), Detail: Detail{Unrepeatable: true}, Live: int(task.Record(index).Live)}
	if index-from < len(w.details) {
		frame.Detail = w.details[index-from]
		frame.Buffers = t.liveBuffers(task, from, w.details[:index-from+1], frame.Live)
	}
	return frame
}

// liveBuffers looks back from the last of details, which start at call from, for each buffer's latest state.
func (t *Trace) liveBuffers(task *Task, from int, details []Detail, live int) []Buffer {
	last := len(details) - 1
	wanted := min(live, maxFrameBuffers)
	buffers := make([]Buffer, 0, wanted)
	seen := make(map[lifecycle.Handle]bool, wanted)
	for i := last; i >= 0 && len(buffers) < wanted; i-- {
		record := task.Record(from + i)
		if record.Buffer == 0 || seen[record.Buffer] || task.Buffers[record.Buffer-1].releasedBy(from+last) {
			continue
		}
		seen[record.Buffer] = true
		buffer := Buffer{ID: task.bufferID(record.Buffer), Site: t.Plan.Uses[record.Use].Site}
		buffer.Key, buffer.Last = task.key(record), record.Method
		buffer.Value, buffer.Before = details[i].After.Buffer, details[i].Before.Buffer
		if i < last {
			buffer.Before = peeked(&details[last-1], record.Buffer, buffer.Value)
			buffer.Value = peeked(&details[last], record.Buffer, buffer.Before)
		}
		buffers = append(buffers, buffer)
	}
	slices.SortFunc(buffers, func(a, b Buffer) int { return cmp.Compare(a.ID, b.ID) })
	return buffers
}

func peeked(detail *Detail, handle lifecycle.Handle, otherwise value.Value) value.Value {
	if v, found := detail.Others[handle]; found {
		return v
	}
	return otherwise
}

func (b BufferLife) releasedBy(index int) bool { return b.Released != 0 && int(b.Released) <= index }
