package check_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"udaflab/datasets/scenariofile"
	"udaflab/sim/check"
	"udaflab/sim/lab"
	"udaflab/sim/lab/labtest"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

var budget = flag.Int("budget", 280, "executions for each check; the tests are quick with fewer than its own default")

// happyRows is ten rows with nothing odd in them.
const happyRows = `
tables:
  t:
    columns: k string, i int, d double, s string, money decimal(8,2), day string, pairs string, v array<double>
    rows:
      - [a, 3, 1.1, pear, 1.25, 2024-01-31, x=1;y=2, [1, 2]]
      - [a, 8, 20.35, fig, 9.99, 2024-02-29, x=3, [0.1, 5]]
      - [a, 5, 0.7, lime, 100, 2024-03-10, z=4;x=5, [3, 3]]
      - [a, 8, 1000.1, plum, 3.33, 2023-12-25, y=6, [7, 0.5]]
      - [b, 2, 7.3, kiwi, 0.5, 2024-06-01, x=7, [2, 9]]
      - [b, 13, 0.1, fig, 12, 2024-07-04, w=8, [4, 4.5]]
      - [b, 7, 3.25, date, 7.75, 2024-08-15, x=9, [6, 1]]
      - [c, 1, 12.9, yam, 2.2, 2024-09-30, y=0, [8, 2]]
      - [c, 21, 5.55, nut, 41.07, 2024-10-10, q=2, [9, 9]]
      - [c, 4, 0.3, pea, 6, 2024-11-11, x=2, [5, 0.2]]
`

func parse(t testing.TB, yaml string) *scenario.Scenario {
	t.Helper()
	s, err := scenariofile.Parse(&source.File{Name: "test.yaml", Text: yaml})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func specOf(t testing.TB, query string) lab.Spec {
	return lab.Spec{Scenario: parse(t, happyRows), Query: queryFile(query)}
}

func queryFile(query string) *source.File { return &source.File{Name: "query", Text: query} }

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// shared serves every test, since each new JVM takes seconds to warm up.
var shared = labtest.New()

func TestMain(m *testing.M) {
	defer shared.Close()
	m.Run()
}

func checkSpec(t testing.TB, l *lab.Lab, spec lab.Spec) *lab.Checked {
	t.Helper()
	checked, err := l.Check(t.Context(), spec, lab.CheckOptions{Budget: *budget, Time: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	return checked
}

func errorsOf(checked *lab.Checked) []check.Finding {
	return slices.DeleteFunc(slices.Clone(checked.Findings), func(f check.Finding) bool { return f.Severity != check.Error })
}

func describe(f check.Finding) string {
	return string(f.Kind) + ": " + f.Message + "; on " + f.Bad.Input() + " by " + f.Bad.How()
}

func wantNoError(t testing.TB, checked *lab.Checked) {
	t.Helper()
	for _, f := range errorsOf(checked) {
		t.Errorf("a sound function got the error %s", describe(f))
	}
}

// wantOneError also holds the finding to its promises.
func wantOneError(t testing.TB, l *lab.Lab, checked *lab.Checked, kind check.Kind) {
	t.Helper()
	found := errorsOf(checked)
	if len(found) != 1 || found[0].Kind != kind || len(found[0].Bad.Rows()) > 4 {
		t.Errorf("want one error of kind %s in at most 4 rows, but got %d", kind, len(found))
		for _, f := range checked.Findings {
			t.Log(f.Severity, describe(f))
		}
		return
	}
	wantReproducible(t, l, checked, found[0])
}

// wantReproducible runs a finding's scenarios: the bad one fails, and has the call at its step, and the good one passes.
func wantReproducible(t testing.TB, l *lab.Lab, checked *lab.Checked, f check.Finding) {
	t.Helper()
	spec := checked.Spec(f)
	bad := l.Test(t.Context(), spec)
	if run, err := bad.Run.Subject(); err != nil || bad.Passed {
		t.Errorf("the case of %s does not fail as it should: %v", describe(f), err)
	} else if run.Len() < f.Call.Step || run.Step(f.Call.Step).Method != f.Call.Method || run.Step(f.Call.Step).Task.Name != f.Call.Task {
		t.Errorf("step %d of the case of %s is not %s in %s", f.Call.Step, describe(f), f.Call.Method, f.Call.Task)
	}
	if spec.Case = lab.GoodCase; f.Good != nil {
		if good := l.Test(t.Context(), spec); !good.Passed {
			t.Errorf("the good case of %s fails: %s: %v", describe(f), good.Problem, good.Run.Err)
		}
	}
}

func describeAll(checked *lab.Checked) (all []string) {
	for _, f := range checked.Findings {
		all = append(all, f.Severity.String()+" "+describe(f))
	}
	return all
}

// scriptSpec runs a query on happy rows, in which f is a script.
func scriptSpec(t testing.TB, script, query string) lab.Spec {
	spec := specOf(t, query)
	spec.Functions = []scenario.Function{{Name: "f", Where: write(t, filepath.Join(t.TempDir(), "f.star"), script)}}
	return spec
}

// queryOf calls f on happy rows. Arguments that end with the call's bracket are a UDTF's.
func queryOf(args string) string {
	if strings.Count(args, ")") > strings.Count(args, "(") {
		return fmt.Sprintf("SELECT f(%s FROM t", args)
	}
	return fmt.Sprintf("SELECT k, f(%s) FROM t GROUP BY k", args)
}
