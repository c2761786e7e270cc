package check

import (
	"slices"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// A fault is a shrunk verdict with its likely cause.
type fault struct {
	verdict
	reason   *reason
	severity Severity
	// remedy makes the fault go away, if one does.
	remedy *remedy
	// twin makes the same calls as the bad execution without the fault, if one does.
	twin *Execution
}

// shareCause reports whether fixing the first fault would likely end the later one too.
func (s *search) shareCause(first, later *fault) bool {
	bothStop := first.symptom.stops() && later.symptom.stops()
	message := func(f *fault) string { return s.run(f.bad).failure().Call.Message }
	switch {
	case bothStop && (first.place == later.place || message(first) == message(later)):
		return true
	case first.reason.kind != later.reason.kind:
		unexplained := later.symptom == wrong && later.remedy == nil && later.twin == nil
		return first.severity == Error && unexplained && s.spoils(first, later)
	}
	return !bothStop || later.remedy != nil || later.reason.kind == Serialisation || later.reason == otherObjects
}

// spoils reports whether the first fault leaves no answer to be trusted on the later one's route.
func (s *search) spoils(first, later *fault) bool {
	switch first.reason {
	case lossyMerge, lossyBatches:
		return later.bad.traits(s.reference).has(withMerge)
	case sharedByGroups, lostConstant, setUpForRowsOnly: // Spark hands a buffer from one evaluator to another
		return later.bad.traits(s.reference).has(withOtherEngine)
	}
	plain := first.bad.traits(s.reference)&(withNothing|withSeveralGroups|withOtherObjects|withSharedJVM) == 0
	return plain && first.bad.Route == later.bad.Route && first.bad.Route != s.reference.Route
}

func (s *search) diagnose(v verdict) *fault {
	f := &fault{verdict: v}
	f.reason = s.plainReason(f)
	if f.reason == nil {
		f.reason = s.reasonByExperiment(f)
	}
	if f.reason == nil {
		f.reason = s.reasonByTraits(v)
	}
	f.severity = s.grade(f)
	return f
}

// plainReason returns the reason that the symptom alone gives, or nil.
func (s *search) plainReason(f *fault) *reason {
	switch f.symptom {
	case refused:
		return rejectsInput
	case shuffled:
		return collectionOrder
	case orderDecides:
		return rowOrder
	case carried:
		return carriedState
	case stale:
		return staleCell
	case failed:
		if f.place.cause == lc.Unserialised {
			return notSerialisable
		}
	}
	return nil
}

// reasonByExperiment changes one thing at a time until the fault goes away, and returns nil if it stays.
func (s *search) reasonByExperiment(f *fault) *reason {
	t := f.bad.traits(s.reference)
	usualObjects, otherJVM := f.bad, f.bad
	usualObjects.Objects, otherJVM.SharedJVM = s.reference.Objects, !f.bad.SharedJVM
	passes := func(twin Execution) bool {
		if !s.judge.judge(twin).symptom.isHarmless() {
			return false
		}
		f.twin = &twin
		return true
	}
	fixedBy := func(remedies ...*remedy) bool {
		if at := slices.IndexFunc(remedies, func(r *remedy) bool { return s.fixes(r, f.bad) }); at >= 0 {
			f.remedy = remedies[at]
		}
		return f.remedy != nil
	}
	reuses := f.bad.Objects == reusedObjects
	switch {
	case t.has(withOtherObjects) && (passes(usualObjects) || f.good.Objects != f.bad.Objects && reuses):
		if s.reference.Objects == freshObjects && (reuses || f.symptom == wrong && t.has(withSeveralRows)) {
			return keptReference
		}
		return otherObjects
	case s.kind != lc.Aggregate:
		return s.bagReason(f.verdict)
	case fixedBy(resolving):
		return lostByResolver
	case passes(otherJVM):
		return staticState
	case fixedBy(isolating):
		return sharedByGroups
	case f.symptom == failed && f.place.method == lc.Reset || fixedBy(renewing):
		return unlikeNew
	case fixedBy(isolatingRenewing):
		return sharedByGroups
	case t&(withRemerge|withOtherEngine) == withRemerge || f.place.method == lc.Init && !s.hasSetting():
		return nil
	case s.hasSetting() && (fixedBy(informing, rehearsing) || s.usesDefault(f.bad)):
		return lostConstant
	case fixedBy(informing):
		return setUpForRowsOnly
	case fixedBy(rehearsing):
		return sharedByGroups
	}
	return nil
}

// usesDefault reports whether a field that holds a constant in a mapper holds something else
// in the reducer, and the fault goes away when the query passes that as the constant.
func (s *search) usesDefault(e Execution) bool {
	var mapper, reducer value.Struct
	for _, call := range s.watch(s.run(e)) {
		if takesRow(call.Step) {
			mapper = call.After.Fields
		} else if call.Method == lc.Merge {
			reducer = call.After.Fields
		}
	}
	for i, param := range s.site.Params {
		for at, name := range mapper.Names {
			fallback, _ := reducer.Get(name)
			instead, fits := value.Parse(value.Text(fallback), param.Type)
			if !param.Constant || value.Text(mapper.Values[at]) != value.Text(param.Value) || fallback == nil || !fits {
				continue
			}
			if !value.Equal(instead, param.Value) && s.withConstant(i, instead).judge(e).symptom.isHarmless() {
				return true
			}
		}
	}
	return false
}

// withConstant returns a judge of the same call, with another value for a constant.
func (s *search) withConstant(argument int, v value.Value) *judge {
	other, subject, site := *s.judge, *s.subject, *s.site
	site.Params = slices.Clone(site.Params)
	site.Params[argument].Value, subject.site = v, &site
	other.runner = newRunner(s.effort, &subject, site.Function)
	return &other
}

// reasonByTraits goes by what the shrunk execution still needs.
func (s *search) reasonByTraits(v verdict) *reason {
	t := v.bad.traits(s.reference)
	misfit := v.symptom == failed && v.place.cause == lc.WrongType && !v.place.method.GivesType()
	switch {
	case v.symptom == wrong && t.has(withMerge) && s.site.Function.Info().Sketch:
		return estimate
	case t.has(withSecondPacking):
		return packingChangesBuffer
	case t.has(withNothing) && !misfit:
		return s.nullReason(v)
	case v.bad.Engine() != s.reference.Engine() || t.has(withWindow):
		return otherEngine
	case v.bad.Route == threeStages:
		return middleStage
	case v.bad.Route == onePass && s.reference.Route != onePass:
		return completeMode
	case misfit:
		return valueMisfit
	case t.has(withSeveralGroups):
		return sharedByGroups
	case v.bad.Route == s.reference.Route && len(v.bad.Splits) == 1 && !v.place.method.GivesType():
		return crash
	case t.has(withSeveralPartials) || s.splitsMatter(v):
		return lossyMerge
	}
	return stagesDisagree
}

func (s *search) nullReason(v verdict) *reason {
	if slices.ContainsFunc(v.bad.Rows(), Row.hasNull) {
		return nullArgument
	}
	return emptyInput
}

// splitsMatter reports whether two stages give different answers for different splits of some few rows.
func (s *search) splitsMatter(v verdict) bool {
	if v.symptom != wrong {
		return false
	}
	rows := v.bad.Rows()
	for _, extra := range s.stock.plain {
		more := append(slices.Clone(rows), extra)
		if !s.answerAlike(s.run(v.bad.over(more)), s.run(v.bad.inChunks(more, 1))) {
			return true
		}
	}
	return false
}

// grade keeps an error for what is sure to be a fault, on rows that the user's data could hold.
func (s *search) grade(f *fault) Severity {
	v := f.verdict
	t, many := v.bad.traits(s.reference), len(v.bad.Rows()) > fewRows
	switch {
	case v.symptom == refused || v.symptom == shuffled:
		return Note
	case v.symptom == orderDecides || v.symptom == carried:
		return Warning
	case f.remedy != nil || f.twin != nil || v.symptom == stale:
		return Error // the same rows do well once one thing is changed, so they are not to blame
	case t.has(withMalformed) && s.needsItsRows(v):
		return Warning
	case many && v.symptom == failed && v.place != s.failure && s.run(v.good).failure() != nil:
		return Warning // it has a capacity, as every number does
	case f.reason == estimate:
		return Warning
	case many && v.symptom == wrong && s.dependsOnOrder:
		return Warning // an order that was not tried may give it, as with a tie or a sketch
	}
	return Error
}

// needsItsRows reports whether a fault comes only after the function has seen a row.
func (s *search) needsItsRows(v verdict) bool {
	t := s.run(v.bad).trace
	for n := 1; t.Failure != nil && n <= t.Len(); n++ {
		if takesRow(t.Step(n)) {
			return true
		}
	}
	return t.Failure == nil
}

// onEnginesNull reports whether a run failed on the row or the partial that an engine makes up for no input.
func onEnginesNull(o *outcome) bool {
	step := o.trace.Step(o.trace.Len())
	return step.Reason == lc.NoInput && step.Method.TakesArgs()
}
