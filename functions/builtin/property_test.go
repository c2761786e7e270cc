package builtin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cockroachdb/apd/v3"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// An example is a call, with a way to draw the values of its columns.
type example struct {
	site *lifecycle.Site
	draw func(*rand.Rand) value.Value
	// same says whether two answers agree. It is nil if the answer depends on the splits.
	same func(a, b value.Value) bool
}

func drawInt(r *rand.Rand) value.Value  { return r.Int64N(20) - 10 }
func drawLong(r *rand.Rand) value.Value { return int64(r.Uint64()) }
func drawText(r *rand.Rand) value.Value { return fmt.Sprint(r.IntN(12)) }
func drawDecimal(r *rand.Rand) value.Value {
	return value.Decimal{Decimal: apd.New(r.Int64N(900)-450, -2)}
}

func sameElements(a, b value.Value) bool {
	sorted := func(v value.Value) value.Array {
		return slices.SortedFunc(slices.Values(v.(value.Array)), value.Compare)
	}
	return value.Equal(sorted(a), sorted(b))
}

func nearlySame(a, b value.Value) bool {
	x, isNumber := a.(float64)
	y, _ := b.(float64)
	return value.Equal(a, b) || isNumber && b != nil && math.Abs(x-y) < 1e-9
}

// examples covers every aggregate, and each of its evaluators.
func examples() []example {
	integer, decimal, half := column("int"), column("decimal(5,2)"), constant("double", 0.5)
	quartiles := constant("array<double>", value.Array{0.25, 0.75})
	all := []example{
		{siteOf("count"), drawInt, value.Equal},
		{siteOf("sum", column("bigint")), drawLong, value.Equal},
		{siteOf("percentile", integer, half), drawInt, value.Equal},
		{siteOf("percentile", integer, quartiles), drawInt, value.Equal},
		{siteOf("percentile_approx", integer, half), drawInt, nil},
		{siteOf("percentile_approx", decimal, quartiles, constant("int", int64(3))), drawDecimal, nil},
		{siteOf("histogram_numeric", integer, constant("int", int64(3))), drawInt, nil},
		{siteOf("regr_avgx", decimal, decimal), drawDecimal, value.Equal},
	}
	add := func(same func(a, b value.Value) bool, names ...string) {
		for _, name := range names {
			all = append(all, example{siteOf(name, integer), drawInt, same},
				example{siteOf(name, decimal), drawDecimal, same}, example{siteOf(name, column("string")), drawText,
					same})
		}
	}
	add(value.Equal, "count", "sum", "avg", "min", "max")
	add(sameElements, "collect_list", "collect_set")
	add(nearlySame, "variance", "var_pop", "var_samp", "std", "stddev", "stddev_pop", "stddev_samp")
	for _, name := range []string{"covar_pop", "covar_samp", "corr", "regr_count", "regr_avgx", "regr_avgy",
		"regr_sxx", "regr_syy", "regr_sxy", "regr_slope", "regr_intercept", "regr_r2"} {
		all = append(all, example{siteOf(name, integer, integer), drawInt, nearlySame})
	}
	return all
}

func (e example) rows(r *rand.Rand, n int) []value.Row {
	rows := make([]value.Row, n)
	for i := range rows {
		rows[i] = make(value.Row, len(e.site.Params))
		for j, param := range e.site.Params {
			if rows[i][j] = param.Value; !param.Constant && r.IntN(6) > 0 {
				rows[i][j] = e.draw(r)
			}
		}
	}
	return rows
}

// nullRow is what Hive iterates in place of an empty input.
func (e example) nullRow() value.Row {
	if len(e.site.Params) == 0 {
		return nil
	}
	return make(value.Row, len(e.site.Params))
}

func eachExample(t *testing.T, check func(*testing.T, example, *rand.Rand)) {
	for i, e := range examples() {
		t.Run(e.site.Name, func(t *testing.T) { check(t, e, rand.New(rand.NewPCG(1, uint64(i)))) })
	}
}

// treePartial reduces rows to one partial through a random tree of merges, with the calls of both engines.
func (e example) treePartial(r *rand.Rand, rows []value.Row) value.Value {
	if len(rows) == 0 {
		return []value.Value{nil, partialOf(e.site), partialOf(e.site, e.nullRow())}[r.IntN(3)]
	}
	if r.IntN(3) == 0 {
		return partialOf(e.site, rows...)
	}
	cut := r.IntN(len(rows) + 1)
	left, right := e.treePartial(r, rows[:cut]), e.treePartial(r, rows[cut:])
	k := start(e.site)
	if r.IntN(2) == 0 { // Spark merges with FINAL, and serialises that buffer with PARTIAL1
		return k.stage(lifecycle.Partial1).do(lifecycle.TerminatePartial, k.stage(lifecycle.Final).merged(left, right))
	}
	combiner := k.stage(lifecycle.Partial2)
	return combiner.do(lifecycle.TerminatePartial, combiner.merged(left, right))
}

func TestAnySplitAndMergeTreeGivesOneAnswer(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, r *rand.Rand) {
		reducer := start(e.site).stage(lifecycle.Final)
		buffer := reducer.fold() // one for all keys, as in Hive
		for range 40 {
			rows := e.rows(r, r.IntN(14))
			want := answerOf(e.site, rows...)
			r.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			reducer.do(lifecycle.Reset, buffer)
			reducer.do(lifecycle.Merge, buffer, e.treePartial(r, rows))
			got := reducer.do(lifecycle.Terminate, buffer)
			if (got == nil) != (want == nil) || e.same != nil && !e.same(got, want) {
				t.Fatalf("%v gave %s, and %s in one pass", rows, value.Show(got), value.Show(want))
			}
		}
	})
}

func TestAGrowingWindowAnswersAsAFreshBufferDoes(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, r *rand.Rand) {
		k := start(e.site)
		k.look = lifecycle.LookBrief
		iterator, terminator := k.stage(lifecycle.Partial1), k.stage(lifecycle.Final)
		buffer, rows := iterator.fold(), e.rows(r, 12)
		var answers, snapshots []value.Value
		var shown []string
		for _, row := range rows {
			iterator.do(lifecycle.Iterate, buffer, row...)
			answers = append(answers, terminator.do(lifecycle.Terminate, buffer))
			snapshots, shown = append(snapshots, k.last.State.Buffer), append(shown, value.Show(k.last.State.Buffer))
		}
		iterator.do(lifecycle.Reset, buffer)
		for _, row := range e.rows(r, 12) { // nothing handed out so far may change
			iterator.do(lifecycle.Iterate, buffer, row...)
		}
		for i := range rows {
			expect(t, fmt.Sprint("answer ", i), answers[i], answerOf(e.site, rows[:i+1]...))
			expect(t, fmt.Sprint("snapshot ", i), value.Show(snapshots[i]), shown[i])
		}
	})
}

func TestEmptyInput(t *testing.T) {
	notNull := map[string]value.Value{"count": int64(0), "regr_count": int64(0), "collect_list": value.Array{},
		"collect_set": value.Array{}}
	eachExample(t, func(t *testing.T, e example, _ *rand.Rand) {
		expect(t, "the answer to the NULL row", answerOf(e.site, e.nullRow()), notNull[e.site.Name])
		reducer := start(e.site).stage(lifecycle.Final)
		expect(t, "the answer to merge(NULL)", reducer.do(lifecycle.Terminate, reducer.merged(nil)),
			notNull[e.site.Name])
	})
}
