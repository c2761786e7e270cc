package check

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

const (
	// budgetPerLiteral is how much of the budget allows one row to be made from a literal, beyond leastLiteralRows.
	budgetPerLiteral, leastLiteralRows = 12, 16
	// maxLeads is how many rows that reach new lines are built on.
	maxLeads = 12
	// A literal from leastSize to mostSize may be a number of rows, or a length. Smaller inputs are tried anyway.
	leastSize, mostSize, maxSizes = 4, 2048, 8
	// modestNumber is the largest that is safe with a function whose work grows with its numbers.
	modestNumber = 5000
	longestWord  = 64
)

// An explorer makes inputs from the literals in a function's own code, and builds on those that reach new lines.
type explorer struct {
	*search
	coverage *lc.Coverage
	counting *runner   // runs executions under coverage
	way      Execution // through as many of the function's methods as one route goes
	words    []string
	numbers  []string
	sizes    []int
	leads    int
}

// explore returns no steps for a function that is built in, whose code has no lines to count.
func (s *search) explore() []*trial {
	if s.function.Info().Language == lc.Go || s.halted {
		return nil
	}
	x := &explorer{search: s, way: s.mergingWay()}
	counted := *s.effort
	counted.ctx, x.coverage = lc.WithCoverage(s.ctx)
	x.counting = newRunner(&counted, s.subject, s.function)
	x.reachesMore(x.way.inChunks(s.stock.plain, 2))
	x.sortLiterals()
	values := &trial{name: "the literals in its code", weight: 6, experiments: true}
	for _, row := range x.rowsFrom(s.stock.plain[0], -1) {
		values.steps = append(values.steps, func() { x.tryRow(row) })
	}
	sizes := &trial{name: "as many rows as its code mentions", weight: 3, experiments: true}
	for _, size := range x.sizes {
		sizes.steps = append(sizes.steps, func() { x.trySize(size) })
	}
	return []*trial{values, sizes}
}

// reachesMore runs an execution, and reports whether it ran a line that none had before it, and whether it failed.
func (x *explorer) reachesMore(e Execution) (more, failed bool) {
	before := x.coverage.Reached()
	o := x.counting.runAfresh(e)
	if x.err == nil {
		x.err = x.counting.err
	}
	return x.coverage.Reached() > before, o.failure() != nil
}

// sortLiterals leaves out sentences, which are messages, and the numbers that only stand for no limit.
func (x *explorer) sortLiterals() {
	const exactUpTo = 1 << 53
	sizes := map[int]bool{}
	for _, literal := range x.coverage.Literals() {
		switch v := literal.(type) {
		case string:
			if v != "" && len(v) <= longestWord && strings.Count(v, " ") < 2 {
				x.words = append(x.words, v)
			}
		case int64:
			if v > -exactUpTo && v < exactUpTo {
				for _, n := range []int64{v, v + 1, v - 1} {
					x.numbers = append(x.numbers, strconv.FormatInt(n, 10))
				}
			}
			if v >= leastSize && v <= mostSize {
				sizes[int(v)] = true
			}
		case float64:
			if math.Abs(v) < exactUpTo {
				for _, n := range []float64{v, v + 1, v - 1} {
					x.numbers = append(x.numbers, strconv.FormatFloat(n, 'f', -1, 64))
				}
			}
		}
	}
	x.sizes = sample(slices.Sorted(maps.Keys(sizes)), maxSizes, x.random)
}

// A literalRow has a literal in one column.
type literalRow struct {
	Row
	column int
}

// rowsFrom returns base with a literal in each column but one. Where those are too many, the boldest are left out.
func (x *explorer) rowsFrom(base Row, kept int) (rows []literalRow) {
	room, seen := max(x.options.Budget/budgetPerLiteral, leastLiteralRows), map[string]bool{}
	for _, change := range []func(value.Value, value.Type) []value.Value{x.asLiterals, x.ofSizes, x.withWords} {
		var made []literalRow
		for i, column := range x.columns {
			if i == kept || x.isSetting(i) {
				continue
			}
			for _, v := range slices.Concat(variations(base.Args[i], column.Type, change), x.arrays(base.Args[i])) {
				row := base.with(i, v, originOf(v))
				if key := string(value.AppendKey(nil, row.Args...)); !seen[key] {
					seen[key], made = true, append(made, literalRow{row, i})
				}
			}
		}
		rows = append(rows, sample(made, room-len(rows), x.random)...)
	}
	return rows
}

func originOf(v value.Value) Origin {
	if n, isNumber := numberOf(v); isNumber && math.Abs(n) > modestNumber {
		return Large
	}
	return Special
}

// asLiterals returns the literals that are values of a type. Text that holds a number takes the numbers too.
func (x *explorer) asLiterals(v value.Value, t value.Type) []value.Value {
	text, isText := v.(string)
	if _, err := strconv.ParseFloat(text, 64); t.IsNumeric() || isText && err == nil {
		return parsed(t, slices.Concat(x.words, x.numbers)...)
	}
	return parsed(t, x.words...)
}

// withWords returns text that starts or ends with each word.
func (x *explorer) withWords(v value.Value, t value.Type) (values []value.Value) {
	if text, isText := v.(string); isText {
		for _, word := range x.words {
			values = append(values, parsed(t, word+text, text+word)...)
		}
	}
	return values
}

// ofSizes returns text of each size, and one longer.
func (x *explorer) ofSizes(v value.Value, t value.Type) (values []value.Value) {
	if text, _ := v.(string); text != "" {
		for _, size := range x.sizes {
			runes := repeatTo([]rune(text), size+1)
			values = append(values, parsed(t, string(runes[:size]), string(runes))...)
		}
	}
	return values
}

// arrays returns v at each size and one longer, if it is an array.
func (x *explorer) arrays(v value.Value) (values []value.Value) {
	if elements, _ := v.(value.Array); len(elements) > 0 {
		for _, size := range x.sizes {
			values = append(values, repeatTo(elements, size), repeatTo(elements, size+1))
		}
	}
	return values
}

func repeatTo[S ~[]E, E any](items S, length int) S {
	return slices.Repeat(items, length/len(items)+1)[:length:length]
}

// tryRow judges a row. One that reaches new lines is tried in more company, and with a literal in each other column.
func (x *explorer) tryRow(row literalRow) {
	if x.avoidsLarge && row.Origin == Large || x.halted || x.isLate() {
		return
	}
	plain := x.stock.plain[len(x.stock.plain)-1]
	apart := x.way.over([]Row{plain}, []Row{row.Row})
	more, failed := x.reachesMore(apart)
	if _, isNumber := numberOf(row.Args[row.column]); failed && !more && !isNumber {
		return // a word in place of a date or a code is only one more value that is malformed
	}
	x.try(apart)
	if !more || failed || x.leads == maxLeads {
		return
	}
	x.leads++
	for _, rows := range [][]Row{{row.Row}, {row.Row, plain}, {plain, row.Row}, {row.Row, row.Row, plain}} {
		x.tryInChunks(rows, 1, len(rows))
	}
	for _, next := range x.rowsFrom(row.Row, row.column) {
		if x.avoidsLarge && next.Origin == Large || x.halted || x.isLate() {
			continue
		}
		x.followUp(next)
	}
}

// followUp judges a row that was made from a lead, only if it reaches still more lines.
func (x *explorer) followUp(row literalRow) {
	apart := x.way.over(x.stock.plain[:1], []Row{row.Row})
	if more, _ := x.reachesMore(apart); more {
		x.try(apart)
		x.tryInChunks([]Row{row.Row, x.stock.plain[0], row.Row}, 1, 3)
	}
}

// trySize passes a size in one mapper, and only in the merge of two, with the user's values and with different ones.
func (x *explorer) trySize(size int) {
	inputs := [][]Row{repeatTo(x.stock.plain, size+2)}
	for i := 0; i < len(x.columns) && x.folds(); i++ { // otherwise each different row needs a run of its own
		if rows := x.distinctIn(i, size+2); len(rows) == size+2 {
			inputs = append(inputs, rows)
		}
	}
	for _, rows := range inputs {
		x.tryInChunks(rows[:size], size)
		x.tryInChunks(rows, size+2, size+1, size/2+1)
	}
}

// tryInChunks judges rows with so many for each mapper, and then so many.
func (x *explorer) tryInChunks(rows []Row, each ...int) {
	for _, n := range each {
		if !x.halted && !x.isLate() {
			x.try(x.way.inChunks(rows, n))
		}
	}
}
