package spark

import (
	"slices"

	"udaflab/sim/expr"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
)

// aggregate builds the plan by which Spark runs Hive functions.
func aggregate(b *plan.Builder, g plan.Grouping) plan.Flow {
	if lists, listOf := g.DistinctArgs(); len(lists) > 0 {
		g = distinct(b, b.TagDistinct(g, lists, listOf), lists, listOf)
	} else {
		g = b.Group(g, plan.Aggregate{Policy: plan.Hashed, Global: true})
	}
	return b.Group(b.ByKey(g).Finishing(), plan.Aggregate{Policy: plan.Rebuffered, Global: true}).Flow
}

// distinct first groups by key and value, with the plain calls alone. That
// leaves each value once, for the DISTINCT calls to iterate as plain ones would.
func distinct(b *plan.Builder, g plan.Grouping, lists [][]expr.Expr, listOf []int) plan.Grouping {
	byValue := g
	byValue.Calls = slices.DeleteFunc(slices.Clone(g.Calls), func(c plan.AggregateCall) bool { return c.Unique })
	byValue.Keys = slices.Clone(g.Keys)
	if g.Tag != nil {
		byValue.Keys = append(byValue.Keys, g.Tag)
	}
	firstValue := len(byValue.Keys)
	for tag := range lists {
		taker := slices.IndexFunc(g.Calls, func(c plan.AggregateCall) bool { return c.Unique && c.Tag == int64(tag) })
		byValue.Keys = append(byValue.Keys, g.Calls[taker].Args...)
	}
	byValue = b.ByKey(b.Group(byValue, plan.Aggregate{Policy: plan.Hashed}))
	byValue = b.Group(byValue.Finishing(), plan.Aggregate{Policy: plan.Rebuffered, Repacks: true})

	next := plan.Grouping{Flow: byValue.Flow, Keys: plan.Placed(0, g.Keys), Calls: g.Calls}
	next = next.ReadDistinct(firstValue, lists, listOf)
	if g.Tag != nil {
		next.Tag = expr.Column{Index: len(g.Keys)}
	}
	for i, call := range next.Calls {
		next.Calls[i].Unique = false
		if !call.Unique {
			next.Calls[i], byValue.Calls = byValue.Calls[0], byValue.Calls[1:]
			next.Calls[i].Mode = lc.Final
		}
	}
	return b.Group(next, plan.Aggregate{Policy: plan.Rebuffered, Repacks: true, Global: true})
}
