package search_test

import (
	"fmt"
	"strings"
	"testing"

	"udaflab/sim/lab/labtest"
	"udaflab/sim/search"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// Lima's rows come first, and all lie in one split. Oslo's lie in both.
const twoSplits = `
functions: {f: f.star}
tables:
  t:
    columns: city string, temp int
    rows: {splits: [[[Lima, 19], [Oslo, 4], [Oslo, 7]], [[Oslo, 1]]]}
`

const meanOfMeans = `
def init(self, mode, params): return "double"
def getNewAggregationBuffer(self): return {"n": 0, "sum": 0.0}
def reset(self, buf): buf.update(n = 0, sum = 0.0)
def iterate(self, buf, args): merge(self, buf, args[0])
def merge(self, buf, partial): buf.update(n = buf["n"] + 1, sum = buf["sum"] + partial)
def terminatePartial(self, buf): return terminate(self, buf)
def terminate(self, buf): return buf["sum"] / buf["n"]
`

func planned(t *testing.T, query, plan string) *trace.Trace {
	return labtest.Trace(t, twoSplits+"query: "+query+"\nplan: "+plan, map[string]string{"f.star": meanOfMeans})
}

func describeStep(t *trace.Trace, number int) string {
	if number == 0 {
		return "none"
	}
	s := t.Step(number)
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", s.Task.Name, s.Method, t.ShowKey(s.Key)))
}

const rawRows = "{hiveconf: {hive.map.aggr: false}}"

func TestWhereTwoRunsFirstPart(t *testing.T) {
	const sum, mean = "SELECT city, sum(temp) FROM t GROUP BY city", "SELECT city, f(temp) FROM t GROUP BY city"
	for _, c := range []struct {
		name, query, a, b, want string
		how                     search.Difference
	}{
		{"one plan", sum, "{}", "{}", "none / none", search.NoDifference},
		{"the same answers", sum, rawRows, "{}",
			`reduce-0 terminate "Lima" / map-0 terminatePartial "Lima"`, search.OtherCall},
		{"only the key that goes wrong", mean, rawRows, "{}",
			`reduce-0 iterate "Oslo" / map-0 terminatePartial "Oslo"`, search.OtherCall},
		{"a UDTF on more mappers", "SELECT explode(array(temp, 1)) FROM t", "{mappers: 1}", "{}",
			"none / none", search.NoDifference},
	} {
		a, b := planned(t, c.query, c.a), planned(t, c.query, c.b)
		parting, err := search.FirstParting(t.Context(), a, b, value.Ruler{})
		got := describeStep(a, parting.Steps[0]) + " / " + describeStep(b, parting.Steps[1])
		if err != nil || got != c.want || parting.How != c.how {
			t.Errorf("%s: %s, by %d (%v); want %s, by %d", c.name, got, parting.How, err, c.want, c.how)
		}
	}
}

func TestRunsPartAtAValueOrAFailure(t *testing.T) {
	const counting = `
seen = {"n": 0}
def initialize(self, params): return "int"
def evaluate(self, args):
    seen["n"] += 1
    if seen["n"] > LIMIT: fail("too many")
    return seen["n"]
`
	for limit, how := range map[string]search.Difference{"9": search.OtherOutcome, "3": search.OneFails} {
		files := map[string]string{"f.star": strings.ReplaceAll(counting, "LIMIT", limit)}
		yaml := twoSplits + "query: SELECT f(temp) FROM t\n"
		two, one := labtest.Run(t, yaml, files).Trace(), labtest.Run(t, yaml+"plan: {mappers: 1}", files).Trace()
		parting, err := search.FirstParting(t.Context(), two, one, value.Ruler{})
		a, b := two.Step(parting.Steps[0]), one.Step(parting.Steps[1])
		if err != nil || parting.How != how || a.Task.Name != "map-1" || a.Row != 0 || b.Row != 3 {
			t.Errorf("limit %s: %+v (%v); want the fourth row of each, by %d", limit, parting, err, how)
		}
	}
}

func TestPartnersDoTheSameJobForTheSameKey(t *testing.T) {
	const query = "SELECT city, sum(temp) FROM t GROUP BY city"
	a, b := planned(t, query, "{}"), planned(t, query, rawRows)
	pairing := search.Pair(a, b)
	var got []string
	for step := 1; step <= a.Len(); step++ {
		if s := a.Step(step); s.Method.Team() != nil && a.ShowKey(s.Key) == `"Oslo"` {
			other, exact := pairing.Partner(0, step)
			got = append(got, fmt.Sprint(s.Method, " ", b.Step(other).Method, " ", b.Step(other).Row, " ", exact))
		}
	}
	want := "iterate iterate 1 true; iterate iterate 2 true; terminatePartial iterate 2 false; " +
		"iterate iterate 3 true; terminatePartial iterate 3 false; merge iterate 3 false; merge iterate 3 false; " +
		"terminate terminate"
	if !strings.HasPrefix(strings.Join(got, "; "), want) {
		t.Errorf("got %q", got)
	}
}
