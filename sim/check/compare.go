package check

import (
	"math"
	"slices"
	"strconv"

	"udaflab/sim/lazy"
	"udaflab/sim/value"
)

const (
	// floatRounding is value.Rounding for floats.
	floatRounding = 1e-5
	// nearZero is what rounding leaves of a result that should cancel out.
	nearZero = 1e-7
)

// A ruler says whether two answers are the same.
type ruler struct {
	tolerance float64 // that the scenario allows any number
	rounding  float64
	slack     float64 // the absolute error that a double may have
	// anyOrder ignores the order of arrays.
	anyOrder bool
}

func newRuler(s *subject, tolerance float64) ruler {
	r := ruler{tolerance: tolerance, rounding: value.Rounding, anyOrder: s.engine.HasTuples()} // a bag has no order
	if slices.ContainsFunc(s.columns, func(column value.Field) bool { return column.Type.Kind == value.KindFloat }) {
		r.rounding = floatRounding
	}
	return r
}

func (r ruler) unordered() ruler {
	r.anyOrder = true
	return r
}

func (r ruler) same(a, b value.Value) bool {
	return value.Ruler{AnyOrder: r.anyOrder, Primitives: r.samePrimitives}.Same(a, b)
}

func (r ruler) samePrimitives(a, b value.Value) bool {
	tolerated := func(a, b float64) bool { return r.tolerance > 0 && within(a, b, r.tolerance) }
	switch a := a.(type) {
	case int64:
		return both(a, b, func(a, b int64) bool { return tolerated(float64(a), float64(b)) })
	case value.Decimal:
		return both(a, b, func(a, b value.Decimal) bool { return tolerated(a.Float(), b.Float()) })
	case float64:
		return both(a, b, r.sameDouble)
	case float32:
		r.rounding = floatRounding
		return both(a, b, func(a, b float32) bool { return r.sameDouble(float64(a), float64(b)) })
	case string:
		return both(a, b, r.sameText)
	}
	return false
}

// both applies same if b has a's Go type.
func both[T any](a T, b value.Value, same func(a, b T) bool) bool {
	other, ok := b.(T)
	return ok && same(a, other)
}

func within(a, b, relative float64) bool {
	return !math.IsInf(a-b, 0) && math.Abs(a-b) <= relative*max(math.Abs(a), math.Abs(b))
}

func (r ruler) sameDouble(a, b float64) bool {
	return within(a, b, max(r.rounding, r.tolerance)) || max(math.Abs(a), math.Abs(b)) < nearZero ||
		math.Abs(a-b) <= r.slack
}

var fractionPattern = lazy.Regexp(`-?\d+\.\d+(?:[eE][-+]?\d+)?`)

// sameText allows for rounding in the fractions that text spells, as JSON does.
func (r ruler) sameText(a, b string) bool {
	pattern := fractionPattern()
	return pattern.ReplaceAllString(a, "0.0") == pattern.ReplaceAllString(b, "0.0") &&
		slices.EqualFunc(pattern.FindAllString(a, -1), pattern.FindAllString(b, -1), func(a, b string) bool {
			x, _ := strconv.ParseFloat(a, 64) // the pattern matches only numbers
			y, _ := strconv.ParseFloat(b, 64)
			return r.sameDouble(x, y)
		})
}

func byLabel(a, b answer) int { return value.CompareRows(a.label, b.label) }

// isRoundingOnLarge reports whether invented large numbers have drowned the digits in which two answers differ.
func (r ruler) isRoundingOnLarge(v verdict) bool {
	largest := 0.0
	for _, row := range v.bad.Rows() {
		for _, n := range numbersIn(value.Array(row.Args)) {
			largest = max(largest, math.Abs(n))
		}
	}
	const ofDoubles = 1e-13
	slack, several := max(largest*floatRounding, largest*largest*ofDoubles), len(v.got.rows) > 1
	drowned := func(a, b value.Value) bool {
		x, isNumber := numberOf(a)
		y, _ := numberOf(b)
		switch a.(type) {
		case float32, float64:
			return r.samePrimitives(a, b) || math.Abs(x-y) <= slack || several && math.IsNaN(x-y)
		case string:
			loose := r
			loose.slack = slack
			return loose.samePrimitives(a, b)
		}
		return r.samePrimitives(a, b) || isNumber && several && within(x, y, ofDoubles)
	}
	return v.bad.has(Large) && value.Ruler{AnyOrder: true, Primitives: drowned}.Same(v.got.value, v.want)
}

// withExactSums returns e with each double cut to so few bits that sums and products of them do not round.
func (e Execution) withExactSums() Execution {
	const bits = 20
	return e.withRows(func(row Row) Row {
		row.Args = slices.Clone(row.Args)
		for i, arg := range row.Args {
			if f, isDouble := arg.(float64); isDouble {
				fraction, exponent := math.Frexp(f)
				row.Args[i] = math.Ldexp(math.Round(math.Ldexp(fraction, bits)), exponent-bits)
			}
		}
		return row
	})
}
