// Package real runs a script's last query both in the simulation and on a real engine.
//
// The engine never sees the statements that write. It gets the query, the views
// and macros that it uses, and copies of the tables as the simulation left them.
package real

import (
	"cmp"
	"context"

	"udaflab/functions/real/driver"
	"udaflab/sim/lab"
)

// DefaultMaster is where Spark runs unless it is told otherwise.
const DefaultMaster = "local[2]"

// Options say where to verify.
type Options struct {
	// On is one of Engines. By default it is the spec's own, or else the first, that can reach Master.
	On *Engine
	// Master, if set, is Spark's. Every LOCATION is then read there, and not simulated.
	Master string
	// Simulate runs a spec in the lab.
	Simulate func(lab.Spec) *lab.Run
	// Starting is told when the slow part begins.
	Starting func(on *Engine)
}

// A Report holds both results.
type Report struct {
	Real *driver.Result
	// Simulated is nil if there is nothing to compare, since the query reads Locations.
	Simulated *lab.Run
	Locations []string
	Comparison
}

// Run verifies spec. An error means that there is no result from the real engine.
func Run(ctx context.Context, l *lab.Lab, spec lab.Spec, options Options) (*Report, error) {
	s, err := readScript(l, spec)
	if err != nil {
		return nil, err
	}
	on := cmp.Or(options.On, choose(s.settings.Engine, options.Master))
	if on.HasMaster {
		s.findRemoteTables(ctx, options.Master != "")
	}
	functions, err := s.functions(ctx)
	if err != nil {
		return nil, err
	}
	spec.Forced.Engine, spec.Query = on.Name, s.simulated()
	run := options.Simulate(spec)
	if run.Err != nil && (len(s.remote) > 0 || !s.failedInQuery(run)) {
		return nil, run.Err
	}
	job, err := s.job(ctx, run, functions, on)
	if err != nil {
		return nil, err
	}
	report := &Report{Locations: job.Locations}
	job.Master = cmp.Or(options.Master, DefaultMaster)
	options.Starting(on)
	report.Real, err = on.run(ctx, job)
	if err != nil || len(s.remote) > 0 {
		return report, err
	}
	report.Simulated, report.Comparison = run, compare(run, report.Real)
	if report.Verdict == Differ && on.oneJVM && len(functions) > 0 {
		spec.Forced.SharedJVM = new(true)
		report.AgreesInOneJVM = compare(l.Run(ctx, spec, lab.Options{}), report.Real).Verdict == Agree
	}
	return report, nil
}
