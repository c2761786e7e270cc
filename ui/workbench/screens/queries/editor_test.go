package queries_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/golden"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/ui/workbench/kit/drive"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/queries"
	"udaflab/ui/workbench/screens/stepper"
)

// editing opens a sample, and its query in the editor.
func editing(t *testing.T, name string) *drive.Driver {
	t.Helper()
	d := drive.New(t, 80, 24, func(app *screen.App, l *lab.Lab) { stepper.Open(app, l, specOf(t, name)) })
	d.Press(":")
	return d
}

func specOf(t *testing.T, name string) lab.Spec {
	t.Helper()
	s, err := datasets.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return lab.Spec{Scenario: s}
}

func run(d *drive.Driver, statements string) {
	d.Press("ctrl+u")
	d.Paste(statements)
	d.Press("enter")
}

func TestAnErrorIsMarkedAtItsPlace(t *testing.T) {
	d := editing(t, "average")
	run(d, "SELECT city, -- 城市\r\n\tmax(faer)\r\nFROM trips GROUP BY city")
	d.See("did you mean fare?")
	golden.RequireEqual(t, d.Screen())
	d.Press("alt+d")
	d.Miss("^^^^")
	d.Type("fa")
	d.Press("tab", "enter", "G")
	d.See("Oslo 20.0")
}

func TestTabGoesThroughTheSuggestions(t *testing.T) {
	d := editing(t, "average")
	d.Press("ctrl+u")
	d.Type("SELECT c")
	d.See("city column string in trips")
	d.Type("ollect")
	d.Press("tab")
	first := d.Screen()
	d.See("SELECT collect_")
	d.Press("tab")
	if d.Screen() == first {
		t.Error("a second tab changed nothing")
	}
	d.Press("shift+tab")
	if d.Screen() != first {
		t.Errorf("shift+tab did not go back:\n%s", d.Screen())
	}
	d.Type("zzz")
	d.Press("tab")
	d.See("Nothing completes this")
}

func TestTheTextDecidesTheLanguage(t *testing.T) {
	d := editing(t, "pig-algebraic")
	d.See("Query · Pig Latin", "1 days = LOAD", "2 stations = GROUP")
	run(d, "SELECT sum(fare) FROM trips")
	d.Press("G")
	d.See("→ 76.0")
	d.Press(":")
	run(d, "t = LOAD 'trips';\ng = GROUP t ALL;\nm = FOREACH g GENERATE MAX(t.fair);\nDUMP m;")
	d.See("Query · Pig Latin", "^^^", "fare?")
	run(d, "t = LOAD 'trips';\ng = GROUP t ALL;\nm = FOREACH g GENERATE MAX(t.fare);\nDUMP m;")
	d.Press("G")
	d.See("Result · 1 row", "│ 20.0")
}

func TestHistoryOutlastsTheStepperAndKeepsTheDraft(t *testing.T) {
	d := editing(t, "average")
	run(d, "SELECT min(fare)\nFROM trips")
	d.Press(":")
	run(d, "SELECT max(fare) FROM trips")

	stepper.Open(d.App, d.Lab, specOf(t, "average"))
	d.Press("g", ":")
	d.Type(" LIMIT 1")
	d.Press("up", "up")
	d.See("1 SELECT max(fare)")
	d.Press("up")
	d.See("2 FROM trips", "history 1/3")
	d.Press("up")
	d.See("There is no older query")
	d.Press("down", "down", "down")
	d.See("GROUP BY city LIMIT 1")

	d.Press("esc", ":")
	d.See("LIMIT 1", "the draft that you left")
	d.Press("ctrl+r", "down", "enter", "enter", "G")
	d.See("→ 4.5")
}

func TestAHugePasteIsRefused(t *testing.T) {
	d := editing(t, "average")
	d.Paste(strings.Repeat("x", queries.MaxBytes))
	d.See("at most 200 kB", "GROUP BY city")
	d.Miss("xxx")
}

// The driver fails the test if a screen overflows the terminal.
func TestRandomKeysAtAnySize(t *testing.T) {
	keys := strings.Fields("left right up down pgup home end backspace delete ctrl+j ctrl+w ctrl+k ctrl+_ ctrl+y " +
		"ctrl+p tab tab shift+tab enter c f t . ( ' ` 城 - = ; $ {")
	keys = append(keys, " ")
	random := rand.New(rand.NewPCG(5, 6))
	for _, name := range []string{"average", "pig-algebraic"} {
		d := editing(t, name)
		for range 500 {
			if _, open := d.App.Top().(*queries.Editor); !open {
				d.Press(":")
			}
			d.Resize(1+random.IntN(130), 1+random.IntN(30))
			d.Press(keys[random.IntN(len(keys))])
			if random.IntN(8) == 0 {
				d.Mouse(tea.MouseButtonLeft, random.IntN(80), random.IntN(24))
			}
			d.Painted()
		}
	}
}
