package flow

import (
	"cmp"

	"udaflab/ui/text"
	"udaflab/ui/theme"
)

type point struct{ x, y int }

// walk returns every cell along a path of corners.
func walk(corners []point) []point {
	here := corners[0]
	cells := []point{here}
	for _, corner := range corners[1:] {
		for here != corner {
			if here.x != corner.x {
				here.x += cmp.Compare(corner.x, here.x)
			} else {
				here.y += cmp.Compare(corner.y, here.y)
			}
			cells = append(cells, here)
		}
	}
	return cells
}

// The sides of a cell by which wires leave it.
const (
	west = 1 << iota
	east
	north
	south
)

// The glyphs for each set of sides, of a wire and of one that is in use.
var (
	lightWires = []rune(" ───│╯╰┴│╮╭┬│┤├┼")
	heavyWires = []rune(" ━━━┃┛┗┻┃┓┏┳┃┫┣╋")
)

type wire struct {
	sides int
	style theme.Style
	end   bool
}

// wires joins paths where they meet. Those in use lie over the faint ones.
type wires map[point]wire

func (w wires) lay(corners []point, style theme.Style) {
	cells := walk(corners)
	sideOf := map[point]int{{-1, 0}: west, {1, 0}: east, {0, -1}: north, {0, 1}: south}
	for i, here := range cells {
		laid, before := w[here], point{here.x - 1, here.y}
		if laid.style != style {
			laid = wire{style: style}
		}
		if i > 0 {
			before = cells[i-1]
		}
		laid.sides |= sideOf[point{before.x - here.x, before.y - here.y}]
		laid.end = i+1 == len(cells)
		if !laid.end {
			laid.sides |= sideOf[point{cells[i+1].x - here.x, cells[i+1].y - here.y}]
		}
		w[here] = laid
	}
}

// glyph returns what a cell of the wires looks like.
func (w wire) glyph() text.Line {
	glyph := heavyWires[w.sides]
	if w.end {
		glyph = '▶'
	} else if w.style == theme.Faint {
		glyph = lightWires[w.sides]
	}
	return text.Styled(w.style, string(glyph))
}
