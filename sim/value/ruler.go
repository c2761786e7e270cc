package value

import (
	"math"
	"slices"
)

// Rounding is the relative error that adding doubles in another order may cause.
const Rounding = 1e-9

const (
	smallest      = 1e-3 // below this, errors count as absolute: a sum may cancel to nearly 0
	floatRounding = 1e-6
)

// A Ruler decides whether two values, or two results, are the same.
type Ruler struct {
	// Tolerance is the relative error that a floating-point number may have.
	Tolerance float64
	// AnyOrder ignores the order of arrays.
	AnyOrder bool
	// Primitives, if set, replaces Tolerance in judging two unequal primitives of one type.
	Primitives func(a, b Value) bool
}

// Same reports whether two values are the same.
func (r Ruler) Same(a, b Value) bool {
	if tagOf(a) != tagOf(b) {
		return false
	}
	switch a := a.(type) {
	case Array:
		return r.SameRow(Row(a), Row(as[Array](b))) || r.AnyOrder && r.pairsUp(a, as[Array](b))
	case Struct:
		return r.SameRow(a.Values, as[Struct](b).Values)
	case Map:
		return r.pairsUp(a.pairs(), as[Map](b).pairs())
	}
	if Equal(a, b) {
		return true
	}
	if r.Primitives != nil {
		return r.Primitives(a, b)
	}
	switch a := a.(type) {
	case float64:
		other := as[float64](b)
		size := max(math.Abs(a), math.Abs(other), smallest)
		return !math.IsInf(size, 0) && math.Abs(a-other) <= r.Tolerance*size
	case float32:
		r.Tolerance = max(r.Tolerance, floatRounding)
		return r.Same(float64(a), float64(as[float32](b)))
	}
	return false
}

// SameRow reports whether two rows are the same, cell by cell.
func (r Ruler) SameRow(a, b Row) bool { return slices.EqualFunc(a, b, r.Same) }

// pairsUp reports whether each of a is the same as a different one of b, and none is left.
func (r Ruler) pairsUp(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	left := slices.SortedFunc(slices.Values(b), Compare)
	for _, v := range slices.SortedFunc(slices.Values(a), Compare) {
		at := slices.IndexFunc(left, func(other Value) bool { return r.Same(v, other) })
		if at < 0 {
			return false
		}
		left[at] = left[0]
		left = left[1:]
	}
	return true
}

func (m Map) pairs() []Value {
	pairs := make([]Value, len(m.Keys))
	for i, key := range m.Keys {
		pairs[i] = Struct{Values: []Value{key, m.Values[i]}}
	}
	return pairs
}

// Unmatched returns the indexes of the rows in each result that have no partner in the other.
func (r Ruler) Unmatched(a, b []Row) (onlyA, onlyB []int) {
	partners, onlyB := r.Partners(a, b)
	for i, partner := range partners {
		if partner < 0 {
			onlyA = append(onlyA, i)
		}
	}
	return onlyA, onlyB
}
