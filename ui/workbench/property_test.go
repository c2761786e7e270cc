package workbench_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"udaflab/datasets"
	"udaflab/sim/scenario"
)

func TestAStepLooksTheSameHoweverItWasReached(t *testing.T) {
	moves := strings.Fields("left left right right right { } [ ] g G")
	for name, scenario := range map[string]string{
		"buffers": "average", "statics": "static-path", "forwards": "app-events", "stages": "create-date-sql",
		"replays": counted(t, 7000, 40, "SELECT k, collect_list(v) FROM t GROUP BY k"),
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			wanderer := open(t, 160, 45, scenario)
			c := stepperOf(wanderer).Cursor
			for range 4 {
				c.Seek(1 + random.IntN(c.Len()))
				wanderer.Mouse(tea.MouseButtonWheelDown, random.IntN(160), random.IntN(45))
				for range 12 {
					wanderer.Press(moves[random.IntN(len(moves)-4*random.IntN(2))])
				}
				wanderer.Press("right", "left")

				direct := open(t, 160, 45, scenario)
				stepperOf(direct).Cursor.Seek(c.Step())
				direct.Send(nil)
				if wanderer.Painted() != direct.Painted() {
					t.Fatalf("after wandering:\n%s\nstraight there:\n%s", wanderer.Screen(), direct.Screen())
				}
			}
		})
	}
}

// The driver fails the test if a screen overflows the terminal.
func TestEveryScenarioFitsFromItsFirstStepToItsLast(t *testing.T) {
	scenarios, err := datasets.Bundled()
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range scenarios {
		if slices.ContainsFunc(scenario.Functions, isJava) {
			continue
		}
		d := open(t, 80, 24, scenario.Name)
		for c := stepperOf(d).Cursor; c.Step() < c.Len(); d.Press("right") {
			d.Painted()
		}
		d.Miss("This does not run")
	}
}

func isJava(f scenario.Function) bool { return !strings.HasSuffix(f.Where, ".star") }

// BenchmarkStep shows what a step and its frame cost, in a short run and deep in a long one.
func BenchmarkStep(b *testing.B) {
	for name, scenario := range map[string]func() string{
		"thirty calls":    func() string { return counted(b, 20, 2, "SELECT k, avg(v) FROM t GROUP BY k") },
		"a million calls": func() string { return counted(b, 1_000_000, 1000, "SELECT k, avg(v) FROM t GROUP BY k") },
	} {
		b.Run(name, func(b *testing.B) {
			d := open(b, 160, 45, scenario())
			c := stepperOf(d).Cursor
			c.Seek(c.Len() / 2)
			d.Send(nil)
			for i := 0; b.Loop(); i++ {
				d.Press([]string{"right", "left"}[i%2])
			}
		})
	}
}
