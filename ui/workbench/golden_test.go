package workbench_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"udaflab/ui/workbench/kit/screen"
)

// Run with -update to accept new screens. Each also has facts that a new golden file cannot change.
func TestScreens(t *testing.T) {
	for _, c := range []struct{ name, scenario, keys, fact string }{
		{"home", "", "", "terminatePartial"},
		{"iterate", "average", "] l l l l l", "sum 10.0 → 18.0"},
		{"partial", "average", "] ] h", `"Lima" {count 1, sum 6.5}`},
		{"result", "average", "G", "Oslo 12.5"},
		{"forward", "app-events", "] l l l l", `start {"en":"start"}`},
		{"failure", "static-path", "G", "File does not exist"},
		{"chinese", "vehicle-count", "] ] h", `"汽油" count 3`},
		{"plan", "average", "p j l", "scan ×2 → COMPLETE ×1"},
		{"compare", "average", "C", "the same on both sides"},
		{"tables", "average", "t", "8 rows"},
		{"values", "average", "G enter", "{count 4, sum 50.0}"},
	} {
		for _, size := range [][2]int{{80, 24}, {160, 45}} {
			t.Run(fmt.Sprintf("%s-%dx%d", c.name, size[0], size[1]), func(t *testing.T) {
				d := open(t, size[0], size[1], c.scenario)
				d.Press(strings.Fields(c.keys)...)
				d.See(c.fact)
				golden.RequireEqual(t, d.Screen())
			})
		}
	}
}

// Run with -update to rewrite the tables.
func TestTheManualListsEveryKey(t *testing.T) {
	const path, start, end = "../../docs/workbench.md", "<!-- keys -->\n", "<!-- end of keys -->\n"
	d := open(t, 80, 24, "average")
	s := stepperOf(d)
	var table strings.Builder
	for _, group := range screen.Groups(slices.Concat(s.Keys(), s.Deck.FocusedKeys(nil), d.App.Keys())) {
		fmt.Fprintf(&table, "\n| %s | |\n| --- | --- |\n", group[0].Group)
		for _, b := range group {
			fmt.Fprintf(&table, "| `%s` | %s |\n", strings.Join(b.Labels(), "` `"), b.Help)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), start)
	listed, after, _ := strings.Cut(rest, end)
	switch want := table.String() + "\n"; {
	case listed == want:
	case flag.Lookup("update").Value.String() != "true":
		t.Errorf("%s is out of date; run go test ./ui/workbench -update", path)
	default:
		if err := os.WriteFile(path, []byte(before+start+want+end+after), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
