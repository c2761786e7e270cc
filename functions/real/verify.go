// Package real runs a script's last query both in the simulation and on a real engine.
//
// The engine never sees the statements that write. It gets the query, the views
// and macros that it uses, and copies of the tables as the simulation left them.
// script.go picks those statements, job.go finds their tables and functions, and
// compare.go holds the two results together.
package real

import (
	"cmp"
	"context"

	"udaflab/functions/jvm/engine"
	"udaflab/sim/engine/hive"
	"udaflab/sim/engine/spark"
	"udaflab/sim/lab"
	"udaflab/sim/plan"
)

// DefaultMaster is where Spark runs unless it is told otherwise.
const DefaultMaster = "local[2]"

// Options say where to verify.
type Options struct {
	// On is hive.Engine or spark.Engine. By default it is Spark if there is a Master or the spec's engine is Spark.
	On *plan.Engine
	// Master, if set, is Spark's. Every LOCATION is then read there, and not simulated.
	Master string
	// Simulate runs a spec in the lab.
	Simulate func(lab.Spec) *lab.Run
	// Starting is told when the slow part begins.
	Starting func(on *plan.Engine)
}

// HasMaster reports whether the real engine can be sent to a cluster.
func HasMaster(on *plan.Engine) bool { return on == spark.Engine }

// A Report holds both results.
type Report struct {
	Real *engine.Result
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
	on := s.engine(options)
	if on == spark.Engine {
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
	if options.Starting(on); on == spark.Engine {
		report.Real, err = engine.OnSpark(ctx, job, cmp.Or(options.Master, DefaultMaster))
	} else {
		report.Real, err = engine.OnHive(ctx, job)
	}
	if err != nil || len(s.remote) > 0 {
		return report, err
	}
	report.Simulated, report.Comparison = run, compare(run, report.Real)
	if report.Verdict == Differ && on == hive.Engine && len(functions) > 0 {
		shared := true
		spec.Forced.SharedJVM = &shared
		report.AgreesInOneJVM = compare(l.Run(ctx, spec, lab.Options{}), report.Real).Verdict == Agree
	}
	return report, nil
}
