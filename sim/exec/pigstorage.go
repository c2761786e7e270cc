package exec

import (
	"context"
	"fmt"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/plan"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// maxTuplesPerLine stops a loader that never gives null.
const maxTuplesPerLine = 100_000

// load runs a LoadFunc. No rows are pushed to it: the function pulls lines, and load is its lifecycle.Reader.
type load struct {
	link
	site   *lifecycle.Site
	loader *evaluator

	lines table.Rows
	page  []value.Row // the lines that follow those read
	read  int
	err   error
}

func (l *load) open() (err error) {
	l.lines, _ = l.task.Input()
	if l.loader, err = l.construct(l.site, l); err != nil {
		return err
	}
	e, use := l.loader, l.site.Pig
	return l.askEach(e.pigCall(lifecycle.SetUDFContextSignature, use.Signature), e.pigCall(lifecycle.SetLocation, use.Location),
		e.pigCall(lifecycle.GetInputFormat), e.pigCall(lifecycle.PrepareToRead))
}

func (l *load) push(tuple value.Row) error { return l.next.push(tuple) }

// Next implements lifecycle.Reader.
func (l *load) Next() (string, bool) {
	if len(l.page) == 0 && l.read < l.lines.Len() && l.err == nil {
		l.page, l.err = l.lines.Read(l.read, min(l.read+table.PageRows, l.lines.Len()))
		l.meter.add(len(l.page))
	}
	if len(l.page) == 0 {
		return "", false
	}
	line := pigvalue.Text(l.page[0][0])
	l.page, l.read = l.page[1:], l.read+1
	return line, true
}

// pull takes the place of pushing the task's input.
func (l *load) pull() error {
	if err := l.drain(); err != nil {
		return err
	}
	l.row = -1
	return l.finish()
}

// drain calls getNext until it gives null.
func (l *load) drain() error {
	for idle := 0; !l.enough; idle++ {
		before, reason := l.read, lifecycle.Usual
		if l.row = l.read; l.read == l.lines.Len() {
			l.row, reason = -1, lifecycle.NoInput
		}
		tuple, err := l.callPig(l.loader, lifecycle.GetNext, reason)
		switch {
		case l.err != nil:
			return l.err
		case err != nil:
			return err
		case tuple == nil:
			return nil
		case l.read > before:
			idle = 0
		case idle >= maxTuplesPerLine:
			return fmt.Errorf("%s has given %d tuples without reading a line; getNext must give null at the end", l.site.Name, idle)
		}
		l.row = l.read - 1
		if err := l.push(value.Row{tuple}); err != nil {
			return err
		}
	}
	return nil
}

// store runs a StoreFunc.
type store struct {
	link
	op     *plan.Store
	storer *evaluator
}

func (s *store) open() (err error) {
	if s.storer, err = s.construct(s.op.Site, nil); err != nil {
		return err
	}
	e := s.storer
	return s.askEach(e.pigCall(lifecycle.SetStoreLocation, e.site.Pig.Location), e.pigCall(lifecycle.GetOutputFormat), e.pigCall(lifecycle.PrepareToWrite))
}

func (s *store) push(row value.Row) error {
	fields := row
	if s.op.Packed {
		fields = pigvalue.Fields(row[0])
	}
	if _, err := s.callPig(s.storer, lifecycle.PutNext, lifecycle.Usual, fields...); err != nil {
		return err
	}
	return s.next.push(row)
}

// commit tells a new instance of a StoreFunc how the job ended.
type commit struct {
	link
	site *lifecycle.Site
}

func (c *commit) open() error {
	_, err := c.cleanUp(c.site, lifecycle.CleanupOnSuccess)
	return err
}

func (*commit) push(value.Row) error { return nil }

func (w *worker) cleanUp(site *lifecycle.Site, method lifecycle.Method) (lifecycle.Outcome, error) {
	e, err := w.construct(site, nil)
	if err != nil {
		return lifecycle.Outcome{}, err
	}
	return w.ask(e.pigCall(method, site.Pig.Location))
}

// abort calls cleanupOnFailure if a STORE's job has failed. A trace ends at the
// failing call, so this one is no step: the failure tells of it.
func (r *run) abort(ctx context.Context) {
	failure, client := r.trace.Failure, r.trace.Tasks[len(r.trace.Tasks)-1]
	if failure == nil || failure.Task.Stage == nil || failure.Task == client || client.Stage.Role != plan.Committer {
		return
	}
	site := client.Stage.Ops[0].Sites()[0]
	w := r.newWorker(ctx, client, nil)
	w.process = r.newProcess()
	defer w.process.close()
	outcome, _ := w.cleanUp(site, lifecycle.CleanupOnFailure)
	switch called := fmt.Sprintf("Pig then called %s of %s", lifecycle.CleanupOnFailure, site.Name); {
	case w.failure != nil:
		failure.Aftermath = fmt.Sprintf("%s, which failed too: %v", called, w.failure.Err)
	case outcome.Output != "":
		failure.Aftermath = called + ", which printed: " + strings.TrimSpace(outcome.Output)
	case w.count > 0 && w.records[w.count-1].Method == lifecycle.CleanupOnFailure:
		failure.Aftermath = called
	}
}
