package exec_test

import (
	"fmt"
	"strings"
	"testing"

	"udaflab/sim/lab/labtest"
	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// tally's answer spells out every call that led to it.
const tally = `
def init(self, mode, params): return "string"
def getNewAggregationBuffer(self): return {"s": ""}
def reset(self, buf): buf["s"] = ""
def iterate(self, buf, args): buf["s"] += "i%s " % args[0]
def terminatePartial(self, buf): return "P[" + buf["s"] + "]"
def merge(self, buf, partial): buf["s"] += "m(%s) " % partial
def terminate(self, buf): return buf["s"]
`

func runTally(t *testing.T, splits, plan, query string) *trace.Trace {
	t.Helper()
	yaml := fmt.Sprintf("functions: {tally: f.star}\ntables: {t: {columns: v int, rows: {splits: %s}}}\nplan: {%s}\nquery: %s\n", splits, plan, query)
	run := labtest.Trace(t, yaml, map[string]string{"f.star": tally})
	if run.Failure != nil {
		t.Fatal(run.Failure)
	}
	return run
}

func rowsOf(run *trace.Trace) string {
	var rows []string
	for _, row := range run.Rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, strings.TrimSpace(value.Text(cell)))
		}
		rows = append(rows, strings.Join(cells, " | "))
	}
	return strings.Join(rows, "; ")
}

func TestWhatReachesTheAnswer(t *testing.T) {
	const rows = "[[[1], [2], [2], [null]]]"
	for _, c := range []struct{ name, splits, plan, query, want string }{
		// Recorded from Hive 2.3.10, with a Java twin of tally.
		{"an empty file's partial is lost", "[[]]", "", "SELECT tally(v) FROM t", "m(None)"},
		{"also beside a full file", "[[], [[1], [2], [2], [null]]]", "", "SELECT tally(v) FROM t", "m(P[i1 i2 i2 iNone ])"},
		{"two DISTINCT lists", rows, "", "SELECT tally(DISTINCT v), tally(v), tally(DISTINCT v+1) FROM t",
			"i1 i2 | m(P[iNone ]) m(P[i1 ]) m(P[i2 i2 ]) | i2 i3"},
		// Worked out from each plan's definition.
		{"a filtered mapper's partial is sent", rows, "", "SELECT tally(v) FROM t WHERE v > 9", "m(P[iNone ])"},
		{"the combiner merges two spills", rows, "engine: textbook", "SELECT tally(v) FROM t", "m(P[m(P[i1 i2 ]) m(P[i2 iNone ]) ])"},
		{"map-only is one pass", "[[[1]], [[2]]]", "engine: textbook, reducers: 0", "SELECT tally(v) FROM t", "i1 i2"},
		{"spark repacks a partial", "[[[1]], [[2]]]", "engine: spark", "SELECT tally(v) FROM t", "m(P[m(P[i1 ]) ]) m(P[m(P[i2 ]) ])"},
		{"a full table evicts", "[[[1], [2], [1]]]", "hiveconf: {udaflab.map.buffers: 1}", "SELECT tally(v) FROM t GROUP BY v",
			"m(P[i1 ]) m(P[i1 ]); m(P[i2 ])"},
		{"splits are near equal", "[[[1], [2], [3], [4], [5]]]", "mappers: 3", "SELECT tally(v) FROM t", "m(P[i1 i2 ]) m(P[i3 i4 ]) m(P[i5 ])"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := rowsOf(runTally(t, c.splits, c.plan, c.query)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestKeysGoToTheReducerOfTheirHash(t *testing.T) {
	run := runTally(t, "[[[0], [1], [2], [4], [-1]]]", "reducers: 3", "SELECT v, count(*) FROM t GROUP BY v")
	want := map[int64]string{0: "reduce-0", 1: "reduce-1", 2: "reduce-2", 4: "reduce-1", -1: "reduce-1"} // 2147483647 % 3 is 1
	if len(run.Tasks[1].Sent) != len(want) {
		t.Fatalf("%d partials were sent", len(run.Tasks[1].Sent))
	}
	for _, sent := range run.Tasks[1].Sent {
		if key := sent.Key()[0].(int64); sent.To.Name != want[key] {
			t.Errorf("key %d went to %s, want %s", key, sent.To.Name, want[key])
		}
	}
}

func TestForwardsAlternateWithTheCallsThatTheyCause(t *testing.T) {
	run := runTally(t, "[[[1]]]", "", "SELECT sum(x) FROM t LATERAL VIEW explode(array(v, 5)) e AS x")
	var methods []string
	for _, record := range run.Tasks[1].Records() {
		methods = append(methods, record.Method.String())
	}
	want := "initialize init process forward getNewAggregationBuffer iterate forward iterate close terminatePartial"
	if got := strings.Join(methods, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACellLeadsToTheCallThatMadeIt(t *testing.T) {
	run := runTally(t, "[[[1], [2], [2]]]", "", "SELECT v, sum(v) + 1, count(*) FROM t GROUP BY v ORDER BY v DESC")
	for column, function := range map[int]string{1: "sum", 2: "count"} {
		step := run.Step(run.CellStep(0, column))
		if step.Method != lifecycle.Terminate || step.Site.Name != function || step.Key[0] != int64(2) {
			t.Errorf("column %d leads to %s.%s for %v", column, step.Site.Name, step.Method, step.Key)
		}
	}
}

func TestARunningSumOfManyRowsIsLinear(t *testing.T) {
	const rows = 1000
	run := runTally(t, "[[[1]]]", "", fmt.Sprintf(
		"SELECT sum(n) OVER (ORDER BY n) FROM t LATERAL VIEW posexplode(split(space(%d), ' ')) e AS n, blank", rows-1))
	if last := run.Rows[rows-1][0]; last != int64(rows*(rows-1)/2) || run.Len() > 4*rows {
		t.Errorf("the last sum is %v, after %d calls", last, run.Len())
	}
}
