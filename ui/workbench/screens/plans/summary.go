// Package plans lets the user choose how a query is run, and compare two ways.
//
// options.go lists the choices and controls.go is their dialog. stats.go measures a run, and compare.go sets two side by side.
package plans

import (
	"strings"

	"udaflab/sim/plan"
	"udaflab/sim/words"
)

// Summary describes a plan in a few words: its engine, its tasks and whatever is unusual.
func Summary(p *plan.Plan) string {
	tasks := map[plan.Role]int{}
	for _, stage := range p.Stages {
		tasks[stage.Role] += stage.Tasks
	}
	counts := words.Count(tasks[plan.Map], "mapper")
	if tasks[plan.Reduce] > 0 {
		counts += ", " + words.Count(tasks[plan.Reduce], "reducer")
	}
	parts := []string{string(p.Settings.Engine), counts}
	if p.Settings.Engine == plan.Hive && !p.Settings.MapAggr {
		parts = append(parts, "map.aggr off")
	}
	if p.Settings.Engine == plan.Hive && p.Settings.Skew {
		parts = append(parts, "skewindata")
	}
	for _, choice := range p.Choices {
		if choice.Senders != nil {
			parts = append(parts, choice.Way.String())
		}
	}
	if p.Settings.Buffers > 0 {
		parts = append(parts, "room for "+words.Count(p.Settings.Buffers, "buffer"))
	}
	if p.Settings.SharedJVM {
		parts = append(parts, "shared JVM")
	}
	return strings.Join(parts, " · ")
}
