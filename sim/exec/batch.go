package exec

import (
	"fmt"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// batchSize is how many calls wait before they are made.
const batchSize = 1024

// A batch is the calls that wait for one instance.
type batch struct {
	function lifecycle.Function
	instance lifecycle.Instance
	calls    []lifecycle.Call
	outcomes []lifecycle.Outcome
	next     int // the first outcome not yet settled
}

// A queue keeps the order of the calls that wait in all batches.
type queue struct {
	pending  []pending
	queued   int // how many of them are steps
	settling bool
	halted   error

	firstBuffer lifecycle.Handle // the process's count when the task began
}

type pending struct {
	call
	isStep    bool // and not a peek or a release
	sampled   bool
	completes bool // it is the last entry that fills in detail
	look      lifecycle.Look
	row, live int32
	then      sequel
	take      func(lifecycle.State) // of a peek
	detail    *trace.Detail
}

func (w *worker) enqueue(entry pending) {
	sent := lifecycle.Call{Method: entry.method, Look: entry.look, Evaluator: entry.on.handle}
	sent.Args, sent.Setup = entry.args, entry.setup
	if entry.buffer != 0 {
		sent.Buffer = w.firstBuffer + entry.buffer
	}
	entry.on.batch.calls = append(entry.on.batch.calls, sent)
	w.pending = append(w.pending, entry)
}

// flush makes the calls that wait, and settles their outcomes in order up to the first failure.
func (w *worker) flush() error {
	if w.settling || w.halted != nil || len(w.pending) == 0 {
		return w.halted
	}
	w.settling = true
	w.halted = w.runBatches()
	for i := 0; i < len(w.pending) && w.halted == nil; i++ {
		w.halted = w.settle(&w.pending[i])
	}
	if w.halted == nil && !w.replaying {
		w.halted = w.run.calls.spend(int64(w.queued))
	}
	w.pending, w.queued, w.settling = w.pending[:0], 0, false
	return w.halted
}

func (w *worker) runBatches() error {
	for _, b := range w.process.batches {
		if len(b.calls) == 0 {
			continue
		}
		b.outcomes = slices.Grow(b.outcomes[:0], len(b.calls))[:len(b.calls)]
		clear(b.outcomes)
		made, err := b.instance.Run(w.ctx, b.calls, b.outcomes)
		if err != nil {
			return err
		}
		b.calls, b.outcomes, b.next = b.calls[:0], b.outcomes[:made], 0
	}
	return nil
}

func (w *worker) settle(entry *pending) error {
	b := entry.on.batch
	outcome := &b.outcomes[b.next]
	b.next++
	if entry.on.self != 0 {
		w.keepSideEffects(outcome)
	}
	if outcome.Absent {
		w.forget(entry.detail)
		return nil
	}
	if entry.isStep {
		checkDeclaration(entry, outcome)
		w.recordCall(entry, outcome)
	} else if entry.method == lifecycle.Release && !w.replaying {
		w.lives[entry.buffer-1].Released = int32(w.count)
	}
	if outcome.Failure != nil {
		return w.fail(entry, outcome.Failure)
	}
	if entry.take != nil && outcome.State != nil {
		entry.take(*outcome.State)
	}
	if err := w.report(entry.detail, entry.completes); err != nil || entry.then == nil {
		return err
	}
	return entry.then(outcome)
}

// forget keeps the looks around a call that was no step from reporting its detail.
func (w *worker) forget(detail *trace.Detail) {
	for i := 0; detail != nil && i < len(w.pending); i++ {
		if w.pending[i].detail == detail {
			w.pending[i].completes = false
		}
	}
}

func (w *worker) fail(entry *pending, failure *lifecycle.Failure) error {
	if !entry.isStep {
		return fmt.Errorf("looking at the state of %s: %w", entry.on.site.Name, failure)
	}
	w.failure = &trace.Failure{Task: w.task, Call: failure, Site: entry.on.site, Method: entry.method, Err: failure}
	_ = w.report(entry.detail, true) // the task halts either way
	return errHalted
}

// checkDeclaration fails a call that declares another type than the query was compiled for.
func checkDeclaration(entry *pending, outcome *lifecycle.Outcome) {
	if entry.declares == nil || outcome.Failure != nil {
		return
	}
	if declared, _ := outcome.Value.(value.Type); !declared.Equal(*entry.declares) {
		const format = "%s declares %s here, but declared %s while the query was compiled"
		outcome.Failure = &lifecycle.Failure{
			Cause:   lifecycle.WrongType,
			Message: fmt.Sprintf(format, entry.method, declared, entry.declares),
		}
		if outcome.State != nil {
			outcome.Failure.Location = outcome.State.Method
		}
	}
}
