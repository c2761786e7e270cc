package sqlite

import (
	"database/sql"
	"flag"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/apd/v3"
	"pgregory.net/rapid"

	"udaflab/sim/table"
	"udaflab/sim/value"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the flag picks another

func newStore(t testing.TB) *Store {
	s := New()
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func drawValue(t *rapid.T, depth int) value.Value {
	list := func(n int) []value.Value {
		values := make([]value.Value, n)
		for i := range values {
			values[i] = drawValue(t, depth+1)
		}
		return values
	}
	n, size := rapid.Int64().Draw(t, "number"), rapid.IntRange(0, 3).Draw(t, "size")
	text := string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
	primitives := []value.Value{nil, n%2 == 0, n, math.Float32frombits(uint32(n)), math.Float64frombits(uint64(n)), math.NaN(), text,
		value.Binary(text), value.Decimal{Decimal: apd.New(n, -int32(size*9))}, value.Date(n), value.Timestamp{Time: time.Unix(n>>28, n%1e9).UTC()}}
	kinds := len(primitives)
	if depth < 3 {
		kinds += 3
	}
	switch kind := rapid.IntRange(0, kinds-1).Draw(t, "kind"); kind - len(primitives) {
	case 0:
		return value.Array(list(size))
	case 1:
		return value.Map{Keys: list(size), Values: list(size)}
	case 2:
		return value.Struct{Names: []string{"a", "b", "名"}[:size], Values: list(size)}
	default:
		return primitives[kind]
	}
}

// describe tells apart what value.Equal would not: an int64 from a float64, and 1.5 from 1.50.
func describe(v value.Value) string {
	var parts []string
	var members []value.Value
	switch v := v.(type) {
	case value.Array:
		members = v
	case value.Map:
		members = slices.Concat(v.Keys, v.Values)
	case value.Struct:
		parts, members = slices.Clone(v.Names), v.Values
	default:
		parts = []string{value.Text(v)}
	}
	for _, member := range members {
		parts = append(parts, describe(member))
	}
	return fmt.Sprintf("%T%q", v, parts)
}

func TestEveryValueReadsBackAsItWasSaved(t *testing.T) {
	s := newStore(t)
	rapid.Check(t, func(t *rapid.T) {
		rows := make([]value.Row, rapid.IntRange(0, 6).Draw(t, "rows"))
		for i := range rows {
			for range rapid.IntRange(0, 4).Draw(t, "width") {
				rows[i] = append(rows[i], drawValue(t, 0))
			}
		}
		saved, err := s.Save("t", nil, rows)
		if err != nil || saved.Len() != len(rows) {
			t.Fatalf("saving %d rows: %v", len(rows), err)
		}
		if err := table.Each(saved, func(i int, row value.Row) error {
			if got, want := describe(value.Array(row)), describe(value.Array(rows[i])); got != want {
				return fmt.Errorf("row %d is %s, want %s", i, got, want)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	})
}

func numbered(n int) []value.Row {
	rows := make([]value.Row, n)
	for i := range rows {
		rows[i] = value.Row{int64(i), fmt.Sprint("key", i%1000), float64(i) / 4}
	}
	return rows
}

func TestRangesCrossPagesAndOutliveTheCache(t *testing.T) {
	saved, err := newStore(t).Save("t", nil, numbered((cachedPages + 2) * table.PageRows))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range [][2]int{{0, saved.Len()}, {table.PageRows - 1, table.PageRows + 1}, {5, 5}, {saved.Len() - 1, saved.Len()}} {
		rows, err := saved.Read(r[0], r[1])
		if err != nil || len(rows) != r[1]-r[0] {
			t.Fatalf("rows %v: got %d, %v", r, len(rows), err)
		}
		for i, row := range rows {
			if row[0] != int64(r[0]+i) {
				t.Fatalf("row %d is %v", r[0]+i, row)
			}
		}
	}
}

func TestAPageGoesWhenItsRowsDo(t *testing.T) {
	s := newStore(t)
	kept, _ := s.Save("t", nil, numbered(1))
	_, _ = s.Save("t", nil, numbered(3 * table.PageRows))
	pages := 0
	for range 500 {
		runtime.GC()
		if err := s.use(func(db *sql.DB) error { return db.QueryRow("SELECT count(*) FROM pages").Scan(&pages) }); err != nil {
			t.Fatal(err)
		}
		if pages == 1 {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if _, err := kept.Read(0, 1); pages != 1 || err != nil {
		t.Fatalf("%d pages are left, want 1; reading it: %v", pages, err)
	}
}

func TestRefusals(t *testing.T) {
	s := newStore(t)
	if _, err := s.Save("t", nil, []value.Row{{value.Opaque("a stream")}}); err == nil {
		t.Error("saved what is no Hive value")
	}
	_ = s.Close()
	if _, err := s.Save("t", nil, numbered(1)); err == nil || !strings.Contains(err.Error(), "closed") {
		t.Errorf("saving to a closed store: %v", err)
	}
}

// BenchmarkPagesAgainstSQLRows saves and scans the same rows both ways, and reports how many times faster pages are.
func BenchmarkPagesAgainstSQLRows(b *testing.B) {
	rows := numbered(100_000)
	timed := func(work func(*Store) error) time.Duration {
		s, start := newStore(b), time.Now()
		if err := work(s); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	var pages, plain time.Duration
	for b.Loop() {
		pages += timed(func(s *Store) error {
			saved, err := s.Save("t", nil, rows)
			if err != nil {
				return err
			}
			return table.Each(saved, func(int, value.Row) error { return nil })
		})
		plain += timed(func(s *Store) error { return s.use(func(db *sql.DB) error { return asSQLRows(db, rows) }) })
	}
	b.ReportMetric(float64(plain)/float64(pages), "times-faster")
}

// asSQLRows is the plain way at its best: one transaction, and 50 rows to a prepared statement.
func asSQLRows(db *sql.DB, rows []value.Row) error {
	const batch = 50
	if _, err := db.Exec("CREATE TABLE t (a, b, c); BEGIN"); err != nil {
		return err
	}
	insert, err := db.Prepare("INSERT INTO t VALUES (?,?,?)" + strings.Repeat(",(?,?,?)", batch-1))
	if err != nil {
		return err
	}
	for some := range slices.Chunk(rows, batch) {
		if _, err := insert.Exec(slices.Concat(some...)...); err != nil {
			return err
		}
	}
	scan, err := db.Query("COMMIT; SELECT * FROM t")
	for err == nil && scan.Next() {
		row := make(value.Row, 3)
		err = scan.Scan(&row[0], &row[1], &row[2])
	}
	return err
}
