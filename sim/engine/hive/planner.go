package hive

import (
	"slices"
	"strconv"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/source"
)

// Reducer is how Hive aggregates sorted rows.
var Reducer = plan.Aggregate{Policy: plan.Sorted, Global: true, NullRow: true}

// Modes returns the modes of a UDAF under one of Hive's four plans.
func Modes(site *lc.Site, mapAggr, skew bool) []lc.Mode {
	switch {
	case site.Windowed, !mapAggr && !skew:
		return []lc.Mode{lc.Complete}
	case site.Distinct && !skew:
		return []lc.Mode{lc.Partial1, lc.Complete}
	}
	return []lc.Mode{lc.Partial1, lc.Final}
}

// aggregate refuses what Hive has no plan for.
func aggregate(b *plan.Builder, g plan.Grouping, mapAggr, skew bool) plan.Flow {
	if lists, listOf := g.DistinctArgs(); skew && len(lists) > 1 {
		second := g.Calls[slices.Index(listOf, 1)].Site.Span
		b.Fail(source.Errorf(second, "with %s=true, Hive allows DISTINCT on only one list of columns", Skew.Key))
	}
	if g.Sets > 0 && !mapAggr {
		const format = "with %s=false, Hive has no plan for ROLLUP, CUBE or GROUPING SETS"
		b.Fail(source.Errorf(b.Query.Span, format, MapAggr.Key))
	}
	return Plan(b, g, mapAggr, skew)
}

// Plan builds one of Hive's four plans.
func Plan(b *plan.Builder, g plan.Grouping, mapAggr, skew bool) plan.Flow {
	lists, listOf := g.DistinctArgs()
	if mapAggr {
		g = b.Group(g, hashTable(b.Settings, g), slices.Concat(lists...)...).ReadDistinct(len(g.Keys), lists, listOf)
	}
	g = b.TagDistinct(g, lists, listOf)
	// What mappers have reduced to one row each needs no spreading out.
	if skew && (!mapAggr || len(g.Keys)+len(lists) > 0) {
		g = spreadOut(b, g, len(lists) > 0)
	}
	g = b.ByKey(g).Finishing()
	f := b.Group(g, Reducer).Flow
	for _, call := range g.Calls {
		if call.Mode == lc.Complete && !mapAggr {
			b.RunsIn(call.Site, lc.Complete)
		}
	}
	return f
}

// hashTable is how a Hive mapper aggregates.
func hashTable(s plan.Settings, g plan.Grouping) plan.Aggregate {
	// Hive counts a row once, however many sets it is in.
	copies := max(g.Sets, 1)
	minReduction, _ := strconv.ParseFloat(MinReduction.Text(s), 64) // Set has checked it
	return plan.Aggregate{
		Policy: plan.Hashed, Global: true, NullRow: true, Buffers: Buffers.Number(s), PacksTwice: PackTwice.On(s),
		CheckInterval: CheckInterval.Number(s) * copies, MinReduction: minReduction / float64(copies),
	}
}

// spreadOut is the first job of a skewed plan. It shares each key's rows among
// all reducers: at random, or by the values that DISTINCT must see together.
func spreadOut(b *plan.Builder, g plan.Grouping, distinct bool) plan.Grouping {
	x, next := g.Exchange()
	x.PartitionWidth = len(x.Key)
	if !distinct {
		x.Spread = plan.AtRandom
	}
	next.Flow = b.Shuffle(g.Flow, x, b.Reducers(1))
	return GroupMidway(b, next, Reducer)
}

// GroupMidway is Builder.Group for a stage between the first and the last.
func GroupMidway(b *plan.Builder, g plan.Grouping, op plan.Aggregate) plan.Grouping {
	next := b.Group(g, op)
	for _, call := range g.Calls {
		if call.Mode == lc.Partial2 {
			b.RunsIn(call.Site, lc.Partial1, lc.Partial2, lc.Final)
		}
	}
	return next
}
