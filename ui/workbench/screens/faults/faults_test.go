package faults_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/golden"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/sim/source"
	"udaflab/ui/workbench/kit/drive"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/stepper"
)

// open steps through a bundled scenario, or through a query on its tables.
func open(t *testing.T, width, height int, name, query string) *drive.Driver {
	t.Helper()
	s, err := datasets.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	spec := lab.Spec{Scenario: s}
	if query != "" {
		spec.Query = &source.File{Name: "query", Text: query}
	}
	return drive.New(t, width, height, func(app *screen.App, l *lab.Lab) { stepper.Open(app, l, spec) })
}

// Run with -update to accept new screens.
func TestReport(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) {
			d := open(t, size[0], size[1], "fault-split", "")
			d.Press("c")
			d.See("1 error", "error[split] mean_temp depends on how the rows are split", "cause merge does not", "advice Carry enough")
			golden.RequireEqual(t, d.Screen())
		})
	}
}

func TestAFindingOpensOnItsCallBesideTheGoodRun(t *testing.T) {
	for _, width := range []int{80, 120, 200} {
		d := open(t, width, 24, "fault-reset", "")
		d.Press("c", "enter")
		d.See("shows here", "reset(", "Good run", "terminate → false")
		d.Press("l")
		d.Miss("shows here")
		d.Press(">")
		d.See("Bad run", "COMPLETE")
		d.Press("!")
		d.See("shows here", "Good run")
		d.Press("esc")
		d.See("Findings")
	}
}

func TestEscStopsACheck(t *testing.T) {
	d := open(t, 80, 24, "fault-split", "")
	release := d.Hold()
	d.Press("c")
	d.Wait(time.Second)
	d.See("checking", "esc stop")
	d.Press("esc")
	release()
	d.See("Stopped.")
	d.Miss("Findings")
}

func TestASoundFunctionShowsWhatWasTried(t *testing.T) {
	d := open(t, 80, 24, "fault-split", "SELECT mean_temp_mended(temp) FROM readings")
	d.Press("c")
	d.See("no faults found", "mean_temp_mended(int), from 4 different rows", "all 20 row orders") // 4 rows alone, and 16 pairs
	d.Press("enter")
	d.See("Nothing was found.")
}

func TestAQueryWithNoFunctionSaysSo(t *testing.T) {
	d := open(t, 80, 24, "fault-split", "SELECT city FROM readings")
	d.Press("c")
	d.See("calls no UDAF")
}

func TestASavedFindingIsAFailingCase(t *testing.T) {
	t.Chdir(t.TempDir())
	d := open(t, 80, 24, "fault-split", "")
	d.Press("c", "s", "x", "enter")
	d.See("ends with .yaml")
	d.Press("backspace", "enter")
	d.See("Saved 1 failing case")
	saved, err := datasets.Open("faults.yaml")
	if err != nil || len(saved.Cases) != 1 {
		t.Fatalf("want one saved case: %v", err)
	}
	if v := d.Lab.Test(t.Context(), lab.Spec{Scenario: saved}); !strings.Contains(v.Problem, "but should be") {
		t.Errorf("the case should fail on its answer, but: %q, %v", v.Problem, v.Run.Err)
	}

	const broken = "cases: [\n"
	if err := os.WriteFile("faults.yaml", []byte(broken), 0o600); err != nil {
		t.Fatal(err)
	}
	d.Press("ctrl+s", "enter")
	d.Miss("Saved")
	if kept, _ := os.ReadFile("faults.yaml"); string(kept) != broken {
		t.Errorf("a file that could not be read was replaced with %q", kept)
	}
}

func TestBothScreensSurviveAnySize(t *testing.T) {
	d := open(t, 80, 24, "fault-exception", "")
	for _, keys := range [][]string{{"c"}, {"j", " "}, {"esc", "esc"}} {
		d.Press(keys...)
		resizeAll(d)
	}
	d = open(t, 80, 24, "fault-mode", "")
	d.Press("c", "enter")
	resizeAll(d)
}

func resizeAll(d *drive.Driver) {
	for _, width := range []int{1, 20, 63, 116, 150} {
		for _, height := range []int{1, 6, 9, 24} {
			d.Resize(width, height)
			d.Painted()
		}
	}
}
