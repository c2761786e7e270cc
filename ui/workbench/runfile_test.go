package workbench_test

import (
	"testing"

	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/ui/workbench"
	"udaflab/ui/workbench/kit/drive"
)

// exported saves a bundled scenario's run from the workbench, and opens that file.
func exported(t *testing.T, name string) *drive.Driver {
	t.Chdir(t.TempDir())
	d := open(t, 160, 45, name)
	for _, want := range []string{"Wrote run.db. The file holds", "cannot write run.db: file already exists"} {
		d.Press("x", "ctrl+u")
		d.Type("run.db")
		d.Press("enter")
		d.See(want)
	}
	return drive.New(t, 160, 45, workbench.Start{Spec: &lab.Spec{Scenario: scenario.OfRunFile("run.db")}}.Screens)
}

func TestARunFileStepsAndRunsNoCode(t *testing.T) {
	d := exported(t, "average")
	d.Until("right", "10.0 → 18.0")
	d.See("run file", "step 8/35", "def iterate")
	for _, key := range []string{"e", "E", "c", "i", "p", ":", "R"} {
		d.Press(key)
		d.See("This needs to run the function")
	}
	d.Press("/")
	d.Type("30.0")
	d.Press("enter")
	d.Await("step 9/35")
}

func TestThePickerOpensARunFile(t *testing.T) {
	exported(t, "average")
	d := open(t, 160, 45, "")
	d.Press("o", "G")
	d.See("Enter opens this run file")
	d.Press("enter")
	d.See("run file", "step 1/35")
}

func TestARowOfSQLLeadsToItsStep(t *testing.T) {
	for _, d := range []*drive.Driver{open(t, 160, 45, "average"), exported(t, "average")} {
		d.Press("S")
		d.See("trips (id, city, fare)", `["Oslo"]`)
		d.Press("ctrl+u")
		d.Type("SELECT quantity FROM calls")
		d.Press("enter")
		d.See("no such column: quantity")
		d.Press("ctrl+u")
		d.Type("SELECT city FROM trips")
		d.Press("enter", "enter")
		d.See("This row names no step")
		d.Press("tab", "ctrl+u")
		d.Type("SELECT step, buffer FROM calls WHERE task = 'map-0' AND buffer ->> 'sum' > 10")
		d.Press("enter", "down", "enter")
		d.See("step 9/35", "18.0 → 30.0")
		d.Press("S")
		d.See("SELECT step, buffer")
	}
}
