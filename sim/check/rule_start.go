package check

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// A reading is one value that a buffer took alone, and the numbers that it then held.
type reading struct {
	row          Row
	value        float64
	start, after numbers
}

// findStartValue looks for a number in the buffer that keeps the greatest or the least of a column's values,
// and stays at its starting value for those that do not beat it.
func (s *search) findStartValue(column int) {
	base, t := s.stock.plain[0], s.columns[column].Type
	var rows []Row
	for _, v := range parsed(t, "4", "7", "-4", "-7") {
		rows = append(rows, base.with(column, v, Invented))
	}
	for _, v := range parsed(t, "2000000000", "1900000000", "5000000000", "6000000000", "-5000000000", "-6000000000") {
		rows = append(rows, base.with(column, v, Large))
	}
	var readings []reading
	for _, row := range rows {
		if start, after, known := s.bufferAround([]Row{row}); known {
			x, _ := numberOf(row.Args[column])
			readings = append(readings, reading{row, x, start, after})
		}
	}
	if len(readings) == 0 {
		return
	}
	for _, path := range readings[0].start.paths() {
		start := readings[0].start[path]
		var taken, ignored []reading
		for _, r := range readings {
			if r.after[path] == r.value {
				taken = append(taken, r)
			} else if held, present := r.after[path]; present && held == start {
				ignored = append(ignored, r)
			}
		}
		if len(taken) > 1 && len(ignored) > 1 && partedBy(start, taken, ignored) && s.selects(path, taken) {
			s.doubtStart(column, start, taken[0].row, ignored[0].row)
			return
		}
	}
}

// partedBy reports whether one list's values are all above a number, and the other's all below it.
func partedBy(start float64, taken, ignored []reading) bool {
	above := taken[0].value > start
	return !slices.ContainsFunc(taken, func(r reading) bool { return (r.value > start) != above }) &&
		!slices.ContainsFunc(ignored, func(r reading) bool { return (r.value > start) == above })
}

// selects reports whether the buffer keeps the same one of two values in either order, as no total does.
func (s *search) selects(path string, taken []reading) bool {
	a, b := taken[0], taken[1]
	_, forwards, _ := s.bufferAround([]Row{a.row, b.row})
	_, backwards, _ := s.bufferAround([]Row{b.row, a.row})
	return forwards[path] == backwards[path] && (forwards[path] == a.value || forwards[path] == b.value)
}

func (s *search) doubtStart(column int, start float64, taken, ignored Row) {
	const format = "It starts at %s, and this row does not replace that."
	evidence := fmt.Sprintf(format, value.Show(start))
	var want []value.Value
	if answer, _ := s.referenceAnswer([]Row{taken}); value.Equal(answer, taken.Args[column]) {
		want = append(want, ignored.Args[column])
	}
	s.doubt(startValue, []Row{ignored}, evidence, want...)
}

// bufferAround returns the numbers in the reference's buffer before its first row and after its last.
func (s *search) bufferAround(rows []Row) (start, after numbers, known bool) {
	if _, known = s.answerFor(rows); !known || s.halted {
		return nil, nil, false
	}
	for _, call := range s.watch(s.run(s.alone(rows))) {
		if takesRow(call.Step) {
			after = numbersIn(call.After.Buffer)
		} else if call.Method.Plays(lc.MakesBuffer|lc.ClearsBuffer) && after == nil {
			start = numbersIn(call.After.Buffer)
		}
	}
	return start, after, true
}

// sentinels are the numbers with which a search for the least or the greatest often starts.
var sentinels = []float64{
	math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64, math.MaxFloat32, -math.MaxFloat32,
	math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64,
}

// findSentinel looks for such a number as the answer for a group with nothing but NULLs.
func (s *search) findSentinel() {
	rows := []Row{{Args: make(value.Row, len(s.columns)), Origin: Invented}}
	start, _, known := s.bufferAround(rows)
	if !known {
		return
	}
	answer, _ := s.referenceAnswer(rows)
	n, isNumber := numberOf(answer)
	if isNumber && slices.Contains(sentinels, n) && slices.Contains(slices.Collect(maps.Values(start)), n) {
		s.doubt(startValue, rows, "With no value to take, it gives the one that it started with.", nil)
	}
}
