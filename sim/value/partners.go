package value

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"sort"
)

// Partners pairs off the rows of two results in any order.
// It returns for each row of a the index of its partner in b, or -1, and the indexes that are left in b.
// It takes about the time of a sort, unless Primitives is set or Tolerance is a half or more.
func (r Ruler) Partners(a, b []Row) (partners, onlyB []int) {
	partners, taken := slices.Repeat([]int{-1}, len(a)), make([]bool, len(b))
	// Equal rows go first, so that none loses its twin to a row that is only near.
	equal := map[string][]int{}
	for j, row := range b {
		key := string(AppendKey(nil, row...))
		equal[key] = append(equal[key], j)
	}
	var left []mark
	seed := maphash.MakeSeed()
	for i, row := range a {
		key := string(AppendKey(nil, row...))
		if queue := equal[key]; len(queue) > 0 && r.SameRow(row, b[queue[0]]) {
			partners[i], taken[queue[0]], equal[key] = queue[0], true, queue[1:]
		} else {
			left = append(left, r.markOf(seed, i, row))
		}
	}
	var waiting []mark
	for j, row := range b {
		if !taken[j] {
			waiting = append(waiting, r.markOf(seed, j, row))
		}
	}
	pairNear(left, waiting, func(i, j int) bool {
		if !r.SameRow(a[i], b[j]) {
			return false
		}
		partners[i], taken[j] = j, true
		return true
	})
	for j := range b {
		if !taken[j] {
			onlyB = append(onlyB, j)
		}
	}
	return partners, onlyB
}

// pairNear offers each of left the rows that wait within its slack, until one is accepted.
func pairNear(left, waiting []mark, accept func(i, j int) bool) {
	slices.SortStableFunc(left, mark.compare)
	slices.SortStableFunc(waiting, mark.compare)
	skip := make([]int, len(waiting)+1) // how far it is, at least, to a row that still waits
	next := func(at int) int {
		for skip[at] > 0 {
			skip[at] += skip[at+skip[at]]
			at += skip[at]
		}
		return at
	}
	for _, m := range left {
		low, high := m, m
		low.position, high.position = m.position-m.slack, m.position+m.slack
		at := next(sort.Search(len(waiting), func(j int) bool { return waiting[j].compare(low) >= 0 }))
		for ; at < len(waiting) && waiting[at].compare(high) <= 0; at = next(at + 1) {
			if accept(m.index, waiting[at].index) {
				skip[at] = 1
				break
			}
		}
	}
}

// A mark places a row so that those which may be the same lie close by: they have its hash of the exact values,
// and a position, made of the floating-point ones, that is within its slack.
type mark struct {
	index           int
	hash            uint64
	position, slack float64
}

func (m mark) compare(other mark) int {
	return cmp.Or(cmp.Compare(m.hash, other.hash), cmp.Compare(m.position, other.position))
}

func (r Ruler) markOf(seed maphash.Seed, index int, row Row) mark {
	m := mark{index: index}
	if r.Primitives == nil {
		r.addTo(&m, seed, 0, Struct{Values: row})
	}
	return m
}

// addTo only adds, so the order of a map's entries does not matter. The path tells one place in a row from another.
func (r Ruler) addTo(m *mark, seed maphash.Seed, path uint64, v Value) {
	const scatter = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	within := func(values []Value, ordered bool) {
		for i, element := range values {
			if !ordered {
				i = 0
			}
			r.addTo(m, seed, (path+uint64(i)+1)*scatter, element)
		}
	}
	switch v := v.(type) {
	case Array:
		within(v, !r.AnyOrder)
	case Struct:
		within(v.Values, true)
	case Map:
		for i, key := range v.Keys {
			within([]Value{key, v.Values[i]}, true)
		}
	case float32:
		m.addNumber(path, float64(v), max(r.Tolerance, floatRounding))
	case float64:
		m.addNumber(path, v, r.Tolerance)
	default:
		m.hash += maphash.Comparable(seed, [2]uint64{path, maphash.Bytes(seed, AppendKey(nil, v))})
	}
}

// addNumber uses a scale on which two numbers that are the same lie at most twice the tolerance apart.
func (m *mark) addNumber(path uint64, number, tolerance float64) {
	const ownRounding = 1e-11
	weight := 1 + float64(path>>40)/(1<<24)
	if !math.IsNaN(number) {
		m.position += weight * math.Asinh(max(min(number/smallest, math.MaxFloat64), -math.MaxFloat64))
	}
	m.slack += weight * (2*tolerance + ownRounding)
	if tolerance >= 0.5 {
		m.slack = math.Inf(1)
	}
}
