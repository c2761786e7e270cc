package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

const (
	cellWidth, cellHeight = 9, 18
	margin                = 14
	paper, ink            = "#15181f", "#dfe3ea"
)

// Lines are drawn as paths, since a font's own glyphs leave gaps between cells.
var (
	// rules holds the thickness of each horizontal line.
	rules = map[string]int{"─": 1, "━": 3}
	// strokes start at a cell's top left corner.
	strokes = map[string]string{
		"│": "m4.5 0v18", "├": "m4.5 0v18m0-9h4.5", "┤": "m4.5 0v18m0-9h-4.5",
		"┬": "m0 9h9m-4.5 0v9", "┴": "m0 9h9m-4.5 0v-9", "┼": "m0 9h9m-4.5-9v18",
		"╭": "m9 9q-4.5 0-4.5 4.5v4.5", "╮": "m0 9q4.5 0 4.5 4.5v4.5",
		"╰": "m9 9q-4.5 0-4.5-4.5v-4.5", "╯": "m0 9q4.5 0 4.5-4.5v-4.5",
	}
)

func drawScreen(screen *vt.Emulator) []string {
	lines := make([]string, rows)
	for y := range lines {
		var b strings.Builder
		for x := 0; x < columns; {
			first, width := screen.CellAt(x, y), 1
			content := first.Content
			for ; x+width < columns && joins(first, screen.CellAt(x+width, y)); width++ {
				content += screen.CellAt(x+width, y).Content
			}
			drawRun(&b, x, width, content, first)
			x += width
		}
		lines[y] = b.String()
	}
	return lines
}

// joins reports whether two cells can be drawn as one.
// A symbol stands alone, since it may come from a font of another width.
func joins(first, next *uv.Cell) bool {
	isPlain := len(first.Content) == 1 && len(next.Content) == 1
	return first.Style.Equal(&next.Style) && (isPlain || first.Content == next.Content && rules[first.Content] > 0)
}

func drawRun(b *strings.Builder, x, width int, content string, first *uv.Cell) {
	front, back := hex(first.Style.Fg, ink), hex(first.Style.Bg, paper)
	if first.Style.Attrs&uv.AttrReverse != 0 {
		front, back = back, front
	}
	left, length := x*cellWidth, width*cellWidth
	if back != paper {
		fmt.Fprintf(b, `<rect x="%d" width="%d" height="%d" fill="%s"/>`, left, length, cellHeight, back)
	}
	if thickness := rules[first.Content]; thickness > 0 {
		fmt.Fprintf(b, `<path stroke="%s" stroke-width="%d" d="M%d 9h%d"/>`, front, thickness, left, length)
		return
	}
	if stroke := strokes[first.Content]; stroke != "" {
		fmt.Fprintf(b, `<path stroke="%s" d="M%d 0%s"/>`, front, left, stroke)
		return
	}
	words := strings.TrimSpace(content)
	if words == "" {
		return
	}
	fmt.Fprintf(b, `<text x="%d" y="14" fill="%s"`, (x+strings.Index(content, words))*cellWidth, front)
	if width > 1 {
		fmt.Fprintf(b, ` textLength="%d"`, len(words)*cellWidth)
	}
	if first.Style.Attrs&uv.AttrBold != 0 {
		b.WriteString(` font-weight="bold"`)
	}
	fmt.Fprintf(b, ">%s</text>", html.EscapeString(words))
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// animate stacks the frames like a film, and slides that past a window. Where nothing moves, the first frame shows.
func animate(frames []frame) string {
	var total, elapsed time.Duration
	for _, f := range frames {
		total += f.lasts
	}
	var lines, film, timing strings.Builder
	ids := map[string]int{}
	for i, f := range frames {
		percent := 100 * elapsed.Seconds() / total.Seconds()
		fmt.Fprintf(&timing, "%.2f%%{transform:translateY(-%dpx)}", percent, i*rows*cellHeight)
		elapsed += f.lasts
		for y, line := range f.lines {
			if ids[line] == 0 {
				ids[line] = len(ids) + 1
				fmt.Fprintf(&lines, "<g id=\"l%d\">%s</g>\n", ids[line], line)
			}
			fmt.Fprintf(&film, `<use href="#l%d" y="%d"/>`, ids[line], (i*rows+y)*cellHeight)
		}
		film.WriteByte('\n')
	}
	width, height := columns*cellWidth, rows*cellHeight
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" xml:space="preserve">
<style>text{font:15px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;white-space:pre}
text[font-weight]{font-weight:bold}path{fill:none}g rect{shape-rendering:crispEdges}
#film{animation:play %.2fs step-end infinite}
@media(prefers-reduced-motion){#film{animation:none}}@keyframes play{%s}</style>
<defs>
%s</defs>
<rect width="100%%" height="100%%" rx="10" fill="%s"/>
<svg x="%d" y="%d" width="%d" height="%d"><g id="film">
%s</g></svg>
</svg>
`, width+2*margin, height+2*margin, total.Seconds(), &timing, &lines, paper, margin, margin, width, height, &film)
}
