package check

import (
	"iter"
	"slices"

	"udaflab/sim/plan"
)

const (
	// maxShrinkTries bounds the executions that shrinking one difference looks at. A long one counts as several.
	maxShrinkTries = 600
	rowsPerTry     = 8
)

// shrink returns the simplest execution that it can find with v's symptom.
func (s *search) shrink(v verdict) verdict {
	v = s.shortestStart(v)
	tries := 0
	for shrunk := true; shrunk; {
		shrunk = false
		cost := s.cost(v.bad)
		for e := range s.simpler(v.bad) {
			if s.cost(e) >= cost || !e.isPossible() || !s.isReal(e) {
				continue
			}
			tries += 1 + len(e.Rows())/rowsPerTry
			if tries > maxShrinkTries || s.isLate() {
				return v
			}
			if next := s.judge.judge(e); next.isLike(v) {
				v, shrunk = next, true
				break
			}
		}
	}
	return v
}

func (v verdict) isLike(other verdict) bool {
	return v.symptom == other.symptom && v.place == other.place
}

// shortestStart halves its way to the fewest first rows of a long execution that still go wrong.
func (s *search) shortestStart(v verdict) verdict {
	whole, total := v.bad, len(slices.Concat(v.bad.Splits...))
	for tooFew, enough := 0, total; total > dozensOfRows && enough-tooFew > 1 && !s.isLate(); {
		middle := (tooFew + enough) / 2
		if next := s.judge.judge(whole.without(middle, total)); next.isLike(v) {
			v, enough = next, middle
		} else {
			tooFew = middle
		}
	}
	return v
}

// isPossible reports whether some query has e's rows.
func (e Execution) isPossible() bool {
	t := e.traits(e)
	if e.Global {
		return !t.has(withWindow) && !t.has(withSeveralGroups)
	}
	return !e.filters() && (len(e.Rows()) > 0 || e.Route.is(plan.PerRow))
}

// cost ranks executions by how much there is to understand. Whatever is not the reference's way
// costs more than rows do, so what is left of it after shrinking is what the fault needs.
func (s *search) cost(e Execution) int {
	const row, oddity = 10, 100
	t, rows := e.traits(s.reference), slices.Concat(e.Splits...)
	cost := row*len(rows) + 2*len(e.Splits)
	add := func(more int, holds bool) {
		if holds {
			cost += more
		}
	}
	add(oddity*(1+int(e.Route)), e.Route != s.reference.Route)
	add(oddity*(2+slices.Index(objectForms, e.Objects)), t.has(withOtherObjects))
	add(3*oddity, e.Objects == enginesObjects)
	add(oddity, t.has(withSharedJVM))
	add(oddity, t.has(withSeveralGroups))
	add(oddity, t.has(withNothing))
	add(1, e.Global)
	add(1, e.Spread)
	for _, r := range rows {
		cost += 2*int(r.Origin) + max(r.Group, 0)
		add(2, r.hasNull() || r.Group == filteredOut)
	}
	return cost
}

// simpler yields executions that differ from e in one respect, the boldest first.
func (s *search) simpler(e Execution) iter.Seq[Execution] {
	return func(yield func(Execution) bool) {
		changes := []func(Execution) []Execution{s.plainerWays, fewerGroups, fewerRows, fewerTasks, s.plainerRows}
		for _, change := range changes {
			for _, next := range change(e) {
				if !yield(next) {
					return
				}
			}
		}
	}
}

func (s *search) plainerWays(e Execution) []Execution {
	ways := []Execution{e.by(s.reference.Route)}
	with := func(change func(*Execution)) {
		next := e
		change(&next)
		ways = append(ways, next)
	}
	for _, form := range append([]string{s.reference.Objects}, objectForms...) {
		with(func(e *Execution) { e.Objects = form })
	}
	with(func(e *Execution) { e.SharedJVM = s.reference.SharedJVM })
	with(func(e *Execution) { e.Spread = false })
	with(func(e *Execution) { e.Global = false })
	rows := slices.Concat(e.Splits...)
	for _, route := range s.basicRoutes() {
		ways = append(ways, e.by(route))
		if len(rows) <= fewRows {
			ways = slices.AppendSeq(ways, every(func(c *chooser) Execution { return e.by(route).over(c.cut(rows)...) }))
		}
	}
	return ways
}

// fewerGroups keeps only one group, or drops one whole. A group that loses some of its rows may be refused.
func fewerGroups(e Execution) (fewer []Execution) {
	var groups []int
	for _, row := range e.Rows() {
		if !slices.Contains(groups, row.Group) {
			groups = append(groups, row.Group)
		}
	}
	for _, alone := range []bool{true, false} {
		for i := 0; i < len(groups) && len(groups) > 1; i++ {
			goes := func(r Row) bool { return (r.Group == groups[i]) != alone }
			var splits [][]Row
			for _, split := range e.Splits {
				kept := slices.DeleteFunc(slices.Clone(split), goes)
				if len(kept) > 0 {
					splits = append(splits, kept)
				}
			}
			fewer = append(fewer, e.over(splits...))
		}
	}
	return fewer
}

// fewerRows drops runs of rows, the longest first, but never all.
func fewerRows(e Execution) (fewer []Execution) {
	total := len(slices.Concat(e.Splits...))
	for length := total / 2; length > 0; length /= 2 {
		for from := 0; from < total; from += length {
			fewer = append(fewer, e.without(from, from+length))
		}
	}
	return fewer
}

// without drops rows [from, to), counted through all splits, and the mappers that are left with none.
func (e Execution) without(from, to int) Execution {
	var splits [][]Row
	for _, split := range e.Splits {
		inSplit := func(at int) int { return min(max(at, 0), len(split)) }
		if kept := slices.Concat(split[:inSplit(from)], split[inSplit(to):]); len(kept) > 0 {
			splits = append(splits, kept)
		}
		from, to = from-len(split), to-len(split)
	}
	return e.over(splits...)
}

func fewerTasks(e Execution) []Execution {
	fewer := []Execution{e.withRows(func(row Row) Row { return row.in(min(row.Group, 0)) })}
	for i := 1; i < len(e.Splits); i++ {
		joined := slices.Concat(e.Splits[i-1 : i+1]...)
		fewer = append(fewer, e.over(slices.Replace(slices.Clone(e.Splits), i-1, i+1, joined)...))
	}
	return fewer
}

// plainerRows puts the user's own rows in place of odd ones, or of none.
func (s *search) plainerRows(e Execution) (plainer []Execution) {
	for _, plain := range s.stock.plain {
		if len(e.Rows()) == 0 {
			plainer = append(plainer, e.over([]Row{plain}))
		}
		for i, split := range e.Splits {
			for at, row := range split {
				if row.Origin != Given || row.hasNull() || row.Group == filteredOut {
					splits := slices.Clone(e.Splits)
					splits[i] = slices.Replace(slices.Clone(split), at, at+1, plain.in(max(row.Group, 0)))
					plainer = append(plainer, e.over(splits...))
				}
			}
		}
	}
	return plainer
}
