package workbench_test

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// The figures in these tests are worked out from the rows of the scenario average.
func TestANewcomerWatchesEachMethodAtWork(t *testing.T) {
	d := open(t, 80, 24, "")
	d.See("▶ Take the course")
	d.Press("down")
	d.See("▶ Average fare by city", "Watch a UDAF's whole life")
	d.Press("enter")
	d.See("step 1/35", "While compiling", "iterate row → buffer")

	d.Until("right", "iterate(b1, 8.0)")
	d.See("count 1 → 2", "sum 10.0 → 18.0", "▶ 3 3 Oslo 8.0", "The 3rd row of map-0 belongs", "┃ def iterate")
	d.Until("right", "terminatePartial(b1) → {count 3, sum 30.0}")
	d.See(`▶ "Oslo" {count 3, sum 30.0}`, "1 partial to reduce")
	d.Until("right", "iterate(b4, NULL)")
	d.See("unchanged")
	d.Until("right", "merge(b6, {count 1, sum 20.0})")
	d.See("count 3 → 4", "sum 30.0 → 50.0", "from map-1")
	d.Press("right")
	d.See("terminate(b6) → 12.5", "Kyoto 15.0", "Lima 5.5", "▶ Oslo 12.5", "step 35/35")

	d.Press("right")
	d.See("This is the last step.")
	d.Press("esc")
	d.See("Step through a run")
	if d.Press("q"); !d.Quit {
		t.Error("q did not quit")
	}
}

func TestEveryMoveHasItsReverse(t *testing.T) {
	for _, c := range []struct {
		back, forward string
		stops         []int
	}{
		{"[", "]", []int{1, 3, 12, 23, 35}},
		{"{", "}", []int{1, 3, 4, 6, 8, 11, 12, 13, 15, 17, 19, 20, 21, 22, 23, 25, 28, 32, 35}},
		{"g", "G", []int{1, 35}},
	} {
		d := open(t, 80, 24, "average")
		visit := func(key string, want int) {
			if d.Press(key); stepperOf(d).Cursor.Step() != want {
				t.Fatalf("%s went to step %d, want %d", key, stepperOf(d).Cursor.Step(), want)
			}
		}
		for _, stop := range c.stops[1:] {
			visit(c.forward, stop)
		}
		for i := len(c.stops) - 2; i >= 0; i-- {
			visit(c.back, c.stops[i])
		}
	}
}

func TestPlaying(t *testing.T) {
	d := open(t, 80, 24, "average")
	d.Press(" ")
	d.Wait(3 * time.Second)
	d.See("▶ 1 steps/s", "step 5/35")
	d.Press("+", "+")
	d.Wait(time.Second)
	d.See("step 9/35")
	d.Press("left")
	d.Wait(time.Minute)
	d.See("step 8/35")
	d.Press(" ")
	d.Wait(time.Minute)
	d.See("step 35/35")
	d.Miss("steps/s")
}

func TestAUDTFShowsEachProcessAndItsForwards(t *testing.T) {
	d := open(t, 160, 45, "app-events")
	d.Until("right", "[process]")
	d.See("forwards 2 rows")
	d.Press("right", "right")
	d.See(`forward("view", '{"en":"view","id":7}')`, `start {"en":"start"}`, "2 rows so far")
	d.Until("right", "Nothing is forwarded for this row.")
}

func TestStaticsOutputAndChineseText(t *testing.T) {
	d := open(t, 160, 45, "static-path")
	d.Until("right", "[iterate]")
	d.See("static CONF", `"" → "/user/alice`)

	d = open(t, 80, 24, "vehicle-count")
	d.Press("]")
	d.See("prints init in mode PARTIAL1", "北京 汽油")
}

func TestTheMethodsAreListedInTheOrderOfTheirCalls(t *testing.T) {
	d := open(t, 80, 24, "four-modes")
	d.Until("right", "reset › [merge] › terminatePartial")
}

func TestFocusZoomAndMouse(t *testing.T) {
	d := open(t, 160, 45, "average")
	d.Click("reduce-0")
	d.See("step 23/35")
	d.Click("20 terminatePartial")
	d.See("step 20/35")

	d.Press("tab", "up", "enter")
	d.See("step 3/35")
	d.Press("z")
	d.Miss("Source")
	d.Press("esc", "esc", "down")
	d.See("Source", "step 4/35")

	d.See("1 init PARTIAL1")
	d.Mouse(tea.MouseButtonWheelDown, 10, 40)
	d.Miss("1 init PARTIAL1")
	d.See("step 4/35")
}

func TestEveryPaneCanBeReachedOnASmallScreen(t *testing.T) {
	d := open(t, 40, 14, "average")
	d.Press("G")
	for _, title := range []string{"Buffers ·", "Input ·", "Shuffle ─", "Result ·", "Plan ─", "Source ·", "Calls ─"} {
		d.Until("tab", title)
	}
}

func TestAHugeBufferShowsItsSizeAndOpensInFull(t *testing.T) {
	d := open(t, 120, 40, counted(t, 5000, 1, "SELECT collect_list(v) FROM t"))
	d.Press("]", "]", "left")
	d.Until("left", "iterate(b1, 4999)")
	d.See("4,999 → 5,000 items", "+ 4999")
	d.Press("enter", "pgdown", "pgdown", "pgdown", "pgdown")
	d.See("[150] 150")
	if d.Press("y"); strings.Count(d.Clipboard, ",") != 4999 || !strings.Contains(d.Clipboard, ",2499,2500,") {
		t.Errorf("the clipboard lacks part of the buffer: %.60s…", d.Clipboard)
	}
}

func TestHelpFitsWhereTheUserIs(t *testing.T) {
	d := open(t, 160, 45, "average")
	d.Press("?")
	d.See("forward one call", "compare two plans")
	d.Miss("leave the pane")
	d.Press("esc", "tab", "?")
	d.See("leave the pane")
	d.Press("esc", "t", "?")
	d.See("a column to the right")
	d.Miss("forward one call")
}

func TestEscAndAKeyThatArriveTogetherAreTwoKeys(t *testing.T) {
	d := open(t, 80, 24, "average")
	d.Press("enter", "alt+t")
	d.See("trips · 8 rows")
}

func TestBrowsingTables(t *testing.T) {
	d := open(t, 80, 24, "average")
	d.Press("t")
	d.See("trips · 8 rows, 3 columns, 2 splits", "int string double", "split 1 5 5 Oslo 20.0")
	if d.Press("G", "enter", "right", "y"); d.Clipboard != "Lima" {
		t.Errorf("copied %q, want the last row's city", d.Clipboard)
	}
}
