package check

import (
	"fmt"
	"math"
	"strconv"

	"udaflab/sim/value"
)

// The sizes at which a function's growth is measured, and those at which it is then tested.
var (
	smallSizes = []float64{200, 400, 800}
	largeSizes = []float64{30_000, 1e6, 2e9, 5e9, 5e15}
)

// findOverflow looks for an answer that grows as a power of the values in some columns, and at some size falls back.
func (s *search) findOverflow(columns ...int) {
	var small []numbers
	for _, size := range smallSizes {
		answer, known := s.answerAtSize(columns, size, Invented)
		if !known {
			return
		}
		small = append(small, numbersIn(answer))
	}
	last := len(small) - 1
	for _, path := range small[last].paths() {
		power := steadyPower(small[0][path], small[1][path], small[2][path])
		for i := 0; power > 0 && i < len(largeSizes); i++ {
			expected := small[last][path] * math.Pow(largeSizes[i]/smallSizes[last], power)
			if s.fallsBack(columns, largeSizes[i], path, expected) {
				rows, _ := s.rowsOfSize(columns, largeSizes[i], Large)
				const format = "The answer grows steadily with smaller values, so here it should be about %.3g."
				s.doubt(overflow, rows, fmt.Sprintf(format, expected))
				return
			}
		}
	}
}

// steadyPower returns the whole power by which three answers grow as their values double, or 0.
func steadyPower(first, second, third float64) float64 {
	const leeway = 0.05
	power := math.Round(math.Log2(third / second))
	isSteady := math.Abs(math.Log2(third/second)-power) < leeway && math.Abs(math.Log2(second/first)-power) < leeway
	if !isSteady || power < 1 {
		return 0
	}
	return power
}

// fallsBack reports whether a number of the answer is far short of what is expected, and not held at a bound.
func (s *search) fallsBack(columns []int, size float64, path string, expected float64) bool {
	at := func(size float64) (float64, bool) {
		answer, known := s.answerAtSize(columns, size, Large)
		n, present := numbersIn(answer)[path]
		return n, known && present
	}
	got, known := at(size)
	// Nothing is wider than a bigint, so an answer that is past it says nothing about the function.
	if !known || !isFinite(got) || got/expected > 0.5 || math.Abs(expected) > math.MaxInt64 {
		return false
	}
	nearby, known := at(size * 0.9)
	return known && (nearby != got || math.Abs(got) == math.MaxInt32)
}

func (s *search) answerAtSize(columns []int, size float64, origin Origin) (value.Value, bool) {
	rows, fit := s.rowsOfSize(columns, size, origin)
	if !fit || s.halted {
		return nil, false
	}
	return s.answerFor(rows)
}

// rowsOfSize returns a group, or one row, whose values in some columns are size or a little less.
func (s *search) rowsOfSize(columns []int, size float64, origin Origin) (rows []Row, fit bool) {
	shares := []float64{1}
	if s.folds() {
		shares = []float64{1, 0.75, 0.5}
	}
	for n, share := range shares {
		row := s.stock.plain[n%len(s.stock.plain)]
		for _, i := range columns {
			values := parsed(s.columns[i].Type, strconv.FormatFloat(size*share, 'f', 0, 64))
			if len(values) == 0 {
				return nil, false
			}
			row = row.with(i, values[0], origin)
		}
		rows = append(rows, row)
	}
	return rows, true
}
