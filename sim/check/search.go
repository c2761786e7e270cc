package check

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	lc "udaflab/sim/lifecycle"
)

const (
	// maxInquiries is how many differences are shrunk and diagnosed. A function with more has faults enough to show.
	maxInquiries = 40
	// repeats is how often an execution must give the same answer before a difference from it counts.
	repeats = 6
)

// A search looks for the faults of one function.
type search struct {
	*judge
	options  Options
	random   *rand.Rand
	progress func(probe string, done int)

	remedied map[*remedy]*judge
	faults   []*fault // one for each inquiry, so a cause may have several
	// dependsOnOrder is set once the order of rows has changed an answer.
	dependsOnOrder bool
	// halted is set once further answers would tell nothing, or take too long.
	halted bool
}

func newSearch(ctx context.Context, s *subject, options Options) *search {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	return &search{
		options: options, random: random, remedied: map[*remedy]*judge{},
		judge: &judge{
			runner: newRunner(&effort{ctx: ctx, files: options.Files}, s, s.site.Function),
			ruler:  newRuler(s, options.Tolerance), stock: newStock(s, random), purposeful: map[int]bool{},
		},
	}
}

// all tries each probe. What one leaves of its share of the budget goes to the rest.
func (s *search) all() Search {
	s.chooseReference()
	summary := Search{Function: s.signature(), Rows: len(distinctRows(s.givenRows())), Reference: s.reference.How()}
	probes, weight, done := s.probes(), 0, 0
	for _, p := range probes {
		weight += p.weight
	}
	for _, p := range probes {
		executions, exhaustive := s.draw(p, max((s.options.Budget-done)*p.weight/weight, 1))
		weight -= p.weight
		tally := Tally{Name: p.name}
		for ; tally.Executions < len(executions) && !s.halted && s.err == nil; tally.Executions++ {
			s.progress(p.name, min(done+tally.Executions, s.options.Budget))
			s.consider(s.judge.judge(executions[tally.Executions]))
		}
		tally.Exhaustive = exhaustive && tally.Executions == len(executions)
		summary.Probes, done = append(summary.Probes, tally), done+tally.Executions
	}
	return summary
}

// draw returns all of a probe's executions if they are at most limit, and otherwise a sample. The smaller come first.
func (s *search) draw(p probe, limit int) (executions []Execution, exhaustive bool) {
	seen := map[string]bool{}
	add := func(e Execution) {
		if !s.isReal(e) {
			e.Objects = enginesObjects
		}
		if key := e.key(); !seen[key] {
			seen[key], executions = true, append(executions, e)
		}
	}
	const patience = 4 // many choices may lead to one execution
	exhaustive = true
	builds := 0
	for e := range every(p.build) {
		add(e)
		if len(executions) > limit || builds > patience*limit {
			exhaustive, executions = false, nil
			clear(seen)
			break
		}
		builds++
	}
	for i := 0; !exhaustive && len(executions) < limit && i < patience*limit; i++ {
		add(p.build(&chooser{random: s.random}))
	}
	slices.SortStableFunc(executions, func(a, b Execution) int { return cmp.Compare(s.cost(a), s.cost(b)) })
	return executions, exhaustive
}

// isReal reports whether e's arguments have a form that its route can give them, or else the reference's.
func (s *search) isReal(e Execution) bool {
	return e.Objects == s.reference.Objects || e.Route.passes(e.Objects)
}

// chooseReference takes the simplest way that runs the user's own rows and gives the answers that their cases confirm.
// That is one pass with fresh arguments, unless it is the very way that the function mishandles.
func (s *search) chooseReference() {
	ways := slices.DeleteFunc(s.basicRoutes(), func(r Route) bool { return r == threeStages })
	best := -1
	for candidate := range every(func(c *chooser) Execution {
		shared, route := pick(c, false, true), pick(c, ways...)
		return Execution{SharedJVM: shared, Route: route, Objects: pick(c, freshObjects, javaObjects, lazyObjects)}
	}) {
		score, perfect := s.score(candidate)
		if score > best {
			best, s.reference = score, candidate
		}
		if perfect || s.halted {
			return
		}
	}
}

// score counts the user's groups that a way runs, and those that it also gets right.
func (s *search) score(way Execution) (score int, perfect bool) {
	groups := s.groups[:min(len(s.groups), maxGroups)]
	if !s.folds() || len(groups) == 0 {
		groups = []*givenGroup{{rows: s.stock.plain[:1]}}
	}
	for _, g := range groups {
		o := s.run(way.over(g.rows))
		if f := o.failure(); f != nil && f.Call.Cause == lc.OverLimit {
			s.consider(verdict{symptom: failed, bad: way.over(g.rows), good: way.over(g.rows), place: placeOf(f)})
			break
		}
		if o.failure() != nil {
			continue
		}
		score++
		if !g.confirmed || len(o.answers) > 0 && s.unordered().same(o.answers[0].value, g.answer) {
			score++
		}
	}
	return score, score == 2*len(groups)
}

// consider looks into a verdict, unless what is known already accounts for it.
func (s *search) consider(v verdict) {
	s.dependsOnOrder = s.dependsOnOrder || v.symptom == orderDecides
	intended := s.options.OrderMatters && (v.symptom == shuffled || v.symptom == orderDecides || v.symptom == carried)
	explains := func(f *fault) bool { return s.accountsFor(f, v) }
	if v.symptom == sound || intended || slices.ContainsFunc(s.faults, explains) {
		return
	}
	if v.symptom == failed && v.place.cause == lc.OverLimit { // each try may take seconds
		f := &fault{verdict: v, reason: overLimit}
		f.severity = s.grade(f)
		s.faults, s.halted = append(s.faults, f), true
		return
	}
	if !v.symptom.stops() && !s.repeatable(v) {
		s.faults = append(s.faults, &fault{verdict: v, reason: unrepeatable, severity: Warning})
		return
	}
	v = s.shrink(v)
	if s.isRounding(v) {
		return
	}
	s.faults = append(s.faults, s.diagnose(v))
	s.halted = len(s.faults) >= maxInquiries
}

// accountsFor reports whether a known fault is likely to be the cause of v too.
func (s *search) accountsFor(f *fault, v verdict) bool {
	needs := f.bad.traits(s.reference)
	hasAll := v.bad.traits(s.reference).has(needs)
	switch {
	case v.symptom == refused || v.symptom == failed && f.place == v.place:
		return f.place == v.place && (v.symptom == refused || f.severity == Error || f.symptom == failed && hasAll)
	case f.reason == unrepeatable:
		return v.symptom != failed
	case v.symptom < stale:
		return f.symptom >= v.symptom && f.symptom != failed && (f.symptom < stale || hasAll)
	case f.symptom == v.symptom && f.symptom != failed && hasAll:
		return true
	}
	return f.remedy != nil && f.severity == Error && s.fixes(f.remedy, v.bad)
}

// repeatable reports whether both executions give the same answers every time, as a function that draws lots does not.
func (s *search) repeatable(v verdict) bool {
	for range repeats {
		for _, e := range []Execution{v.good, v.bad} {
			if !s.answerAlike(s.run(e), s.runAfresh(e)) {
				return false
			}
		}
	}
	return true
}

// isRounding reports whether a difference goes away once the doubles add up exactly.
func (s *search) isRounding(v verdict) bool {
	exact := v.bad.withExactSums()
	differs := v.symptom == wrong || v.symptom == orderDecides
	return differs && exact.key() != v.bad.key() && s.judge.judge(exact).symptom < orderDecides
}

// findings returns the gravest and then the first fault of each cause.
func (s *search) findings() (findings []Finding) {
	faults := slices.Clone(s.faults)
	slices.SortStableFunc(faults, func(a, b *fault) int { return cmp.Compare(b.severity, a.severity) })
	for i, f := range faults {
		if !slices.ContainsFunc(faults[:i], func(first *fault) bool { return s.shareCause(first, f) }) {
			findings = append(findings, s.finding(f))
		}
	}
	return findings
}
