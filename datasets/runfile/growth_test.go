package runfile_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"udaflab/datasets/runfile"
	"udaflab/datasets/sqlite"
	"udaflab/sim/lab"
	"udaflab/sim/lab/labtest"
	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// overRows runs a query on a table t with so many rows and keys, and words that come in no order.
func overRows(t testing.TB, rows, keys int, query string) *lab.Run {
	var csv strings.Builder
	csv.WriteString("k,n,word\n")
	for i := range rows {
		fmt.Fprintf(&csv, "%d,%d,é%x\n", i%keys, i, uint32(i)*2654435761)
	}
	yaml := "version: 1\ntables: {t: {file: t.csv}}\nquery: " + query
	run := labtest.Run(t, yaml, map[string]string{"t.csv": csv.String()})
	must(t, run.Err)
	return run
}

func TestAGrowingBufferDoesNotMakeTheFileQuadratic(t *testing.T) {
	// A list grows at its end, and a sorted map in its middle.
	for _, call := range []string{"collect_list(word)", "percentile(n * 7919 % 10007, 0.5)"} {
		size := func(rows int) float64 {
			info, err := os.Stat(save(t, overRows(t, rows, 1, "SELECT "+call+" FROM t")))
			must(t, err)
			return float64(info.Size())
		}
		if ratio := size(1200) / size(300); ratio > 6 {
			t.Errorf("four times the calls of %s take %.1f times the room; quadratic is 16", call, ratio)
		}
	}
}

func TestLongBuffersAreWholeInSQLAndInTheTrace(t *testing.T) {
	const rows = 300
	path := save(t, overRows(t, rows, 1, "SELECT collect_list(repeat(word, 8)) FROM t"))
	var words []string
	for i := range rows {
		words = append(words, `"`+strings.Repeat(fmt.Sprintf("é%x", uint32(i)*2654435761), 8)+`"`)
	}
	db, err := sqlite.OpenFile(path, "mode=ro")
	must(t, err)
	defer func() { _ = db.Close() }()
	opened := open(t, path).Trace()
	for _, n := range []int{1, 5, 201, rows} {
		var step int
		var buffer sql.NullString
		const query = "SELECT step, buffer FROM calls WHERE method = 'iterate' LIMIT 1 OFFSET ?"
		must(t, db.QueryRow(query, n-1).Scan(&step, &buffer))
		whole, err := opened.Inspect(t.Context(), step, lifecycle.LookWhole)
		must(t, err)
		want := "[" + strings.Join(words[:n], ",") + "]"
		if !strings.Contains(buffer.String, want) || string(value.JSON(whole.After.Buffer)) != buffer.String {
			t.Errorf("after %d rows the buffer is %.200s", n, buffer.String)
		}
		brief, err := opened.Frame(t.Context(), step)
		if err != nil || brief.IsAbridged() != (n > lifecycle.BriefLength) {
			t.Errorf("after %d rows the frame is abridged: %v, %v", n, brief.IsAbridged(), err)
		}
	}
}

func TestInALongRunBuffersAreCutExceptAtTheirLargest(t *testing.T) {
	// The other functions make the run long.
	const query = "SELECT size(collect_list(n)), count(*), count(n), max(n), min(n), sum(n), " +
		"count(k), max(k), min(k), sum(k), avg(k), avg(n), max(word) FROM t"
	const rows = 400
	path := filepath.Join(t.TempDir(), "long.db")
	_, err := runfile.Write(t.Context(), path, overRows(t, rows, 1, query), runfile.Options{WholeBytes: 10_000})
	must(t, err)
	run := open(t, path)
	const cut = "SELECT method, sum(buffer LIKE '%more%') > 0 FROM (SELECT method, buffer FROM calls " +
		"WHERE function = 'collect_list' AND method IN ('iterate', 'terminatePartial') ORDER BY step DESC LIMIT 2) GROUP BY 1"
	answer, err := openSQL(t, run).Query(t.Context(), cut, 5)
	if got := fmt.Sprint(answer.Rows); err != nil || got != "[[iterate 1] [terminatePartial 0]]" {
		t.Errorf("the buffers that are cut: %s, %v", got, err)
	}
	if !strings.Contains(strings.Join(run.Notices, ""), "--whole keeps them all") {
		t.Errorf("the notices are %q", run.Notices)
	}
}

func TestARunOfSeveralPagesComesBackWhole(t *testing.T) {
	comesBackWhole(t, overRows(t, trace.WindowSteps+100, 3, "SELECT k, sum(n) FROM t GROUP BY k"))
}

// BenchmarkOpen opens a file and gets its first frame, as the workbench does.
func BenchmarkOpen(b *testing.B) {
	const query = "SELECT k, avg(n) FROM t GROUP BY k"
	small, large := save(b, bundled(b, "average")), filepath.Join(b.TempDir(), "large.db")
	_, err := runfile.Write(b.Context(), large, overRows(b, 1_000_000, 100, query), runfile.Options{})
	must(b, err)
	spent := map[string]time.Duration{}
	for b.Loop() {
		for _, path := range []string{small, large} {
			start := time.Now()
			f, err := runfile.Open(path)
			must(b, err)
			_, err = f.Run.Trace().Frame(b.Context(), 1)
			must(b, err)
			spent[path] += time.Since(start)
			must(b, f.Close())
		}
	}
	b.ReportMetric(float64(spent[small].Microseconds())/float64(b.N), "small-µs")
	b.ReportMetric(float64(spent[large])/float64(spent[small]), "million/small")
}
