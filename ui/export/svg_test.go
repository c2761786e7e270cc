package export_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/antchfx/xmlquery"

	"udaflab/sim/search"
	"udaflab/ui/export"
)

func parse(t *testing.T, svg []byte) *xmlquery.Node {
	t.Helper()
	root, err := xmlquery.Parse(bytes.NewReader(svg))
	if err != nil {
		t.Fatal(err)
	}
	for _, use := range xmlquery.Find(root, "//use") {
		if href := use.SelectAttr("href"); !bytes.Contains(svg, []byte(`id="`+href[1:]+`"`)) {
			t.Errorf("there is no piece %s", href)
		}
	}
	return root
}

func TestTheAnimationLoopsThroughTheCallsThatMoveData(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.svg")
	udaflab(t, "export", "average", "-o", path)
	svg, _ := os.ReadFile(path)
	root := parse(t, svg)
	frames := xmlquery.Find(root, "//g[@class='film']/g[animate/@repeatCount='indefinite']")
	moving := traced(t, "average", "--method", "iterate,terminatePartial,merge,terminate,reset")
	if len(frames) != len(moving) {
		t.Fatalf("%d frames for %d calls", len(frames), len(moving))
	}
	for i, c := range moving {
		spelt := xmlquery.FindOne(frames[i], "text[@class='call']").InnerText()
		travels := xmlquery.FindOne(frames[i], ".//animateMotion") != nil
		if !strings.HasPrefix(spelt, c.Method+"(") || !shows(spelt, c.Args) || travels != (c.Method != "reset") {
			t.Errorf("step %d is %s, and whether data travels is %v", c.Step, spelt, travels)
		}
	}
	contains(t, string(svg), "prefers-reduced-motion", `class="still"`)
}

func TestTheAnimationShowsMarkupAsText(t *testing.T) {
	root := parse(t, write(t, markupRun(t), search.Filter{}, export.SVG))
	if foreign := xmlquery.Find(root, "//img|//marquee|//script"); len(foreign) > 0 {
		t.Errorf("a user's text became the element %s", foreign[0].Data)
	}
	contains(t, root.InnerText(), "This run failed", "<marquee>", "</title><img")
}
