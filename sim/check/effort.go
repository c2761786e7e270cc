package check

import (
	"context"
	"slices"
	"time"

	"udaflab/sim/lang"
)

// DefaultTime is how long a function is searched, unless Options says otherwise.
const DefaultTime = 20 * time.Second

const (
	// Without a time of the user's, all searches end after wholeTime, and whatever still runs is cut off at wholeLimit.
	wholeTime, wholeLimit = 42 * time.Second, 52 * time.Second
	// leastGrace is the least time that a search has past its end, to finish the finding in hand.
	leastGrace = 3 * time.Second
)

// An effort is what all runners of one search share. It keeps its first error,
// after which nothing runs and every outcome is empty, so that searches wind down.
type effort struct {
	ctx     context.Context
	options Options
	report  *Report
	// job is the search's place among the check's jobs.
	job, jobs int
	// end is when the search should start nothing new. ctx ends a little later.
	end time.Time
	err error
}

// spend gives a search its share of the time of a check that began at start, and adds it to the report.
func (e *effort) spend(ctx context.Context, start time.Time, search func(*effort) Search) error {
	began, share := time.Now(), e.options.Time
	if share == 0 {
		share = min(DefaultTime, (wholeTime-began.Sub(start))/time.Duration(e.jobs-e.job))
	}
	e.end = began.Add(share)
	limit := e.end.Add(max(share/2, leastGrace))
	if last := start.Add(wholeLimit); e.options.Time == 0 && last.Before(limit) {
		limit = last
	}
	var cancel context.CancelFunc
	e.ctx, cancel = context.WithDeadline(ctx, limit)
	defer cancel()
	summary := search(e)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case e.err != nil && e.ctx.Err() == nil:
		return e.err
	}
	summary.Elapsed = time.Since(began)
	summary.OutOfTime = slices.ContainsFunc(summary.Probes, func(t Tally) bool { return t.Untried > 0 })
	e.report.Searches = append(e.report.Searches, summary)
	return nil
}

func (e *effort) isLate() bool { return e.err != nil || time.Now().After(e.end) }

// publish adds a finding to the report.
func (e *effort) publish(f Finding) {
	f.Search = e.job
	if slices.Contains(e.options.Allow, f.Kind) {
		f.Severity = Note
	}
	e.report.Findings = append(e.report.Findings, f)
	if e.options.Found != nil {
		e.options.Found(f)
	}
}

// A trial is the work of one probe, rule or sort of variant.
type trial struct {
	name       lang.Text
	weight     int // its share of the time
	steps      []func()
	exhaustive bool
	// experiments is set where a step is not one execution, so that the runs are counted in place of the steps.
	experiments bool

	done, runs int
}

// work takes the trials in turn, each for its share of the time, so that a slow function meets them all.
// Then it goes back to those that it left. It ends early once halted says so.
func (e *effort) work(function string, trials []*trial, halted func() bool) (tallies []Tally) {
	weight, steps, done := 0, 0, 0
	for _, t := range trials {
		weight, steps = weight+t.weight, steps+len(t.steps)
	}
	advance := func(t *trial, until time.Time) {
		for first := t.done; t.done < len(t.steps) && !halted() && !e.isLate(); {
			if t.done > first && time.Now().After(until) {
				return
			}
			e.showProgress(function, t.name.String(), done, steps)
			before := e.report.Runs
			t.steps[t.done]()
			if e.err == nil {
				t.done, t.runs, done = t.done+1, t.runs+e.report.Runs-before, done+1
			}
		}
	}
	for _, t := range trials {
		advance(t, time.Now().Add(time.Until(e.end)/time.Duration(weight)*time.Duration(t.weight)))
		weight -= t.weight
	}
	for _, t := range trials {
		advance(t, e.end)
		tally := Tally{Name: t.name, Executions: t.done, Exhaustive: t.exhaustive && t.done == len(t.steps)}
		if t.experiments {
			tally.Executions = t.runs
		}
		if !halted() {
			tally.Untried = len(t.steps) - t.done
		}
		if !t.experiments || tally.Executions+tally.Untried > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies
}

func (e *effort) showProgress(function, probe string, done, steps int) {
	if budget := e.options.Budget; e.options.Progress != nil {
		e.options.Progress(Progress{function, probe, e.job*budget + done*budget/steps, e.jobs * budget})
	}
}
