package runfile

import (
	"cmp"
	"context"
	"math"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
)

// storeRecords has each task read its records when they are first needed.
func (r *restorer) storeRecords() {
	f, steps, uses := r.file, int64(0), len(r.Uses)
	methods := mapped(r.Methods, func(name string) lifecycle.Method { return f.methods[name] })
	for i, task := range r.trace.Tasks {
		length := r.Tasks[i].Steps
		// Each call has a row in the file, which takes more than a byte.
		if !r.require(length >= 0 && int64(length) <= f.size-steps && (length == 0 || uses > 0), "a task") {
			return
		}
		steps += int64(length)
		task.StoreRecords(length, func(from int, records []trace.Record) error {
			list, inputs := f.newReading().list(recordsList), task.InputLen()
			for i := 0; i < len(records) && list.need(task.First+from+i); i++ {
				records[i] = list.record(task, methods, min(uses, math.MaxUint16), inputs)
			}
			return f.damaged(list.err)
		})
	}
}

func (d *decoder) record(task *trace.Task, methods []lifecycle.Method, uses, inputs int) trace.Record {
	method := d.within(0, len(methods)-1)
	if d.err != nil || methods[method] == lifecycle.Peek { // which is no step, and stands for an unknown name
		d.fail(errMalformed)
		return trace.Record{}
	}
	return trace.Record{
		Method: methods[method], Mode: lifecycle.Mode(d.within(0, int(lifecycle.Complete))),
		Reason: lifecycle.Reason(d.within(0, math.MaxUint8)), Use: uint16(d.within(0, uses-1)),
		Buffer: lifecycle.Handle(d.within(0, len(task.Buffers))), Key: int32(d.within(-1, len(task.Keys)-1)),
		Row: int32(d.within(-1, inputs-1)), Live: int32(d.within(0, len(task.Buffers))),
	}
}

// lookUp is the trace.Replayer of a run file.
func (f *File) lookUp(ctx context.Context, task *trace.Task, watch trace.Watch) error {
	if watch.NeedsCode() {
		return trace.ErrNoCode
	}
	r := f.newReading()
	details, whole := r.list(detailsList), r.list(wholeList)
	to := min(watch.To, task.Len())
	for i := watch.From; i < to && ctx.Err() == nil; i++ {
		if !watch.Picks(i) {
			continue
		}
		if to-watch.From > 2*trace.WindowSteps || !watch.Surroundings { // a pass keeps nothing, unlike a window
			r.budget = f.allowance()
		}
		details.need(task.First + i)
		detail := details.detail()
		if watch.Look == lifecycle.LookWhole && detail.IsAbridged() && whole.find(task.First+i) {
			detail.Before, detail.After = whole.state(), whole.state()
		}
		task.Record(i) // so that a damaged one is found
		if err := cmp.Or(f.damaged(r.err), task.Unreadable()); err != nil {
			return err
		}
		if !watch.Visit(i, detail) {
			break
		}
	}
	return ctx.Err()
}
