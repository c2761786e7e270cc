package workbench_test

import (
	"os"
	"strings"
	"testing"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/ui/workbench"
	"udaflab/ui/workbench/kit/drive"
)

// The answer lists the rows in the order in which they were merged.
const listing = `def init(self, mode, params):
    return "string"

def getNewAggregationBuffer(self):
    return {"seen": ""}

def reset(self, buf):
    buf["seen"] = ""

def iterate(self, buf, args):
    buf["seen"] += "%s%d" % (args[1], args[0])

def terminatePartial(self, buf):
    return buf["seen"]

def merge(self, buf, partial):
    buf["seen"] += "[" + partial + "]"

def terminate(self, buf):
    return buf["seen"]
`

func TestAGroupOfARunFileBecomesACase(t *testing.T) {
	path := write(t, "s.yaml", `
functions: {f: f.star}
query: |
  CREATE TABLE t (k string, v int);
  INSERT INTO t VALUES ('a', 1), ('b', 2), ('b', 3); INSERT INTO t VALUES ('b', 4), ('a', 5);
  SELECT k, f(v, '+') FROM t GROUP BY k`, "f.star", listing)
	t.Chdir(t.TempDir())
	d := open(t, 140, 40, path)
	d.Press("s")
	d.See("Only a run file's groups")
	d.Press("x", "ctrl+u")
	d.Type("run.db")
	d.Press("enter")

	file, err := datasets.OpenAny("run.db")
	if err != nil {
		t.Fatal(err)
	}
	d = drive.New(t, 140, 40, workbench.Start{Spec: &lab.Spec{Scenario: file}}.Screens)
	d.Press("s")
	d.See("step 1 is for no group")
	d.Press("G", "s", "enter")
	d.See("Saved to run.yaml")
	d.Press("G")
	d.See("[+2+3][+4]")
	saved, err := os.ReadFile("run.yaml")
	if err != nil || !strings.Contains(string(saved), "f(arg1, '+')") || strings.Contains(string(saved), "5") {
		t.Errorf("%v\n%s", err, saved)
	}
	if copied, _ := os.ReadFile("f.star"); string(copied) != listing {
		t.Errorf("the function's copy is %q", copied)
	}
}
