package builtin

import (
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

func TestRefusalsNameTheCause(t *testing.T) {
	integer, text, half := column("int"), column("string"), constant("double", 0.5)
	for _, c := range []struct {
		says string
		site *lifecycle.Site
	}{
		{"sum takes a number or text, not date", siteOf("sum", column("date"))},
		{"avg takes a number or text, not a NULL with no type; CAST it", siteOf("avg", column("void"))},
		{"max cannot take *; write max(x)", siteOf("MAX")},
		{"corr takes 2 arguments, not 1; write corr(y, x)", siteOf("corr", integer)},
		{"corr takes a number as argument 2, not string", siteOf("corr", integer, text)},
		{"count takes several arguments only after DISTINCT", siteOf("count", integer, text)},
		{"min cannot compare array<map<int,int>>: maps have no order",
			siteOf("min", column("array<map<int,int>>"))},
		{"percentile takes an integer as argument 1, not double; percentile_approx takes any number",
			siteOf("percentile", half, half)},
		{"percentile_approx takes a constant as argument 2",
			siteOf("percentile_approx", integer, column("double"))},
		{"percentile_approx takes from 1 to 2147483647 bins, not 0",
			siteOf("percentile_approx", integer, half, constant("int", int64(0)))},
		{"histogram_numeric takes an int as argument 2, not bigint",
			siteOf("histogram_numeric", integer, column("bigint"))},
		{"explode takes 1 argument, not 2; write explode(array or map)", siteOf("explode", text, text)},
		{"json_tuple takes a string as argument 1, not varchar(9)",
			siteOf("json_tuple", column("varchar(9)"), text)},
		{"stack takes a constant of at least 1, the number of rows, as argument 1",
			siteOf("stack", integer, text)},
		{"stack puts argument 3 in col0, which is int, but it is string; CAST one of them",
			siteOf("stack", constant("int", int64(2)), integer, text)},
	} {
		want, site := c.says, c.site
		k := start(site)
		if site.Function.Info().Kind == lifecycle.Generator {
			k.generate()
		} else {
			k.stage(lifecycle.Partial1)
		}
		if k.failure == nil || k.failure.Message != want {
			t.Errorf("got %v, want %q", k.failure, want)
		}
	}
}

// The answers from here on are Hive 2.3.10's.

func TestDistinctOverAWindow(t *testing.T) {
	for name, want := range map[string]string{"count": "2", "sum": "3", "avg": "1.5", "collect_list": "[2,2,1]"} {
		site := siteOf(name, column("int"))
		site.Windowed, site.Distinct = true, true
		window := start(site).stage(lifecycle.Complete)
		window.look = lifecycle.LookBrief
		buffer := window.fold(value.Row{int64(1)})
		window.do(lifecycle.Reset, buffer)
		for _, v := range []value.Value{int64(2), nil, int64(2), int64(1)} {
			window.do(lifecycle.Iterate, buffer, v)
		}
		expect(t, name, value.Text(window.do(lifecycle.Terminate, buffer)), want)
	}
}

func TestTuplesReadTheirNamesOnce(t *testing.T) {
	text := column("string")
	json := start(siteOf("json_tuple", text, text)).generate()
	json.process(nil, "b")
	json.process(`{"a":1,"b":2}`, "a")
	expect(t, "the second key's value", json.process(`{"a":1,"b":2}`, "b")[0][0], "1")
}

func TestStackTakesAColumnsTypeFromItsFirstTypedValue(t *testing.T) {
	null := constant("void", nil)
	stack := start(siteOf("stack", constant("int", int64(2)), column("int"), null, null, column("string"))).generate()
	expect(t, "the columns", stack.declared.String(), "struct<col0:int,col1:string>")
}

func TestHistogramTiesRunOnAcrossResets(t *testing.T) {
	site := siteOf("percentile_approx", column("int"), constant("double", 0.5), constant("int", int64(4)))
	reducer := start(site).stage(lifecycle.Complete)
	buffer := reducer.fold()
	for _, key := range []struct {
		values []int64
		median float64
	}{
		{[]int64{39, 9, 45, 36, 51, 18, 33, 6, 42, 30, 0, 12, 27, 3, 57, 24, 48, 54, 21, 15}, 22.5},
		{[]int64{19, 46, 16, 13, 10, 43, 7, 4, 1, 40, 52, 37, 34, 58, 31, 28, 49, 25, 22, 55}, 25},
		{[]int64{59, 56, 53, 50, 47, 44, 41, 38, 35, 32, 26, 23, 20, 17, 14, 11, 8, 5, 2, 29}, 21.5},
	} {
		reducer.do(lifecycle.Reset, buffer)
		for _, n := range key.values {
			reducer.do(lifecycle.Iterate, buffer, n, 0.5, int64(4))
		}
		expect(t, "the median", reducer.do(lifecycle.Terminate, buffer), key.median)
	}
}

func TestPercentileKeepsItsFirstFractionAcrossResets(t *testing.T) {
	reducer := start(siteOf("percentile", column("int"), column("double"))).stage(lifecycle.Complete)
	buffer := reducer.fold(value.Row{int64(0), 0.0})
	reducer.do(lifecycle.Reset, buffer)
	reducer.do(lifecycle.Iterate, buffer, int64(2), 1.0)
	reducer.do(lifecycle.Iterate, buffer, int64(59), 1.0)
	expect(t, "the second key's percentile", reducer.do(lifecycle.Terminate, buffer), 2.0)
}
