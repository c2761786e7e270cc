package picture

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"udaflab/ui/scene"
	"udaflab/ui/text"
)

// bend is the room in which arrows from several boxes meet.
const bend = 26

// A Motion says how data travels along an arrow: once within so many seconds, or again and again.
type Motion struct {
	Seconds float64
	Loops   bool
}

// labelOf breaks a method's long name between its words.
func labelOf(method string) []string {
	if at := strings.LastIndexFunc(method, unicode.IsUpper); len(method) > 10 && at > 0 {
		return []string{method[:at], method[at:]}
	}
	return []string{method}
}

// gapAfter returns the room for a lane's arrows, which fan out from tasks where there are several boxes.
func gapAfter(l scene.Lane, several bool) int {
	longest := 4
	for _, word := range labelOf(l.Method) {
		longest = max(longest, len(word))
	}
	if several && l.Part == scene.Work {
		return longest*7 + bend + 12
	}
	return longest*7 + 14
}

// arrows draws a flow's arrows, the lit ones on top, and names the method that leaves each box.
func arrows(l *Layout, f scene.Flow, frames [][]frame) string {
	var plain, lit strings.Builder
	for i, a := range f.Arrows {
		from, to := frames[a.From.Column][a.From.Box], frames[a.To.Column][a.To.Box]
		out, class := &plain, ""
		if a.Lit {
			out, class = &lit, " lit"
		}
		outranks := func(other scene.Arrow) bool { return other.From == a.From && other.Lit && !a.Lit }
		repeats := func(other scene.Arrow) bool { return other.From == a.From && other.Lit == a.Lit }
		labelled := !slices.ContainsFunc(f.Arrows, outranks) && !slices.ContainsFunc(f.Arrows[:i], repeats)
		if l.tall {
			x, y := from.x+from.width/3, from.y+from.height
			fmt.Fprintf(out, `<path class="arrow%s" d="M%d %dV%dm-5-6l5 6 5-6"/>`, class, x, y, to.y-2)
			out.WriteString(Text("method"+class, x+14, y+fall/2+4, text.Plain(a.Method)))
			continue
		}
		x, y, endX, endY := from.x+from.width, from.y+from.height/2, to.x-2, to.y+to.height/2
		if max(y-endY, endY-y) < 3 { // rounding
			endY = y
		}
		const path = `<path class="arrow%s" d="M%d %dH%dC%d %d %d %d %d %dh6m-6-5l6 5-6 5"/>`
		turn := endX - bend - 4
		fmt.Fprintf(out, path, class, x, y, turn, turn+bend/2+4, y, turn+bend/2-8, endY, endX-6, endY)
		label := labelOf(a.Method)
		for n := 0; labelled && n < len(label); n++ {
			out.WriteString(Text("method"+class, x+5, y-8+n*23, text.Plain(label[n])))
		}
	}
	return plain.String() + lit.String()
}

// travellers draws what the step moves, on its way from one row to another.
func (p *Painter) travellers(l *Layout, f scene.Flow, frames [][]frame, m Motion) (markup string) {
	for _, a := range f.Arrows {
		holder := f.Box(a.From)
		if holder.Part == scene.Work {
			holder = f.Box(a.To)
		}
		i := slices.IndexFunc(holder.Rows, scene.Row.InFocus)
		if !a.Lit || i < 0 {
			continue
		}
		cargo := holder.Rows[i]
		cargo.Mark = scene.Current
		line, _ := p.packed(cargo, 26)
		width := line.Width()*CellWidth + 16
		chip := fmt.Sprintf(`<rect class="chip" x="-8" y="-12" width="%d" height="24" rx="12"/>`, width) +
			Text("data", 0, 4, line)
		from, to := frames[a.From.Column][a.From.Box], frames[a.To.Column][a.To.Box]
		start, end := point{from.x + boxLeft, from.y + from.focus}, point{to.x + boxLeft, to.y + to.focus}
		middle := (start.x + end.x) / 2
		path := fmt.Sprintf("M%d %dC%d %d %d %d %d %d", start.x, start.y, middle, start.y, middle, end.y, end.x, end.y)
		if l.tall {
			path = fmt.Sprintf("M%d %dV%d", start.x, start.y, end.y)
		}
		markup += `<g class="traveller" opacity="0">` + m.along(path) + p.sheet.use(chip, 0, 0) + "</g>"
	}
	return markup
}

// along moves its parent along a path in the first half of the time, and then fades it.
func (m Motion) along(path string) string {
	timing := fmt.Sprintf(`dur="%gs"`, m.Seconds)
	if m.Loops {
		timing += ` repeatCount="indefinite"`
	}
	return `<animateMotion path="` + path + `" keyPoints="0;1;1" keyTimes="0;.45;1" calcMode="spline" ` +
		`keySplines=".4 0 .2 1;0 0 1 1" ` + timing + `/>` +
		`<animate attributeName="opacity" values="1;1;0;0" keyTimes="0;.45;.55;1" ` + timing + `/>`
}
