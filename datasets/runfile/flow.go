package runfile

import (
	"math"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A flowWriter writes what the tasks know beside their calls, and then the results. The manifest has their counts.
type flowWriter struct {
	*listWriter
	places map[*trace.Task]int
	sent   map[*trace.Shipment]int // counted over all tasks
}

func (w *writer) writeFlow(list *listWriter) {
	f := flowWriter{list, map[*trace.Task]int{nil: -1}, map[*trace.Shipment]int{}}
	for i, task := range w.trace.Tasks {
		f.places[task] = i
	}
	for _, task := range w.trace.Tasks {
		f.task(task)
	}
	for _, t := range w.results() {
		for i, row := range t.Rows {
			f.row(row)
			if t == w.trace {
				f.birth(t.Births[i])
			}
			f.next()
		}
	}
}

func (f flowWriter) task(task *trace.Task) {
	for _, key := range task.Keys {
		f.row(key)
		f.next()
	}
	for _, life := range task.Buffers {
		f.int(int(life.Released))
		f.next()
	}
	for _, sample := range task.Sizes {
		f.int(sample.Index)
		f.int(sample.Bytes)
		f.next()
	}
	for i := range task.Sent {
		f.sent[&task.Sent[i]] = len(f.sent)
		f.shipment(&task.Sent[i])
		f.next()
	}
	for _, shipment := range task.Received {
		number, asSent := f.sent[shipment]
		f.bool(asSent)
		if asSent {
			f.int(number)
		} else {
			f.shipment(shipment)
		}
		f.next()
	}
	for _, warnings := range task.Tally.Warnings {
		f.text(warnings.Kind)
		f.text(warnings.Message)
		f.int(len(warnings.Indexes()))
		for _, index := range warnings.Indexes() {
			f.int(int(index))
		}
		f.next()
	}
}

func (f flowWriter) birth(b trace.Birth) {
	for _, moment := range []trace.Moment{b.Ready, b.Origin} {
		f.int(f.places[moment.Task])
		f.int(moment.Index)
	}
}

func (f flowWriter) shipment(s *trace.Shipment) {
	f.birth(s.Birth)
	f.int(f.places[s.To])
	f.row(s.Row)
	f.int(s.KeyWidth)
}

// A flowReader reverses a flowWriter.
type flowReader struct {
	*listReader
	tasks []*trace.Task
	sent  []*trace.Shipment
}

// items reads n items, which the manifest promised.
func items[T any](f *flowReader, n int, read func() T) (all []T) {
	for len(all) < n && f.next() && f.spend(2*valueCost) {
		all = append(all, read())
	}
	return all
}

func (r *restorer) restoreFlow(results []*trace.Trace) {
	f := &flowReader{listReader: r.list(flowList), tasks: r.trace.Tasks}
	for i, task := range f.tasks {
		f.task(task, r.Tasks[i])
	}
	for i, t := range results {
		t.Rows = items(f, r.Results[i].Rows, func() value.Row {
			row, birth := f.rowOf(len(t.Columns)), trace.Birth{}
			if t == r.trace {
				birth = f.birth()
			}
			t.Births = append(t.Births, birth)
			return row
		})
	}
}

func (f *flowReader) task(task *trace.Task, e taskEntry) {
	task.Keys = items(f, e.Keys, f.row)
	task.Buffers = items(f, e.Buffers, func() trace.BufferLife {
		return trace.BufferLife{Released: int32(f.natural())}
	})
	task.Sizes = items(f, e.Sizes, func() trace.Sample {
		return trace.Sample{Index: f.within(0, task.Len()-1), Bytes: f.within(0, math.MaxInt>>16)}
	})
	task.Sent = items(f, e.Sent, f.shipment)
	for i := range task.Sent {
		f.sent = append(f.sent, &task.Sent[i])
		if task.Sent[i].From() != task {
			f.fail(errMalformed)
		}
	}
	task.Received = items(f, e.Received, func() *trace.Shipment {
		if !f.bool() {
			return new(f.shipment())
		}
		if number := f.within(0, len(f.sent)-1); f.err == nil {
			return f.sent[number]
		}
		return nil
	})
	if task.Received != nil && (task.Stage == nil || task.Stage.Table != nil) {
		f.fail(errMalformed)
	}
	for i := 0; i < e.Warnings && f.next(); i++ {
		warning := lifecycle.Warning{Kind: f.text(), Message: f.text()}
		for range f.count(valueCost) {
			task.Tally.Warn(warning, f.within(-1, task.Len()))
		}
	}
}

func (f *flowReader) someTask() *trace.Task {
	if place := f.within(-1, len(f.tasks)-1); place >= 0 {
		return f.tasks[place]
	}
	return nil
}

func (f *flowReader) moment() trace.Moment {
	task := f.someTask()
	if task == nil {
		return trace.Moment{Index: f.within(-1, 0)}
	}
	return trace.Moment{Task: task, Index: f.within(-1, task.Len()-1)}
}

func (f *flowReader) birth() trace.Birth { return trace.Birth{Ready: f.moment(), Origin: f.moment()} }

func (f *flowReader) shipment() trace.Shipment {
	s := trace.Shipment{Birth: f.birth(), To: f.someTask(), Row: f.row()}
	s.KeyWidth = f.within(0, len(s.Row))
	from := s.From()
	sends := from != nil && from.Stage != nil && from.Stage.Output != nil
	if !sends || s.To != nil && s.To.Stage != from.Stage.Output.To {
		f.fail(errMalformed)
	}
	return s
}
