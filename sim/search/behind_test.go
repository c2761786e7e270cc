package search_test

import (
	"strings"
	"testing"

	"udaflab/sim/search"
)

const doubling = `
def initialize(self, params): return "double"
def evaluate(self, args): return None if args[0] == None else 2 * args[0]
`

func TestTheCallsBehindACell(t *testing.T) {
	const pig = "t = LOAD 't'; g = GROUP t BY city; "
	for _, c := range []struct {
		name, engine, query string
		row, column         int
		want                string
	}{
		{"one function of two, past a sort", "hive",
			"SELECT city, count(*), sum(fare) + 1 FROM t GROUP BY city ORDER BY city DESC", 0, 2,
			`map-0 getNewAggregationBuffer(); map-0 iterate(10.0); map-0 iterate(-18.0); map-0 terminatePartial();
			map-1 getNewAggregationBuffer(); map-1 iterate(20.0); map-1 terminatePartial();
			reduce-0 reset(); reduce-0 merge(-8.0); reduce-0 merge(20.0); reduce-0 terminate()`},
		{"the key stands for the row", "hive", "SELECT city, max(fare) FROM t WHERE fare > 0 GROUP BY city", 0, 0,
			`map-0 getNewAggregationBuffer(); map-0 iterate(6.5); map-0 terminatePartial(); reduce-0 reset(); reduce-0 merge(6.5); reduce-0 terminate()`},
		{"scalars on both sides", "hive", "SELECT f(sum(f(fare))) FROM t WHERE fare < 7 GROUP BY city", 0, 0,
			`map-0 getNewAggregationBuffer(); map-0 evaluate(6.5); map-0 iterate(13.0); map-0 terminatePartial();
			reduce-0 reset(); reduce-0 merge(13.0); reduce-0 terminate(); reduce-0 evaluate(13.0)`},
		{"a forwarded row", "hive", "SELECT e FROM t LATERAL VIEW explode(array(fare, 1.0)) x AS e", 3, 0,
			`map-0 process([6.5, 1.0]); map-0 forward(1.0)`},
		{"a frame", "hive", "SELECT collect_list(fare) OVER (ORDER BY fare ROWS 1 PRECEDING) FROM t WHERE fare > 0", 2,
			0,
			`reduce-0 getNewAggregationBuffer(); reduce-0 iterate(10.0); reduce-0 iterate(20.0); reduce-0 terminate()`},
		{"Spark's own buffer", "spark", "SELECT city, max(fare) FROM t WHERE fare = 6.5 GROUP BY city", 0, 1,
			`map-0 getNewAggregationBuffer(); map-0 iterate(6.5); map-0 terminatePartial();
			reduce-0 getNewAggregationBuffer(); reduce-0 merge(6.5); reduce-0 getNewAggregationBuffer(); reduce-0 terminatePartial();
			reduce-0 merge(6.5); reduce-0 terminate()`},
		{"Pig's combiner", "pig", pig + "r = FOREACH g GENERATE group, MAX(t.fare); DUMP r;", 0, 1,
			`map-0 initial({(6.5)}); map-1 initial({()}); combine-0 intermed({(6.5)}); combine-1 intermed({()}); reduce-0 final({(6.5),()})`},
	} {
		t.Run(c.name, func(t *testing.T) {
			made := run(t, c.engine, c.query, map[string]string{"f.star": doubling})
			hits, err := search.Behind(t.Context(), made, c.row, c.column)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := calls(t, made, hits), strings.Join(strings.Fields(c.want), " "); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}
