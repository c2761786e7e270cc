package check

import (
	"slices"
	"strconv"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// onePartialNeeds reports whether a fault that takes only one partial goes away once every number is changed.
func (s *search) onePartialNeeds(e Execution, change func(float64) float64) bool {
	if t := e.traits(s.reference); !t.has(withMerge) || t.has(withSeveralPartials) {
		return false
	}
	changed := e.withRows(func(row Row) Row {
		for i, arg := range row.Args {
			if x, isNumber := numberOf(arg); isNumber && change(x) != x {
				for _, v := range parsed(s.columns[i].Type, strconv.FormatFloat(change(x), 'f', -1, 64)) {
					row = row.with(i, v, row.Origin)
				}
			}
		}
		return row
	})
	return changed.key() != e.key() && s.judge.judge(changed).symptom.isHarmless()
}

// readsPastAPartial reports whether e's last partial goes wrong alone, once its object has held an earlier one.
// A partial that is kept would do no harm there, since nothing overwrites it.
func (s *search) readsPastAPartial(e Execution) bool {
	if e.Objects == javaObjects || !e.traits(s.reference).has(withMerge) {
		return false
	}
	merges := slices.DeleteFunc(s.watch(s.run(e)), func(c seenCall) bool { return c.Method != lc.Merge })
	if len(merges) < 2 {
		return false
	}
	used := mergingFirst(merges[len(merges)-2].Args)
	return slices.ContainsFunc(e.partialsAlone(), func(alone Execution) bool {
		fresh := alone
		fresh.Objects = freshObjects
		return s.judge.judge(alone).symptom.isHarmless() && !s.fixes(used, alone) && s.fixes(used, fresh)
	})
}

// mergingFirst precedes each merge with one of another partial, into a buffer that is thrown away.
func mergingFirst(partial []value.Value) *remedy {
	return &remedy{rewrite: func(_ *remediedInstance, call lc.Call) []lc.Call {
		if call.Method != lc.Merge {
			return []lc.Call{call}
		}
		return []lc.Call{
			{Method: lc.GetNewAggregationBuffer, Evaluator: call.Evaluator, Buffer: scratchBuffer},
			{Method: lc.Merge, Evaluator: call.Evaluator, Buffer: scratchBuffer, Args: partial},
			call,
		}
	}}
}

// partialsAlone returns an execution for each group of each mapper.
func (e Execution) partialsAlone() (each []Execution) {
	for _, split := range e.Splits {
		for i, row := range split {
			isFirst := !slices.ContainsFunc(split[:i], func(r Row) bool { return r.Group == row.Group })
			if isFirst && row.Group != filteredOut {
				each = append(each, e.over(rowsOf(groupName(row.Group), split)))
			}
		}
	}
	return each
}
