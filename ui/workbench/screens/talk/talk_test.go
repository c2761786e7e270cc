package talk_test

import (
	"strings"
	"testing"
	"time"

	"udaflab/datasets"
	"udaflab/datasets/course"
	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
	"udaflab/ui/lessons"
	"udaflab/ui/workbench"
	"udaflab/ui/workbench/kit/drive"
)

func give(t *testing.T, spec lab.Spec) *drive.Driver {
	return drive.Fresh(t, 80, 24, workbench.Start{Talk: &spec}.Screens)
}

func bundled(t *testing.T) (*drive.Driver, *scenario.Scenario) {
	t.Helper()
	s, err := course.Talk()
	if err != nil {
		t.Fatal(err)
	}
	return give(t, lab.Spec{Scenario: s}), s
}

// click turns a slide, and does not wait for the calls on the way to be played.
func click(d *drive.Driver, key string) {
	d.Press(key)
	if !d.Shows("─ note ") && (d.Shows("─ why ") || d.Shows("─ the run fails ")) {
		d.Press(key)
	}
}

var bare = strings.NewReplacer(" ", "", "\n", "", "│", "")

// whole returns the text of every slide from here to the end.
func whole(t *testing.T, d *drive.Driver) (slides []string) {
	t.Helper()
	keys := []string{"pgdown", "right", " ", "down"}
	for ; !d.Shows("This is the end"); click(d, keys[len(slides)%len(keys)]) {
		if len(slides) > 0 && slides[len(slides)-1] == d.Screen() {
			d.Wait(time.Second) // the last call is still being played
			continue
		}
		slides = append(slides, d.Screen())
		if len(slides) > 40 {
			t.Fatalf("it never ends:\n%s", d.Screen())
		}
	}
	return slides
}

func TestTheTalkSaysEveryNoteInOrderWithoutJava(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("JAVA_HOME", "")
	d, s := bundled(t)
	slides := whole(t, d)
	rest := bare.Replace(strings.Join(slides, ""))
	for _, note := range s.Lesson.Notes {
		for _, said := range []string{note.Title, note.Ask, note.Say} {
			var found bool
			if _, rest, found = strings.Cut(rest, bare.Replace(lessons.Plain(said))); !found {
				t.Fatalf("no slide says %q in its turn", said)
			}
		}
	}
	all := strings.Join(slides, "")
	for _, live := range []string{"→ 12.5", "PARTIAL2", "→ 80.0", "✓ C  the call fails", "error[shared-state]", "no faults found"} {
		if !strings.Contains(all, live) {
			t.Errorf("no slide shows %q", live)
		}
	}
	for i := len(slides) - 2; i >= 0; i-- {
		click(d, []string{"pgup", "left", "up"}[i%3])
		if d.Screen() != slides[i] {
			t.Fatalf("going back gives\n%s\nand not\n%s", d.Screen(), slides[i])
		}
	}
	for _, c := range s.Cases {
		if verdict := d.Lab.Test(t.Context(), lab.Spec{Scenario: s, Case: c.Name}); !verdict.Passed {
			t.Errorf("%s: %s", c.Name, verdict.Problem)
		}
	}
}

func TestTheSpeakerPlaysAndComesBack(t *testing.T) {
	d, _ := bundled(t)
	click(d, "pgdown")
	click(d, "pgdown")
	slide := d.Screen()
	for _, back := range []string{"V", "esc", "pgdown"} {
		d.Press("V", ":", "ctrl+u")
		d.Type("SELECT max(fare) FROM trips")
		d.Press("enter", "G")
		d.See("live", "20.0", "max")
		d.Press(back)
		if d.Screen() != slide {
			t.Fatalf("%s comes back to\n%s", back, d.Screen())
		}
	}
}

func TestARunWithNoNotesGetsItsOwnStops(t *testing.T) {
	for name, wanted := range map[string][]string{
		"average":       {"Average fare by city", "iterate(", "terminatePartial(", "What will the buffer hold", "the result is complete"},
		"static-path":   {"iterate(", "merge(", "The run fails here"},
		"app-events":    {"process(", "forward(", "the result is complete"},
		"pig-algebraic": {"initial(", "final(", "the result is complete"},
	} {
		s, err := datasets.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		s.Lesson = scenario.Lesson{}
		slides := whole(t, give(t, lab.Spec{Scenario: s}))
		rest := strings.Join(slides, "")
		for _, said := range wanted {
			var found bool
			if _, rest, found = strings.Cut(rest, said); !found || len(slides) > 12 {
				t.Fatalf("%s: none of %d slides shows %q in its turn:\n%s", name, len(slides), said, strings.Join(slides, ""))
			}
		}
	}
}

func TestEverySizeDraws(t *testing.T) {
	d, s := bundled(t)
	for range len(s.Lesson.Notes) + 2 {
		for _, size := range [][2]int{{20, 6}, {33, 13}, {160, 45}} {
			d.Resize(size[0], size[1])
			d.Painted()
		}
		click(d, "pgdown")
	}
}

func TestARunWithNothingToShowSaysWhy(t *testing.T) {
	for query, wanted := range map[string]string{
		"SELECT nope FROM trips": "nope", "SELECT city FROM trips": "There are no calls to present.",
	} {
		d := give(t, lab.Spec{Scenario: &scenario.Scenario{}, Query: &source.File{Name: "query", Text: query}})
		d.Press("pgdown", "V", "G", "w", "esc", "r")
		d.See(wanted)
	}
}
