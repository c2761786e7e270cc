package check

import (
	"fmt"
	"slices"
	"strconv"

	"udaflab/sim/lang"
	"udaflab/sim/value"
)

// The shares of the budget that one other constant and one other type get.
const constantShare, typeShare = 40, 250

// variants returns the trials of the same function with other constants, and with other types of arguments.
func (s *search) variants() []*trial {
	constants := &trial{name: "other constants", weight: 4, experiments: true}
	types := &trial{name: "other argument types", weight: 4, experiments: true}
	for i, param := range s.site.Params {
		if !param.Constant {
			continue
		}
		for _, v := range s.otherConstants(param.Value, param.Type) {
			constants.steps = append(constants.steps, func() { s.tryConstant(s.withConstant(i, v)) })
		}
	}
	for i, column := range s.columns {
		if s.isSetting(i) {
			for _, v := range s.otherConstants(s.stock.plain[0].Args[i], column.Type) {
				other := func(value.Value) (value.Value, bool) { return v, true }
				constants.steps = append(constants.steps, func() { s.tryConstant(s.withColumn(i, column.Type, other)) })
			}
		}
		isItsKin := func(t value.Type) bool { return isKin(column.Type, t) }
		if !s.kind.HoldsState() && slices.ContainsFunc(usualTypes, isItsKin) {
			types.steps = append(types.steps, func() { s.tryTypes(i) })
		}
	}
	return []*trial{constants, types}
}

// otherConstants returns values that a caller might pass in place of v.
func (s *search) otherConstants(v value.Value, t value.Type) (others []value.Value) {
	switch v := v.(type) {
	case bool:
		others = []value.Value{!v}
	case int64:
		others = parsed(t, strconv.FormatInt(v+1, 10), strconv.FormatInt(max(v/2, 1), 10))
	case string:
		others = []value.Value{"|", "; "}
		if wordPattern().MatchString(v) { // a name or a value, and no separator
			others = []value.Value{v + "x"}
			for _, arg := range s.stock.plain[len(s.stock.plain)-1].Args {
				if text, isText := arg.(string); isText {
					others = append(others, text)
				}
			}
		}
	case value.Array:
		return variations(v, t, s.otherConstants)
	default:
		if x, isNumber := numberOf(v); isNumber {
			others = parsed(t, fmt.Sprint(x/2), fmt.Sprint(x*1.5+0.125))
		}
	}
	return slices.DeleteFunc(others, func(other value.Value) bool { return value.Equal(other, v) })
}

// variant returns a search of the same function, once change has altered the call or its rows.
func (s *search) variant(change func(*subject)) *search {
	subject, site := *s.subject, *s.site
	site.Params, subject.columns = slices.Clone(site.Params), slices.Clone(subject.columns)
	subject.site, subject.failure = &site, place{}
	change(&subject)
	other := newSearch(s.effort, &subject)
	other.reference, other.dependsOnOrder, other.isVariant = s.reference, s.dependsOnOrder, true
	return other
}

func (s *search) withConstant(argument int, v value.Value) *search {
	return s.variant(func(other *subject) { other.site.Params[argument].Value = v })
}

// withColumn returns a variant in which a column has a type, and the values that change gives, if it has one.
func (s *search) withColumn(column int, t value.Type, change func(value.Value) (value.Value, bool)) *search {
	return s.variant(func(other *subject) {
		group := &givenGroup{}
		for _, row := range s.stock.plain {
			if v, fits := change(row.Args[column]); fits {
				group.rows = append(group.rows, row.with(column, v, row.Origin))
			}
		}
		other.groups, other.columns[column].Type = []*givenGroup{group}, t
		varying := 0
		for i, param := range other.site.Params {
			if !param.Constant && other.site.Bag() < 0 {
				other.site.Params[i].Type = other.columns[varying].Type
				varying++
			}
		}
	})
}

// firstError searches a variant briefly, and returns its first error, or nil.
func (s *search) firstError(budget int) *fault {
	if len(s.givenRows()) == 0 {
		return nil
	}
	anyWay := probe{weight: 1, build: func(c *chooser) Execution {
		return s.onRoute(c, s.basicRoutes(), c.rows(s.stock.plain, 1, fewRows))
	}}
	all := probe{weight: 1, build: func(c *chooser) Execution {
		return s.reference.by(pick(c, s.basicRoutes()...)).inChunks(s.stock.plain, len(s.stock.plain)/2+1)
	}}
	for _, t := range s.trialsOf([]probe{all, anyWay}, budget) {
		for _, step := range t.steps {
			if s.halted || s.isLate() {
				return nil
			}
			step()
			if at := slices.IndexFunc(s.faults, (*fault).isError); at >= 0 {
				return s.faults[at]
			}
		}
	}
	return nil
}

func (f *fault) isError() bool { return f.severity == Error }

// wantsVariants is false once there is an error, which each variant would only find again.
func (s *search) wantsVariants() bool {
	return !s.variantFailed && !slices.ContainsFunc(s.faults, (*fault).isError)
}

func (s *search) tryConstant(other *search) {
	// A constant that the function does not take even in one pass is no fault of the function's.
	if !s.wantsVariants() || other.run(other.alone(other.stock.plain)).failure() != nil {
		return
	}
	f := other.firstError(max(s.options.Budget/constantShare, fewRows))
	if f != nil && other.run(f.good).failure() == nil {
		s.adopt(other, *f.finding)
	}
}

// adopt reports a variant's finding.
func (s *search) adopt(other *search, f Finding) {
	if call := other.signature(); call != s.signature() {
		f.circumstance.call = call
		f.Situation = f.circumstance.in(lang.English)
	}
	s.variantFailed = true
	s.publish(f)
}
