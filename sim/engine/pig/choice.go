package pig

import (
	"fmt"
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/plan"
	"udaflab/sim/query"
)

// choose takes the first way that both the script and the settings allow. The script may put an obstacle in either.
func choose(n *query.ForEach, noCombiner, noAccumulator string, s plan.Settings) plan.Choice {
	inStages := func(sent []int) int { return heldByStages(sent, s) }
	inBatches := func(sent []int) int { return min(sum(sent), BatchSize.Number(s)) }
	choice := plan.Choice{Statement: "FOREACH", Alias: n.Alias, Sites: plan.ScalarSites(n.Exprs), Ways: []plan.Way{
		{Name: ways[AlgebraicWay].name, Obstacle: noCombiner, Holds: inStages},
		{Name: ways[AccumulatorWay].name, Obstacle: noAccumulator, Holds: inBatches},
		{Name: ways[ExecWay].name, Holds: sum},
	}}
	if noCombiner == "" && NoCombiner.On(s) {
		noCombiner = NoCombiner.Key + " turns the combiner off"
	}
	if noAccumulator == "" && !Accumulator.On(s) {
		noAccumulator = Accumulator.Key + " is off"
	}
	switch {
	case noCombiner == "":
		choice.Taken, choice.Reason = AlgebraicWay, "the bag goes only to algebraic functions"
	case noAccumulator == "":
		choice.Taken, choice.Reason = AccumulatorWay, noCombiner+", but every function is an Accumulator"
	case noAccumulator == noCombiner:
		choice.Taken, choice.Reason = ExecWay, noCombiner
	default:
		choice.Taken, choice.Reason = ExecWay, noCombiner+", and "+noAccumulator
	}
	return choice
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// heldByStages follows one key's tuples through each mapper's combiner to Final.
func heldByStages(sent []int, s plan.Settings) (most int) {
	reduced := 0
	for _, count := range sent {
		for run := range CombinerRuns.Number(s) {
			size := (count + spills(s, run) - 1) / spills(s, run)
			most, count = max(most, size), (count+size-1)/size
		}
		reduced += count
	}
	return max(most, reduced)
}

const bagIsNeeded = "the FOREACH needs the bag itself, outside any function"

// A rewriting takes the calls out of a FOREACH, to be made in one of the ways, unless it meets an obstacle.
type rewriting struct {
	calls    []query.Call
	exprs    []expr.Expr // over what the bags operator yields
	order    []query.FieldOrder
	obstacle string // the first
}

func (r *rewriting) ruleOut(format string, args ...any) {
	if r.obstacle == "" {
		r.obstacle = fmt.Sprintf(format, args...)
	}
}

// takeOut returns the column that will hold a call's answer.
func (r *rewriting) takeOut(call query.Call) expr.Expr {
	at := slices.IndexFunc(r.calls, func(c query.Call) bool { return c.Site == call.Site })
	if at < 0 {
		at, r.calls = len(r.calls), append(r.calls, call)
	}
	return expr.Column{Index: query.BagColumn + 1 + at, Of: call.Site.Result}
}

// beneathProjections returns what e picks fields from, or else e.
func beneathProjections(e expr.Expr) expr.Expr {
	if nested, ok := e.(query.Nested); ok && nested.Operator == query.ProjectBag {
		return beneathProjections(nested.Bag)
	}
	return e
}

// isBag reports whether e is the group's bag, or some fields of it.
func isBag(e expr.Expr) bool {
	column, ok := beneathProjections(e).(expr.Column)
	return ok && column.Index == query.BagColumn
}

func usesBag(e expr.Expr) bool { return isBag(e) || slices.ContainsFunc(e.Children(), usesBag) }

// asAlgebraic follows Pig's combiner optimiser.
func asAlgebraic(exprs []expr.Expr) *rewriting {
	r := &rewriting{}
	expr.Walk(exprs, func(e expr.Expr) {
		nested, ok := e.(query.Nested)
		if ok && nested.Operator != query.ProjectBag && nested.Operator != query.DistinctBag {
			r.ruleOut("the nested %s rules out the combiner", nested.Operator)
		}
	})
	for _, e := range exprs {
		if call, ok := e.(expr.UserCall); ok && len(call.Args) == 1 && isDistinctBag(call.Args[0]) {
			r.exprs = append(r.exprs, r.combineDistinct(call))
		} else {
			r.exprs = append(r.exprs, r.combine(e))
		}
	}
	if len(r.calls) == 0 {
		r.ruleOut("no function takes the bag")
	}
	return r
}

func isDistinctBag(e expr.Expr) bool {
	nested, ok := beneathProjections(e).(query.Nested)
	return ok && nested.Operator == query.DistinctBag && isBag(nested.Bag)
}

// combineDistinct combines the DISTINCT under a function, which itself still gets exec.
func (r *rewriting) combineDistinct(e expr.Expr) expr.Expr {
	if nested, ok := e.(query.Nested); ok && nested.Operator == query.DistinctBag {
		return r.takeOut(query.Call{Site: nested.Combiner, Args: []expr.Expr{nested.Bag}})
	}
	return query.Rebuild(e, r.combineDistinct)
}

func (r *rewriting) combine(e expr.Expr) expr.Expr {
	call, isCall := e.(expr.UserCall)
	nested, _ := e.(query.Nested)
	switch {
	case isBag(e):
		r.ruleOut(bagIsNeeded)
	case nested.Operator == query.DistinctBag:
		r.ruleOut("the nested DISTINCT is not the only input of one function, which rules out the combiner")
	case !isCall || !slices.ContainsFunc(call.Args, isBag):
		return query.Rebuild(e, r.combine)
	case !call.Site.Function.Info().IsAlgebraic():
		r.ruleOut("%s is not Algebraic", call.Site.Name)
	case slices.ContainsFunc(call.Args, func(arg expr.Expr) bool { return usesBag(arg) && !isBag(arg) }):
		r.ruleOut("an argument of %s is computed from the whole bag", call.Site.Name)
	default:
		return r.takeOut(query.Call(call))
	}
	return e
}

// asAccumulated follows Pig's secondary key and accumulator optimisers.
func asAccumulated(exprs []expr.Expr) *rewriting {
	r := &rewriting{}
	for _, e := range exprs {
		r.exprs = append(r.exprs, r.accumulate(e))
	}
	return r
}

func (r *rewriting) accumulate(e expr.Expr) expr.Expr {
	call, isCall := e.(expr.UserCall)
	_, isNested := e.(query.Nested)
	switch {
	case isNested || isBag(e):
		r.ruleOut(bagIsNeeded)
	case !isCall:
		return query.Rebuild(e, r.accumulate)
	case !call.Site.Function.Info().IsAccumulator():
		r.ruleOut("%s is not an Accumulator", call.Site.Name)
	default:
		return r.takeOut(query.Call{Site: call.Site, Args: query.Rebuild(call, r.inBatches).Children()})
	}
	return e
}

// inBatches rewrites an accumulator's argument to work on one batch at a time.
func (r *rewriting) inBatches(e expr.Expr) expr.Expr {
	if call, ok := e.(expr.UserCall); ok {
		r.ruleOut("%s inside another function rules out the accumulator", call.Site.Name)
	}
	e = query.Rebuild(e, r.inBatches)
	nested, ok := e.(query.Nested)
	wholeTuples := []query.FieldOrder{{Field: query.WholeTuple}}
	switch {
	case !ok || nested.Operator == query.ProjectBag:
	case nested.Operator == query.OrderBag && r.sortInShuffle(nested.Bag, nested.Order):
		return nested.Bag
	case nested.Operator == query.DistinctBag && r.sortInShuffle(nested.Bag, wholeTuples):
		nested.Previous = ofPrevious(nested.Bag)
		return nested
	case nested.Operator == query.OrderBag || nested.Operator == query.DistinctBag:
		r.ruleOut("the shuffle cannot also sort for the nested %s, which rules out the accumulator", nested.Operator)
	default:
		r.ruleOut("the nested %s rules out the accumulator", nested.Operator)
	}
	return e
}

// sortInShuffle has the shuffle deliver a bag in order, unless it already keeps another.
func (r *rewriting) sortInShuffle(bag expr.Expr, order []query.FieldOrder) bool {
	if nested, ok := bag.(query.Nested); ok {
		return r.sortInShuffle(nested.Bag, beforeProjection(nested.Fields, order))
	}
	shared := min(len(order), len(r.order))
	if !isBag(bag) || !slices.Equal(order[:shared], r.order[:shared]) {
		return false
	}
	r.order = append(r.order, order[shared:]...)
	return true
}

// beforeProjection returns an order of projected tuples as one of the tuples that they came from.
func beforeProjection(fields []int, order []query.FieldOrder) (before []query.FieldOrder) {
	if fields == nil {
		return order
	}
	for _, by := range order {
		for i, field := range fields {
			if by.Field == i || by.Field == query.WholeTuple {
				before = append(before, query.FieldOrder{Field: field, Descending: by.Descending})
			}
		}
	}
	return before
}

// ofPrevious returns a bag's expression over the tuple before the batch.
func ofPrevious(bag expr.Expr) expr.Expr {
	nested, ok := bag.(query.Nested)
	if !ok {
		return expr.Column{Index: previousColumn, Of: bag.Type()}
	}
	nested.Bag, nested.Previous = ofPrevious(nested.Bag), nil
	return nested
}
