package check

import (
	"fmt"
	"slices"

	"udaflab/sim/exec"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/trace"
)

// An outcome is what came of an execution.
type outcome struct {
	site    *lc.Site // as it was resolved for this execution
	trace   *trace.Trace
	answers []answer
}

func (o *outcome) failure() *trace.Failure { return o.trace.Failure }

// A place tells failures apart: those at one place have one cause.
type place struct {
	method lc.Method
	at     lc.Location
	cause  lc.Cause
}

func placeOf(f *trace.Failure) place { return place{f.Method, f.Call.Location, f.Call.Cause} }

// A runner runs executions of one function, each only once.
type runner struct {
	*effort
	*subject
	function lc.Function // the subject's, or that with a remedy
	resolved map[string]*outcome
	outcomes map[string]*outcome
}

func newRunner(e *effort, s *subject, function lc.Function) *runner {
	return &runner{e, s, function, map[string]*outcome{}, map[string]*outcome{}}
}

func (r *runner) run(e Execution) *outcome {
	key := e.key()
	if r.outcomes[key] == nil {
		r.outcomes[key] = r.runAfresh(e)
	}
	return r.outcomes[key]
}

func (r *runner) runAfresh(e Execution) (o *outcome) {
	if r.err == nil {
		o, r.err = r.execute(e)
	}
	if r.err == nil && o.failure() != nil && o.failure().Call == nil {
		r.err = o.failure() // no call is to blame
	}
	if r.err != nil {
		return &outcome{site: r.site, trace: &trace.Trace{}}
	}
	return o
}

func (r *runner) execute(e Execution) (*outcome, error) {
	r.report.Runs++
	settings, err := e.settings(r.conf)
	if err != nil {
		return nil, err
	}
	compiled, err := r.resolve(e, settings)
	if err != nil || compiled.failure() != nil {
		return compiled, err
	}
	p, err := plan.Build(r.query(e, compiled.site), settings)
	if err != nil {
		return nil, err
	}
	o := &outcome{site: compiled.site}
	if o.trace, err = exec.Run(r.ctx, p, exec.Options{Files: r.options.Files}); err == nil && o.failure() == nil {
		o.answers = r.shape(e).answers(e.Rows(), o.trace)
		slices.SortStableFunc(o.answers, byLabel)
	}
	return o, err
}

// resolve compiles the call as the execution's own query would, since the type may depend on the plan.
func (r *runner) resolve(e Execution, settings plan.Settings) (*outcome, error) {
	if r.kind.HoldsState() { // it has one schema for all ways
		return &outcome{site: r.site, trace: &trace.Trace{}}, nil
	}
	key := fmt.Sprint(e.Route, e.Objects)
	if r.resolved[key] == nil {
		site := *r.site
		site.Function, site.Windowed = r.function, e.Route.is(plan.Windows)
		t, err := exec.Resolve(r.ctx, &site, settings, exec.Options{Files: r.options.Files})
		if err != nil {
			return nil, err
		}
		r.resolved[key] = &outcome{site: &site, trace: t}
	}
	return r.resolved[key], nil
}
