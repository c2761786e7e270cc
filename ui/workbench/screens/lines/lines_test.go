package lines_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/golden"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
	"udaflab/ui/workbench/kit/drive"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/stepper"
)

func start(t *testing.T, width, height int, spec lab.Spec) *drive.Driver {
	return drive.New(t, width, height, func(app *screen.App, l *lab.Lab) { stepper.Open(app, l, spec) })
}

func sample(t *testing.T, width, height int, name string) *drive.Driver {
	t.Helper()
	s, err := datasets.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return start(t, width, height, lab.Spec{Scenario: s})
}

func save(t *testing.T, path, evaluate string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(evaluate+"\ndef initialize(self, params): return \"int\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
}

// inside steps into a scalar function's call on the number 3.
func inside(t *testing.T, evaluate string) (d *drive.Driver, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "f.star")
	save(t, path, evaluate)
	d = start(t, 120, 30, lab.Spec{
		Scenario: &scenario.Scenario{}, Functions: []scenario.Function{{Name: "f", Where: path}},
		Query: &source.File{Name: "query", Text: "SELECT f(id) FROM trips WHERE id = 3"},
	})
	d.Until("right", "evaluate(3)")
	d.Press("i")
	return d, path
}

const squares = `def evaluate(self, args):
    total = 0
    for n in range(1, args[0]):
        total += square(n)
    return total
def square(n):
    print("squaring", n)
    return n * n`

func TestScreen(t *testing.T) {
	d := sample(t, 80, 24, "average")
	d.Until("right", "10.0 → 18.0")
	d.Press("i", "right", "right")
	d.See(`● buf["count"] 1 → 2`, `buf["sum"] 10.0`, "Line 19 is next")
	golden.RequireEqual(t, d.Screen())
}

func TestLinesGoBothWaysAndIntoInnerCalls(t *testing.T) {
	d, _ := inside(t, squares)
	d.See("evaluate has been called", "1 of 12")
	var screens []string
	for range 11 {
		screens = append(screens, d.Painted())
		d.Press("right")
	}
	d.See("evaluate returns 5")
	for i := 10; i >= 0; i-- {
		if d.Press("left"); d.Painted() != screens[i] {
			t.Fatalf("stop %d looks different on the way back:\n%s", i+1, d.Screen())
		}
	}
	d.Press("right")
	d.See("+ total 0")
	d.Press("right", "right", "right")
	d.See("Inside evaluate › square", "Line 7 printed", "squaring 1", "4 ▷")
	d.Miss("total 0 ")
	d.Press("down", "down", "down")
	d.See("Line 4 changed total", "● total 1 → 5", "squaring 2")
	d.Press("up")
	d.See("Line 4 is next", "● n 1 → 2")
}

func TestAClickGoesToALinesNextRunning(t *testing.T) {
	d, _ := inside(t, squares)
	d.Click("return n * n")
	d.Click("return n * n")
	d.See("squaring 2", "Line 8 is next")
	d.Click("def initialize")
	d.See("Line 9 does not run in this call")
}

func TestASaveKeepsTheLine(t *testing.T) {
	d, path := inside(t, squares)
	d.Press("down", "down", "down", "down")
	d.See("Line 4 is next", "total 1")
	save(t, path, strings.Replace(squares, "total = 0", "first = 70\n    total = first", 1))
	d.Await("total 71")
	d.See("Line 5 is next")
	save(t, path, "def evaluate(")
	d.Await("This does not run")
	d.See("total 71")
}

func TestAFailureEndsAtItsLineWithItsVariables(t *testing.T) {
	d, _ := inside(t, "def evaluate(self, args):\n    return inverse(args[0] - 3)\ndef inverse(n):\n    return 1 // n")
	d.Press("G")
	d.See("evaluate › inverse", "division by zero", "4 ✗", "n 0")
}

func TestALongCallSaysWhereItsLinesEnd(t *testing.T) {
	d, _ := inside(t, "def evaluate(self, args):\n    for i in range(5000):\n        pass")
	d.Press("G")
	d.See("only its first 2,000 lines")
}

func TestAForwardLeadsToTheLineThatMadeIt(t *testing.T) {
	d := sample(t, 160, 45, "app-events")
	d.Until("right", `forward("view"`)
	d.Press("i")
	d.See("▶ self.forward(", `name "view"`)
	d.Press("right")
	d.See("forwarded 1 row")
}

func TestCallToCallMovesTheStepper(t *testing.T) {
	d := sample(t, 120, 30, "average")
	d.Press("i", "[")
	d.See("no call of a script or of Java that way")
	d.Until("]", "Inside merge")
	d.Press("i")
	d.See("merge(b")
}

func TestOnlyAScriptHasLines(t *testing.T) {
	d := start(t, 100, 30, lab.Spec{Scenario: &scenario.Scenario{}, Query: &source.File{Text: "SELECT avg(fare) FROM trips"}})
	d.Press("i")
	d.See("avg is built in")
}

// The driver fails the test if a screen overflows the terminal.
func TestRandomKeysAtAnySize(t *testing.T) {
	keys := strings.Fields("left right right right up down g G [ ] ] ] pgup pgdown")
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"average", "app-events", "static-path", "pig-storage", "pig-accumulator"} {
		d := sample(t, 80, 24, name)
		d.Until("right", "i into")
		d.Press("i")
		for range 150 {
			d.Resize(1+random.IntN(130), 1+random.IntN(30))
			d.Press(keys[random.IntN(len(keys))])
			d.Mouse(tea.MouseButtonLeft, random.IntN(80), random.IntN(24))
			d.Painted()
		}
	}
}
