package picker_test

import (
	"database/sql"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/ui/workbench/kit/drive"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/stepper"
)

// pick opens the picker over a bundled scenario, in a new folder with some files, given as names and contents.
func pick(t *testing.T, files ...string) *drive.Driver {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := os.MkdirAll(filepath.Dir(files[i]), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := datasets.Open("average")
	if err != nil {
		t.Fatal(err)
	}
	d := drive.New(t, 100, 24, func(app *screen.App, l *lab.Lab) { stepper.Open(app, l, lab.Spec{Scenario: s}) })
	d.Press("o")
	return d
}

func set(d *drive.Driver, field, typed string) {
	d.Click(field)
	d.Press("enter", "ctrl+u")
	d.Type(typed)
	d.Press("enter")
}

// result returns the query on screen and its rows.
func result(t *testing.T, d *drive.Driver) string {
	t.Helper()
	s, ok := d.App.Top().(*stepper.Stepper)
	if !ok || s.Cursor.Problem() != nil {
		t.Fatalf("no query has run:\n%s", d.Screen())
	}
	at := s.Cursor.At()
	got := at.Run.Script.Text
	for _, row := range at.Trace.Rows {
		got += " " + at.Trace.ShowRow(row)
	}
	return got
}

func expect(t *testing.T, d *drive.Driver, want string) {
	t.Helper()
	if got := result(t, d); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAFileIsPreviewedAndQueried(t *testing.T) {
	here, _ := os.Getwd()
	d := pick(t, "2024 Sales.csv", "Report\nshop;unit price\n007;1,5\n007;2,5\n", "notes.md", "x", ".hidden.csv", "x")
	d.See("▶ 2024 Sales.csv", "string double", "007 1.5", "a line above the table is skipped")
	d.Miss(".hidden", "--no-header")
	d.Press("enter")
	form := d.Screen()
	d.Press("enter")
	expect(t, d, "SELECT shop, avg(`unit price`) FROM 2024_sales GROUP BY shop [\"007\", 2.0]")
	t.Chdir(here)
	golden.RequireEqual(t, form)
}

func TestEachFieldChangesTheReading(t *testing.T) {
	d := pick(t, "t.txt", "\xb1\xb1\xbe\xa9:1\n\xb1\xb1\xbe\xa9:-\n\xb1\xb1\xbe\xa9:4\n")
	d.Press("enter", "enter")
	d.See("not UTF-8", "cannot be read this way")
	d.Click("Encoding  ")
	d.Press("right")
	set(d, "Delimiter  ", ":")
	d.See("has a number or a date where the names")
	set(d, "Header  ", "no")
	d.See("_c1 string")
	set(d, "NULL text  ", "-")
	d.See("_c1 bigint")
	set(d, "· _c0", "int")
	d.See(`"北京" does not fit the type int`)
	set(d, "· _c0", "city strng")
	d.See(`found "strng"; did you mean`, "string?")
	d.Press("esc")
	set(d, "· _c0", "city string")
	d.Click("· _c1")
	d.Press("right", "right")
	d.See("北京 1.0", "北京 NULL")
	set(d, "Name  ", "my rows")
	d.See("letters, digits and _")
	d.Press("esc")
	set(d, "Name  ", "mine")
	d.Press("o")
	expect(t, d, `SELECT city, avg(_c1) FROM mine GROUP BY city ["北京", 2.5]`)
}

func TestAFileCanStandInForTheQuerysTable(t *testing.T) {
	d := pick(t, "out/part-0", "city,fare\nRome,1\n", "out/part-1", "city,fare\nRome,4\n", "out/_SUCCESS", "")
	d.Press("down", "o", "down", "right")
	d.See("2 rows, 2 columns, 2 files", "Run the query on it", "‹ trips ›")
	d.Press("o")
	expect(t, d, `SELECT city, my_avg(fare) FROM trips GROUP BY city ["Rome", 2.5]`)
	d.Press("T")
	d.See("5 passed")
}

func TestBrowsing(t *testing.T) {
	d := pick(t, "sub/a.jsonl", `{"n": 1}`, "sub/s.yaml", "query: SELECT 41 + 1", "sub/z.yaml", "quary: x")
	d.Press("down", "enter")
	d.See("▶ a.jsonl", "bigint")
	d.Press("backspace")
	d.See("▶ sub/")
	d.Press("/")
	d.Type("nowhere")
	d.Press("enter")
	d.See("no such path")
	d.Press("ctrl+u")
	d.Type("sub/z.yaml")
	d.Press("enter")
	d.See("did you mean query")
	d.Press("up", "enter")
	expect(t, d, "SELECT 41 + 1 [42]")
}

func TestATableOfADatabaseIsChosen(t *testing.T) {
	d := pick(t)
	db, err := sql.Open("sqlite", "shop.db")
	if err == nil {
		_, err = db.Exec("CREATE TABLE a (x int); CREATE TABLE b (y int); INSERT INTO b VALUES (1), (2)")
	}
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	d.Press("esc", "o", "enter", "down", "down", "right", "o")
	expect(t, d, "SELECT avg(y) FROM shop [1.5]")
}

func TestAColumnsNameNeverAltersTheSQLAroundIt(t *testing.T) {
	names := []string{
		"a`b", "`", "x` FROM t; DROP TABLE t; --", "a; b", "it's", `"`, "a -- b", "/* c",
		"${env:HOME}", "a.b", "select", "k int, j", "\x1b[2J", `a\`, "%s",
	}
	for _, name := range names {
		var file strings.Builder
		rows := [][]string{{name, name + "2", "k", "v"}, {"p", "1", "p", "1"}, {"p", "2", "p", "2"}}
		if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		d := pick(t, "t.csv", file.String())
		d.Press("enter", "G")
		set(d, "· v", "boolean")
		set(d, "· v", "varchar(9)")
		if strings.Contains(d.Painted(), "\x1b[2J") {
			t.Error("a name reached the terminal")
		}
		d.Press("o")
		got := result(t, d)
		if !strings.HasSuffix(got, `["p", 1.5]`) && !strings.HasSuffix(got, `count(*) FROM t GROUP BY k ["p", 2]`) {
			t.Errorf("with a column called %q: %s", name, got)
		}
	}
}

func TestTheScreensFitAnySize(t *testing.T) {
	d := pick(t, "t.csv", "Title\nk,v\na,1\nb,x\n")
	for range 2 {
		for _, size := range [][2]int{{1, 1}, {20, 6}, {40, 9}, {72, 7}, {200, 50}} {
			d.Resize(size[0], size[1])
			d.Press("G")
			d.Screen() // which fails if it overflows
		}
		d.Press("enter")
	}
}
