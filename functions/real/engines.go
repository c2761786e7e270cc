package real

import (
	"context"
	"slices"

	"udaflab/functions/real/driver"
	"udaflab/sim/engine/hive"
	"udaflab/sim/engine/spark"
	"udaflab/sim/plan"
)

// An Engine is a real engine, beside its simulation.
type Engine struct {
	*plan.Engine
	// HasMaster is set where it can be sent to a cluster, and read tables there.
	HasMaster bool
	// oneJVM is set where it runs every task in one JVM, which hides statics.
	oneJVM bool
	// createView declares a view that can use temporary tables and functions.
	createView string
	run        func(context.Context, driver.Job) (*driver.Result, error)
}

// Engines lists those that can be run. The first is the default.
var Engines = []*Engine{
	{Engine: hive.Engine, oneJVM: true, createView: "CREATE VIEW", run: driver.OnHive},
	{Engine: spark.Engine, HasMaster: true, createView: "CREATE TEMPORARY VIEW", run: driver.OnSpark},
}

// choose returns the simulated engine's own, or else the first, of those that can reach the master.
func choose(simulated *plan.Engine, master string) *Engine {
	able := slices.DeleteFunc(slices.Clone(Engines), func(e *Engine) bool { return master != "" && !e.HasMaster })
	return able[max(slices.IndexFunc(able, func(e *Engine) bool { return e.Engine == simulated }), 0)]
}
