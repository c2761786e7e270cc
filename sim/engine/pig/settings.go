package pig

import (
	"fmt"
	"math"
	"slices"

	"udaflab/sim/plan"
	"udaflab/sim/words"
)

const (
	usualBatchSize = 20_000
	// maxCombinerRuns is the most times that a tuple can pass through the combiner.
	maxCombinerRuns = 5
)

// The keys that change Pig's plan.
var (
	NoCombiner  = plan.Switch("pig.exec.nocombiner", false, "")
	Accumulator = plan.Switch("opt.accumulator", true, "")
	BatchSize   = plan.Whole("pig.accumulative.batchsize", usualBatchSize, 1, math.MaxInt, "a number of tuples")
	// CombinerRuns is how often each tuple passes through Intermed. Hadoop promises no number.
	CombinerRuns = plan.Whole("udaflab.combiner.runs", 1, 0, maxCombinerRuns,
		fmt.Sprint("a number from 0 to ", maxCombinerRuns))
)

// The ways in which Pig calls the functions of a FOREACH, in the order in which it prefers them.
const (
	AlgebraicWay = iota
	AccumulatorWay
	ExecWay
)

var ways = [...]struct{ name, about string }{
	{"algebraic", "Pig's first choice: Initial in the mappers, Intermed in the combiner, Final in the reducers."},
	{"accumulator", NoCombiner.Key + "=true: the tuples are shuffled, and reach the function in batches."},
	{"exec", NoCombiner.Key + "=true and " + Accumulator.Key + "=false: the whole bag at once."},
}

// Prefer leaves Pig no better way than the given one.
func Prefer(s *plan.Settings, way int) {
	NoCombiner.Turn(s, way != AlgebraicWay)
	Accumulator.Turn(s, way != ExecWay)
}

func allows(s plan.Settings, way int) bool {
	return [...]bool{!NoCombiner.On(s), Accumulator.On(s), true}[way]
}

// spills returns in how many parts the combiner finds a key's tuples on a run, counted from 0. Each run halves them.
func spills(s plan.Settings, run int) int { return 1 << (CombinerRuns.Number(s) - 1 - run) }

func contrast(s *plan.Settings) {
	if allows(*s, AlgebraicWay) || allows(*s, AccumulatorWay) {
		Prefer(s, ExecWay)
	} else {
		Prefer(s, AlgebraicWay)
	}
}

func controls(s plan.Settings, choices []plan.Choice) []plan.Control {
	takes := func(way int) bool {
		return slices.ContainsFunc(choices, func(c plan.Choice) bool { return c.Taken == way })
	}
	runs := plan.Dial{
		Name:  "Combiner runs",
		About: "Hadoop may run the combiner any number of times, so Intermed must take its own outputs.",
		Steps: []int{0, 1, 2, 3, 4, maxCombinerRuns}, Zero: "never", Apply: CombinerRuns.Count,
		Label: func(n int) string { return words.CountInEnglish(n, "time") },
	}.At(CombinerRuns.Number(s)).Unless(!takes(AlgebraicWay), "Only the algebraic way has a combiner.")
	batch := plan.Dial{
		Name: "Batch", About: BatchSize.Key + ": the most tuples that one call of accumulate gets.",
		Steps: plan.Steps(usualBatchSize), Apply: BatchSize.Count,
		Label: func(n int) string { return words.CountInEnglish(n, "tuple") },
	}.At(BatchSize.Number(s)).Unless(!takes(AccumulatorWay), "Only the accumulator way has batches.")
	return append([]plan.Control{wayControl(s, choices), runs, batch}, s.TaskControls()...)
}

// wayControl offers each way that some FOREACH allows. The current one is the first that the settings allow too.
func wayControl(s plan.Settings, choices []plan.Choice) plan.Control {
	c, found := plan.Control{Name: "Way"}, false
	for i, way := range ways {
		if i == ExecWay || slices.ContainsFunc(choices, func(c plan.Choice) bool { return c.Ways[i].Obstacle == "" }) {
			c.Add(way.name, way.about, !found && allows(s, i), func(s *plan.Settings) { Prefer(s, i) })
			found = found || allows(s, i)
		}
	}
	return c.Unless(len(c.Values) == 1, "The script leaves Pig no other way than exec.")
}
