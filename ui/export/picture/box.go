package picture

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lang"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/text"
)

// The margins of a box, in pixels.
const (
	boxLeft, boxRight = 24, 10
	boxTop, boxBottom = 30, 9
)

type point struct{ x, y int }

// A frame is where a box stands.
type frame struct {
	point
	width, height int
	// focus is how far down the row in focus is, or else the middle.
	focus int
}

var (
	parts = map[scene.Part]string{
		scene.Split: "split", scene.Shuffle: "shuffle", scene.Work: "work", scene.Result: "result",
	}
	progresses = map[scene.Progress]string{
		scene.Ahead: "ahead", scene.Here: "here", scene.Behind: "behind", scene.Failed: "failed",
	}
	// Marks are drawn, so that they need no font, and differ in shape as well as colour.
	marks = map[scene.Mark]string{
		scene.Done:    `<path class="tick" d="M-16 11l3 3 5-7"/>`,
		scene.Current: `<path class="pointer" d="M-15 6l8 4.5-8 4.5z"/>`,
		scene.Arrived: `<path class="plus" d="M-16 10.5h8m-4-4v8"/>`,
	}
)

func linesOf(strips []strip) (lines int) {
	for _, s := range strips {
		lines += s.lines
	}
	return lines
}

// fit drops rows that are not in focus, and then whatever is last, until the rest fits. It counts the rows dropped.
func fit(strips []strip, lines int) (kept []strip, dropped int) {
	for linesOf(strips) > lines {
		i := slices.IndexFunc(strips, func(s strip) bool { return s.isRow && !s.focus })
		if i < 0 {
			i = len(strips) - 1
		}
		if strips[i].isRow {
			dropped++
		}
		strips = slices.Delete(strips, i, i+1)
	}
	return strips, dropped
}

// box draws a box in a frame, and sets the frame's focus. It is in hand if it belongs to the step's task.
func (p *Painter) box(b scene.Box, l lane, f *frame, inHand bool) string {
	var out strings.Builder
	class := parts[b.Part]
	if b.Part == scene.Work {
		class += " " + progresses[b.Progress]
	}
	if inHand {
		class += " in-hand"
	}
	fmt.Fprintf(&out, `<g class="box %s"><rect class="frame" width="%d" height="%d" rx="9"/>`, class, f.width, f.height)
	title := b.Title + map[scene.Progress]string{scene.Behind: " ✓", scene.Failed: " ✗"}[b.Progress]
	out.WriteString(Text("title", 10, 20, text.Plain(title).Cut(l.width+2)))
	out.WriteString(Text("mode", f.width-boxRight, 20, text.Plain(b.Label).Cut(l.width+4-text.Width(title))))

	strips, dropped := fit(p.strips(b, l), (f.height-boxTop-boxBottom)/LineHeight)
	y := boxTop
	f.focus = f.height / 2
	for _, s := range strips {
		const band = `<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="%d"/>`
		if s.focus {
			fmt.Fprintf(&out, band, "band", 4, y, f.width-8, s.lines*LineHeight, 5)
			f.focus = y + LineHeight/2
		}
		if s.framed {
			fmt.Fprintf(&out, band, "pointer", 2, y, 3, s.lines*LineHeight, 0)
		}
		out.WriteString(p.sheet.use(marks[s.mark]+s.markup, boxLeft, y))
		y += s.lines * LineHeight
	}
	if more := b.Above + b.Below + dropped; more > 0 {
		label := lang.Sprintf("%s more", words.Number(more))
		width := text.Width(label)*7 + 10
		const badge = `<rect class="badge" x="%d" y="%d" width="%d" height="16" rx="8"/>`
		fmt.Fprintf(&out, badge, f.width-10-width, f.height-8, width)
		out.WriteString(Text("more", f.width-10-width/2, f.height+4, text.Plain(label)))
	}
	return p.sheet.use(out.String()+"</g>", f.x, f.y)
}
