package lab

import (
	"context"
	"slices"

	"udaflab/sim/engine"
	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/scenario"
	"udaflab/sim/session"
	"udaflab/sim/trace"
)

// The most that is taken for a used buffer.
const (
	maxEarlierCases  = 8
	maxEarlierGroups = 8 // of one function; each case gives at most two
	maxEarlierRows   = 32
	maxEarlierSteps  = 2000 // into each task
)

// supplyEarlier gives the groups for a used buffer to each query of a session that asks for one.
func (w *world) supplyEarlier(ctx context.Context, s *session.Session) {
	force, groups := s.Force, w.options.earlier
	s.Force = func(settings *plan.Settings) error {
		err := force(settings)
		if plan.UsedBuffer.On(*settings) {
			if groups == nil {
				groups = w.lab.earlierGroups(ctx, w.spec)
			}
			settings.Earlier = groups
		}
		return err
	}
}

// earlierGroups returns groups that the scenario's cases, and then its own rows, hand to its functions under
// a spec's forced plan. They are the user's own, so no function is shown a value that it may rightly refuse.
func (l *Lab) earlierGroups(ctx context.Context, spec Spec) plan.Groups {
	usual := map[string]string{} // so that no donor's own settings take it off the route
	for _, e := range engine.All {
		for _, route := range e.Routes {
			for option := range route.Conf {
				usual[option.Key] = option.Usual
			}
		}
	}
	forced := overlay(scenario.Plan{Conf: usual}, spec.Forced)
	forced.Conf[plan.UsedBuffer.Key] = "false"
	var donors []Spec
	for _, k := range spec.Scenario.Cases {
		if k.ExpectError == "" && len(donors) < maxEarlierCases {
			donors = append(donors, spec.ForCase(k.Name))
		}
	}
	if OpeningCase(spec.Scenario) == nil {
		donors = append(donors, spec.ForCase(""))
	}
	if spec.Query != nil || len(spec.Scenario.Cases) > maxEarlierCases { // it may call what no donor does
		donors = append(donors, spec)
	}
	groups := plan.Groups{}
	for _, donor := range donors {
		donor.Forced = forced
		if run := l.Run(ctx, donor, Options{}); run.Err == nil {
			for _, t := range run.everyTrace() {
				gatherGroups(ctx, t, groups)
			}
		}
	}
	return groups
}

// gatherGroups adds the first whole groups of each function in a trace.
func gatherGroups(ctx context.Context, t *trace.Trace, into plan.Groups) {
	open, taken := map[*lifecycle.Site]plan.Group{}, map[*lifecycle.Site]int{}
	tour := trace.Tour{From: 1, To: t.Len(), Only: func(step trace.Step) bool {
		works := step.Method.Team() != nil && step.Key != nil && step.Reason != lifecycle.NoInput
		return works && step.Task.Stage.Mode() == lifecycle.Complete && step.Number-step.Task.First < maxEarlierSteps
	}}
	// A replay that fails leaves fewer groups, and a buffer that none has used is never shown as passing.
	_ = t.Walk(ctx, tour, func(step trace.Step, detail trace.Detail) bool {
		site, group := step.Site, open[step.Site]
		switch {
		case step.Method.Plays(lifecycle.TakesRow):
			open[site] = append(group, slices.Clone(detail.Args))
		case step.Method.Plays(lifecycle.ClearsBuffer):
			delete(open, site)
		case step.Method.Plays(lifecycle.GivesAnswer) && len(group) > 0:
			if taken[site] < 2 && len(into.Of(site)) < maxEarlierGroups {
				into.Add(site, group[:min(len(group), maxEarlierRows)])
			}
			taken[site]++
		}
		return true
	})
}

// everyTrace returns the traces of the run's queries, and those of the statements that wrote a table.
func (r *Run) everyTrace() []*trace.Trace { return slices.Concat(r.Traces, r.Written) }
