package value

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Whatever is paired is the same, and nothing that is left could have been paired.
func TestPartnersMissesNoPair(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	number := func() float64 {
		base := []float64{0, 1e-13, -1e-4, 1, -7, 1e300, math.MaxFloat64, math.Inf(1), math.NaN()}[random.IntN(9)]
		return base * (1 - []float64{0, 4e-10, 9e-10, 3e-9, 0.09, 0.3}[random.IntN(6)])
	}
	cells := []func() Value{
		func() Value { return number() },
		func() Value { return float32(number()) },
		func() Value { return Array{number(), int64(random.IntN(2))} },
		func() Value { return Array{int64(random.IntN(2)), number()} },
		func() Value { return Map{Keys: []Value{"a", "b"}, Values: []Value{number(), nil}} },
		func() Value { return Map{Keys: []Value{"b", "a"}, Values: []Value{nil, number()}} },
	}
	rows := func() (all []Row) {
		for range 60 {
			all = append(all, Row{cells[random.IntN(len(cells))]()})
		}
		return all
	}
	for round := range 200 {
		r := Ruler{Tolerance: []float64{0, Rounding, 0.1, 0.4, 2}[round%5], AnyOrder: round%2 == 0}
		a, b := rows(), rows()
		partners, onlyB := r.Partners(a, b)
		used := slices.Clone(onlyB)
		for i, j := range partners {
			same := func(j int) bool { return r.SameRow(a[i], b[j]) }
			if j >= 0 && !same(j) || j < 0 && slices.ContainsFunc(onlyB, same) {
				t.Fatalf("%+v gives %s the partner %d", r, Show(a[i][0]), j)
			}
			if j >= 0 {
				used = append(used, j)
			}
		}
		if slices.Sort(used); len(used) != len(b) || len(slices.Compact(used)) != len(b) {
			t.Fatalf("%+v loses or repeats a row", r)
		}
	}
}

// Ten times the rows should take little over ten times as long.
func BenchmarkPartnersWithNoExactColumn(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		ours, theirs := make([]Row, n), make([]Row, n)
		for i := range n {
			x := float64(i + 1)
			ours[i], theirs[n-1-i] = Row{1e18, x, -x}, Row{1e18, x * (1 + 1e-12 + float64(i%2)*1e-7), -x}
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Ruler{Tolerance: Rounding}.Partners(ours, theirs)
			}
		})
	}
}
