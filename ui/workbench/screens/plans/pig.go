package plans

import (
	"slices"
	"strconv"

	"udaflab/sim/plan"
	"udaflab/sim/trace"
	"udaflab/sim/words"
	"udaflab/ui/workbench/kit/screen"
)

// pigControls returns the choices that only Pig has. They are moot where the plan's own choices make them so.
func pigControls(s plan.Settings, choices []plan.Choice) []control {
	takes := func(way plan.Way) bool {
		return slices.ContainsFunc(choices, func(c plan.Choice) bool { return c.Way == way })
	}
	runs := counted("Combiner runs", "Hadoop may run the combiner any number of times, so Intermed must take its own outputs.",
		s.Pig.CombinerRuns, []int{0, 1, 2, 3, 4, plan.MaxCombinerRuns},
		numberOr(0, "never", func(n int) string { return words.Count(n, "time") }), func(s *plan.Settings, n int) { s.Pig.CombinerRuns = n })
	runs.moot = screen.When(!takes(plan.AlgebraicWay), "Only the algebraic way has a combiner.")
	batch := counted("Batch", plan.KeyBatchSize+": the most tuples that one call of accumulate gets.",
		s.Pig.BatchSize, counts(plan.Defaults().Pig.BatchSize),
		func(n int) string { return words.Count(n, "tuple") }, func(s *plan.Settings, n int) { s.Pig.BatchSize = n })
	batch.moot = screen.When(!takes(plan.AccumulatorWay), "Only the accumulator way has batches.")
	return []control{way(s, choices), runs, batch}
}

var wayAbouts = [...]string{
	plan.AlgebraicWay:   "Pig's first choice: Initial in the mappers, Intermed in the combiner, Final in the reducers.",
	plan.AccumulatorWay: plan.KeyNoCombiner + "=true: the tuples are shuffled, and reach the function in batches.",
	plan.ExecWay:        plan.KeyNoCombiner + "=true and " + plan.KeyAccumulator + "=false: the whole bag at once.",
}

// way offers each way that some FOREACH allows.
func way(s plan.Settings, choices []plan.Choice) control {
	c := control{name: "Way"}
	for _, w := range plan.Ways() {
		if w != plan.ExecWay && !slices.ContainsFunc(choices, func(c plan.Choice) bool { return c.Obstacles[w] == "" }) {
			continue
		}
		if c.current == len(c.options) && !s.Pig.Allows(w) {
			c.current++
		}
		c.options = append(c.options, option{w.String(), wayAbouts[w], func(s *plan.Settings) { s.Pig.Prefer(w) }})
	}
	c.moot = screen.When(len(c.options) == 1, "The script leaves Pig no other way than exec.")
	return c
}

// forcePig is force for Pig's settings.
func forcePig(set func(changed bool, key, text string), old, now plan.PigSettings) {
	set(old.NoCombiner != now.NoCombiner, plan.KeyNoCombiner, strconv.FormatBool(now.NoCombiner))
	set(old.Accumulator != now.Accumulator, plan.KeyAccumulator, strconv.FormatBool(now.Accumulator))
	set(old.CombinerRuns != now.CombinerRuns, plan.KeyCombinerRuns, strconv.Itoa(now.CombinerRuns))
	set(old.BatchSize != now.BatchSize, plan.KeyBatchSize, strconv.Itoa(now.BatchSize))
}

// mostHeld returns the most tuples that any of Pig's choices held in memory.
func mostHeld(choices []trace.Choice) (most int) {
	for _, choice := range choices {
		most = max(most, choice.Held[choice.Way])
	}
	return most
}
