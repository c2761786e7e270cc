package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"udaflab/sim/check"
	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
)

// CheckOptions tune a check. The scenario has the rest.
type CheckOptions struct {
	Seed     uint64
	Budget   int // 0 is check.DefaultBudget
	Progress func(Progress)
}

// A Checked is what came of checking a spec.
type Checked struct {
	*check.Report
	// Notices are those of the user's own runs.
	Notices []string
	runs    []*Run
}

// ErrNothingToCheck is the error of a check whose query has no lifecycle in it.
var ErrNothingToCheck = errors.New("the query calls no UDAF, UDTF or user's function, so there is nothing to check")

// Check searches for faults in the functions of a spec's last query. It starts from the rows
// of the spec's own run and, unless the spec names a case or a query, those of every case.
func (l *Lab) Check(ctx context.Context, spec Spec, options CheckOptions) (*Checked, error) {
	checked := &Checked{}
	examples, err := l.examples(ctx, spec, Options{Progress: options.Progress}, checked)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, run := range checked.runs {
		maps.Copy(files, run.world.files)
	}
	declared := spec.Scenario.Check
	checked.Report, err = check.Run(ctx, examples, check.Options{
		Seed: options.Seed, Budget: options.Budget,
		OrderMatters: declared.OrderMatters, Tolerance: declared.Tolerance, Files: files,
		Progress: func(p check.Progress) {
			Options{Progress: options.Progress}.report(fmt.Sprintf("%s: %s", p.Function, p.Probe), p.Done, p.Total)
		},
	})
	if err == nil && len(checked.Searches) == 0 {
		err = ErrNothingToCheck
	}
	return checked, err
}

// examples runs the user's own query and cases.
func (l *Lab) examples(ctx context.Context, spec Spec, options Options, into *Checked) ([]check.Example, error) {
	var examples []check.Example
	add := func(spec Spec, borrowed bool) *Run {
		run := l.Run(ctx, spec, options)
		if t, err := run.Subject(); err == nil && !rejected(run) {
			confirmed := run.Case != nil && run.Case.Expect != nil && spec.Query == nil && Mark(run).Passed
			borrowed = borrowed || run.Err != nil && Mark(run).Passed
			examples = append(examples, check.Example{Trace: t, Confirmed: confirmed, Borrowed: borrowed})
			into.runs = append(into.runs, run)
		}
		return run
	}
	own := add(spec, false)
	into.Notices = own.Notices
	if len(examples) == 0 {
		_, err := own.Subject()
		return nil, cmp.Or(err, own.Err)
	}
	if own.Err != nil { // other plans may get further, and show the rest of the rows
		for _, detour := range check.Detours(own.Trace().Engine()) {
			other := spec
			other.Forced = scenario.Plan{Engine: detour.Engine, Conf: detour.Conf}
			add(other, true)
		}
	}
	for i := 0; i < len(spec.Scenario.Cases) && spec.Case == "" && spec.Query == nil; i++ {
		// A case that expects an error has rows that are no happy path.
		if c := &spec.Scenario.Cases[i]; c != own.Case && c.ExpectError == "" {
			other := spec
			other.Case, other.Given = c.Name, nil
			add(other, false)
		}
	}
	return examples, ctx.Err()
}

// rejected reports whether a function refused the call itself, which is a mistake in the query.
func rejected(run *Run) bool {
	f := run.Trace().Failure
	return f != nil && (f.Call == nil ||
		f.Task.Stage == nil && f.Call.Cause == lifecycle.Refused && f.Method != lifecycle.Init)
}

// bindingOf says where a function was loaded from, unless it is built in.
func (w *world) bindingOf(function lifecycle.Function) (binding, bool) {
	for b, loaded := range w.functions {
		if loaded == function {
			return b, true
		}
	}
	return binding{}, false
}
