package check

import (
	"slices"

	lc "udaflab/sim/lifecycle"
)

const (
	// maxInquiries is how many differences are shrunk and diagnosed. A function with more has faults enough to show.
	maxInquiries = 40
	// repeats is how often an execution must give the same answer before a difference from it counts.
	repeats = 6
)

// consider looks into a verdict, unless what is known already accounts for it.
func (s *search) consider(v verdict) {
	s.dependsOnOrder = s.dependsOnOrder || v.symptom == orderDecides
	intended := s.options.OrderMatters && (v.symptom == shuffled || v.symptom == orderDecides || v.symptom == carried)
	explains := func(f *fault) bool { return s.accountsFor(f, v) }
	switch {
	case s.err != nil || v.symptom == sound || intended || s.isVariant && v.symptom < stale:
		return
	case v.symptom == failed && v.place.cause == lc.OverLimit && v.bad.has(Large):
		s.avoidLarge()
		return
	case !v.symptom.stops() && s.isRoundingOnLarge(v) || slices.ContainsFunc(s.faults, explains):
		return
	}
	f := s.inquire(v)
	if s.err != nil { // the time ended, so the experiments gave no answers
		f = &fault{verdict: v, reason: unconfirmed, severity: Warning}
	}
	if f != nil {
		s.record(f)
	}
	s.halted = s.halted || len(s.faults) >= maxInquiries
}

// inquire returns the fault behind a verdict, or nil if there is none.
func (s *search) inquire(v verdict) *fault {
	if v.symptom == failed && v.place.cause == lc.OverLimit { // each try may take seconds
		f := &fault{verdict: v, reason: overLimit}
		f.severity, s.halted = s.grade(f), true
		return f
	}
	if !v.symptom.stops() && !s.repeatable(v) {
		return &fault{verdict: v, reason: unrepeatable, severity: Warning}
	}
	estimated := s.estimates(v)
	v = s.shrink(v)
	if s.isRounding(v) {
		return nil
	}
	return s.arbitrate(s.diagnose(v, estimated))
}

// record keeps a fault, and puts it in words unless one that is at least as grave has its cause.
func (s *search) record(f *fault) {
	covers := func(first *fault) bool { return first.severity >= f.severity && s.shareCause(first, f) }
	isNew := !slices.ContainsFunc(s.faults, covers)
	s.faults = append(s.faults, f)
	if !isNew {
		return
	}
	f.finding = new(s.finding(f))
	if f.severity == Error && !s.isVariant {
		s.publish(*f.finding)
	}
}

// publishLesser reports the warnings and notes, which had to wait in case a graver fault has their cause.
func (s *search) publishLesser() {
	for _, severity := range []Severity{Warning, Note} {
		for _, f := range s.faults {
			covers := func(graver *fault) bool { return graver.severity > severity && s.shareCause(graver, f) }
			if f.severity == severity && f.finding != nil && !slices.ContainsFunc(s.faults, covers) {
				s.publish(*f.finding)
			}
		}
	}
}

// accountsFor reports whether a known fault is likely to be the cause of v too.
func (s *search) accountsFor(f *fault, v verdict) bool {
	needs := f.bad.traits(s.reference)
	hasAll := v.bad.traits(s.reference).has(needs)
	switch {
	case v.symptom == refused || v.symptom == failed && f.place == v.place:
		return f.place == v.place && (v.symptom == refused || f.severity == Error || f.symptom == failed && hasAll)
	case f.reason == estimate && v.symptom == wrong:
		return s.estimates(v)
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
	for i := 0; i < repeats && (i == 0 || !s.isLate()); i++ {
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
	if differs && s.isRoundingOnLarge(v) {
		return true
	}
	return differs && exact.key() != v.bad.key() && s.judge.judge(exact).symptom < orderDecides
}
