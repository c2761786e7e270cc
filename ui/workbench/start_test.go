package workbench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/sim/source"
	"udaflab/ui/workbench"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/drive"
	"udaflab/ui/workbench/screens/stepper"
)

// open starts the workbench on a bundled scenario or a file, or at home if name is empty.
func open(t testing.TB, width, height int, name string) *drive.Driver {
	t.Helper()
	var start workbench.Start
	if name != "" {
		scenario, err := datasets.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		start.Spec = &lab.Spec{Scenario: scenario}
	}
	return drive.New(t, width, height, start.Screens)
}

// write saves files, given as names and contents, in a new folder, and returns the path of the first.
func write(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

// counted writes a scenario whose table t(k, v) has v from 0, and k as v modulo keys.
func counted(t testing.TB, rows, keys int, query string) string {
	var csv strings.Builder
	csv.WriteString("k,v\n")
	for v := range rows {
		fmt.Fprintf(&csv, "%d,%d\n", v%keys, v)
	}
	return write(t, "s.yaml", "tables: {t: {file: t.csv}}\nquery: "+query+"\n", "t.csv", csv.String())
}

// scripted writes a scenario that counts three rows with a function whose iterate has the given body.
func scripted(t testing.TB, iterate string) string {
	return write(t, "s.yaml", `
functions: {f: f.star}
tables: {t: {columns: v int, rows: [[1], [2], [3]]}}
query: SELECT f(v) FROM t`, "f.star", `def iterate(self, buf, args):
    `+iterate+`
    buf["n"] += 1
def init(self, mode, params): return "int"
def getNewAggregationBuffer(self): return {"n": 0}
def reset(self, buf): buf["n"] = 0
def terminatePartial(self, buf): return buf["n"]
def merge(self, buf, partial): buf["n"] += partial
def terminate(self, buf): return buf["n"]
`)
}

// ask runs other statements in place of the scenario's.
func ask(d *drive.Driver, statements string) {
	spec := stepperOf(d).Cursor.Spec()
	spec.Query = &source.File{Name: "query", Text: statements}
	stepperOf(d).Cursor.Load(cursor.Request{Spec: spec})
	d.Send(nil)
}

func stepperOf(d *drive.Driver) *stepper.Stepper { return d.App.Top().(*stepper.Stepper) }
