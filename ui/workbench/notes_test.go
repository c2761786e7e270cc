package workbench_test

import (
	"os"
	"strings"
	"testing"

	"udaflab/ui/workbench/kit/drive"
)

func pin(d *drive.Driver, said string) {
	d.Press("a", "ctrl+u")
	d.Type(said)
	d.Press("enter")
}

func fileHolds(t *testing.T, path string, wanted ...string) {
	t.Helper()
	content, err := os.ReadFile(path)
	rest := string(content)
	for _, each := range wanted {
		var found bool
		if _, rest, found = strings.Cut(rest, each); !found {
			t.Fatalf("%s lacks %q, in its turn (%v):\n%s", path, each, err, content)
		}
	}
}

func TestNotesArePinnedChangedAndRemoved(t *testing.T) {
	path := write(t, "s.yaml", "# mine\nquery: SELECT city, sum(fare) FROM trips GROUP BY city # kept\n")
	d := open(t, 80, 24, path)
	d.Until("right", `the key "Oslo" from map-1`)
	pin(d, "late: #2")
	d.See("Note", "late: #2", "Saved to s.yaml")
	d.Press("g", "]", "tab", "tab")
	pin(d, "early")
	d.See("Plan · ◀ look here", "early")
	fileHolds(t, path, "# mine", "# kept", "pane: plan", "early", "at: {method: merge, task: reduce-0, key: Oslo, nth: 2}", `"late: #2"`)

	d.Press("esc", ")")
	pin(d, "later")
	d.See("later", `the key "Oslo" from map-1`)
	d.Press("(")
	pin(d, "")
	d.Press("g", ")")
	d.See("later")
	pin(d, "")
	d.Press("g", ")")
	d.See("This run has no next note")
	fileHolds(t, path, "# mine", "# kept")
}

func TestANoteOnABundledScenarioMakesACopy(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("average.yaml", []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	d := open(t, 80, 24, "average")
	d.Press("G")
	pin(d, "the end")
	d.See("average-2.yaml")
	d.Press("ctrl+u")
	d.Type("average.yaml")
	d.Press("enter")
	d.See("never overwritten")
	d.Press("ctrl+u")
	d.Type("talk.yaml")
	d.Press("enter")
	d.See("the end", "Oslo 12.5")
	fileHolds(t, "average.yaml", "precious")
	fileHolds(t, "my_avg.star", "def merge")
	fileHolds(t, "talk.yaml", "at: {method: terminate, key: Oslo}", "say: the end")
}

func TestANoteOnAChangedRunSavesItAsACase(t *testing.T) {
	path := write(t, "s.yaml", "query: SELECT sum(fare) FROM trips\n")
	d := open(t, 80, 24, path)
	ask(d, "SELECT max(fare) FROM trips")
	pin(d, "about max")
	d.See("about max")
	fileHolds(t, path, "sum(fare)", "name: annotated", "max(fare)", "case: annotated", "about max")
}

func TestHiveAndPigLineUpOnOneScreen(t *testing.T) {
	d := open(t, 80, 24, "pig-average")
	for range 2 {
		d.See("Hive │ Pig", "iterate(8.0) ⇒ {2, 18.0} │ initial({(8.0)}) → (8.0,1)",
			"terminatePartial → {3, 30.0} │ intermed(3 tuples) → (30.0,3)", "terminate → 12.5 │ final(2 tuples) → 12.5")
		d.Press("V")
	}
}

func TestHomeFitsAndUnfolds(t *testing.T) {
	d := open(t, 80, 24, "")
	d.See("▶ Take the course", "Average fare by city", "+ Pig", "+ Java")
	d.Until("down", "▶ + Pig")
	d.Press("enter", "down", "enter")
	d.See("Initial, Intermed and Final", "step 1/")
}
