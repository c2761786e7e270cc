package real

import (
	"fmt"
	"slices"

	"udaflab/functions/jvm/engine"
	"udaflab/sim/lab"
	"udaflab/sim/value"
)

// A Verdict sums up a comparison.
type Verdict uint8

// The verdicts.
const (
	NotCompared Verdict = iota
	Agree
	BothFail
	Differ
)

// A Comparison holds the simulation's rows against the engine's.
type Comparison struct {
	Verdict Verdict
	// Pairs has the rows that differ first.
	Pairs []Pair
	// Notes tell of differences that do not count against agreeing.
	Notes []string
	// AgreesInOneJVM is set if they differ only because the simulation keeps tasks apart, and local Hive does not.
	AgreesInOneJVM bool
}

// A Pair is a row of each side, or nil where a side has none left.
type Pair struct {
	Simulated, Real value.Row
	Same            bool
}

func compare(run *lab.Run, actual *engine.Result) Comparison {
	switch {
	case run.Err != nil && actual.Failure != "":
		return Comparison{Verdict: BothFail}
	case run.Err != nil || actual.Failure != "":
		return Comparison{Verdict: Differ}
	}
	t := run.Trace()
	c := Comparison{Verdict: Agree}
	tolerance := max(run.Spec.Scenario.Check.Tolerance, value.Rounding)
	ours, theirs := mapRows(t.Rows, value.Fetched), c.withTypesOf(t.Columns, actual)
	partners, _ := lab.Partners(ours, theirs, tolerance)
	if slices.Contains(partners, -1) {
		sorted, _ := lab.Partners(mapRows(ours, sortArrays), mapRows(theirs, sortArrays), tolerance)
		if !slices.Contains(sorted, -1) {
			partners, c.Notes = sorted, append(c.Notes, "Some arrays differ in order, which an engine does not promise for the rows of a group.")
		}
	}
	if c.Pairs = pair(t.Rows, actual.Rows, partners); len(c.Pairs) > 0 && !c.Pairs[0].Same {
		c.Verdict = Differ
	} else if t.Plan.Query.Ordered && !slices.IsSorted(partners) {
		c.Notes = append(c.Notes, "The rows come in another order, as they may where ORDER BY leaves a tie.")
	}
	return c
}

// withTypesOf returns the engine's rows, with numbers widened where only their types differ, and notes every type that does.
func (c *Comparison) withTypesOf(columns []value.Field, actual *engine.Result) []value.Row {
	rows := mapRows(actual.Rows, value.Fetched)
	for i, column := range columns[:min(len(columns), len(actual.Columns))] {
		theirs := actual.Columns[i].Type
		if theirs.Equal(column.Type) || theirs.Kind == value.KindVoid || column.Type.Kind == value.KindVoid {
			continue
		}
		c.Notes = append(c.Notes, fmt.Sprintf("%s is %s in the simulation, and %s on %s.", column.Name, column.Type, theirs, actual.Engine))
		for _, row := range rows {
			if column.Type.Kind == value.KindDouble && theirs.IsNumeric() {
				row[i] = value.Cast(row[i], theirs, column.Type)
			}
		}
	}
	return rows
}

func mapRows(rows []value.Row, change func(value.Value) value.Value) []value.Row {
	changed := make([]value.Row, len(rows))
	for i, row := range rows {
		changed[i] = mapValues(row, change)
	}
	return changed
}

func mapValues(values []value.Value, change func(value.Value) value.Value) []value.Value {
	changed := make([]value.Value, len(values))
	for i, v := range values {
		changed[i] = change(v)
	}
	return changed
}

func sortArrays(v value.Value) value.Value {
	switch v := v.(type) {
	case value.Array:
		return value.Array(slices.SortedFunc(slices.Values(mapValues(v, sortArrays)), value.Compare))
	case value.Struct:
		return value.Struct{Names: v.Names, Values: mapValues(v.Values, sortArrays)}
	case value.Map:
		return value.Map{Keys: v.Keys, Values: mapValues(v.Values, sortArrays)}
	default:
		return v
	}
}

func pair(simulated, actual []value.Row, partners []int) []Pair {
	var differing, same []Pair
	taken := make([]bool, len(actual))
	for i, partner := range partners {
		if partner < 0 {
			differing = append(differing, Pair{Simulated: simulated[i]})
		} else {
			same, taken[partner] = append(same, Pair{simulated[i], actual[partner], true}), true
		}
	}
	var left []value.Row
	for i, row := range actual {
		if !taken[i] {
			left = append(left, row)
		}
	}
	// Sorting puts rows with the same key side by side, as keys come first.
	slices.SortFunc(differing, func(a, b Pair) int { return value.CompareRows(a.Simulated, b.Simulated) })
	slices.SortFunc(left, value.CompareRows)
	for i, row := range left {
		if i == len(differing) {
			differing = append(differing, Pair{})
		}
		differing[i].Real = row
	}
	return append(differing, same...)
}
