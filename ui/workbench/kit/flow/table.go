package flow

import (
	"slices"

	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const (
	markWidth     = 2
	branchWidth   = 3
	receiverWidth = len(" > reduce-0")
	borderWidth   = 2 // a row's mark stands in for the padding
)

// A table is the rows of a box, in columns.
type table struct {
	printer show.Printer
	box     scene.Box
	widths  []int
	own     []int // what the rows in view need, without the heading
	numeric []bool
	space   int // between columns
}

// cellLine draws a cell on one line, which is wider than width if that is too little.
func cellLine(printer show.Printer, r scene.Row, c scene.Cell, width int) (line text.Line) {
	switch {
	case c.Words != "":
		line = text.Styled(theme.Muted, c.Words)
	case c.Changed():
		return printer.Becoming(c.Tree(), width)
	default:
		line = printer.Cell(c.After, width+1)
	}
	return inked(line, r, c)
}

func inked(line text.Line, r scene.Row, c scene.Cell) text.Line {
	switch {
	case r.Mark == scene.Coming:
		return line.In(theme.Faint)
	case c.IsKey:
		return line.In(show.KeyInk(r.Colour)).With(theme.Bold)
	case r.Mark == scene.Arrived:
		return line.In(theme.Changed).With(theme.Bold)
	case r.Mark == scene.Done:
		return line.In(theme.Muted)
	}
	return line
}

// tableOf measures a box's rows. Its columns are no narrower than least, if that has as many.
func tableOf(printer show.Printer, b scene.Box, least []int) table {
	t, count := table{printer: printer, box: b, space: 2}, len(b.Heading)
	for _, r := range b.Rows {
		count = max(count, len(r.Cells))
	}
	t.own, t.widths, t.numeric = make([]int, count), make([]int, count), make([]bool, count)
	for _, r := range b.Rows {
		for i, c := range r.Cells {
			t.own[i] = max(t.own[i], min(cellLine(printer, r, c, widestCell).Width(), widestCell))
			t.numeric[i] = t.numeric[i] || c.Words == "" && !c.IsKey && show.IsNumber(c.After)
		}
	}
	copy(t.widths, t.own)
	for i := range t.widths {
		if i < len(b.Heading) {
			t.widths[i] = max(t.widths[i], min(text.Width(b.Heading[i]), narrowestBox))
		}
		if len(least) == count {
			t.widths[i] = max(t.widths[i], least[i])
		}
	}
	return t
}

func (t *table) width() int { return markWidth + sum(t.widths) + t.space*max(len(t.widths)-1, 0) }

// squeeze narrows the table: first what no row needs, and then the widest columns.
func (t *table) squeeze(width int) {
	if t.width() > width && (t.box.Part != scene.Work || markWidth+sum(t.own)+2*(len(t.own)-1) > width) {
		t.space = 1
	}
	for _, floor := range []func(i int) int{func(i int) int { return max(t.own[i], 1) }, func(int) int { return 4 }} {
		for over := t.width() - width; over > 0; over-- {
			widest := -1
			for i, w := range t.widths {
				if w > floor(i) && (widest < 0 || w-floor(i) > t.widths[widest]-floor(widest)) {
					widest = i
				}
			}
			if widest < 0 {
				break
			}
			t.widths[widest]--
		}
	}
}

func (t *table) join(cell func(i int) text.Line, count int) (line text.Line) {
	for i := range count {
		if i > 0 {
			line = line.Add(theme.Plain, text.Spaces(t.space))
		}
		if t.numeric[i] {
			line = text.Join(line, cell(i).FitRight(t.widths[i]))
		} else {
			line = text.Join(line, cell(i).Fit(t.widths[i]))
		}
	}
	return line
}

// heading names the columns. A name that is wider than its column takes the room that its neighbours and the margin
// leave, and the longest are cut if that is too little, so that every column has one.
func (t *table) heading(width int) (line text.Line) {
	names := t.box.Heading
	sizes, starts := make([]int, len(names)), make([]int, len(names))
	grow(sizes, width-len(names)+1, func(i int) int { return text.Width(names[i]) })
	column, free := markWidth, 0
	for i, size := range sizes {
		starts[i] = column
		if t.numeric[i] || i == 0 && size > t.widths[i] {
			starts[i] += t.widths[i] - size
		}
		starts[i] = max(starts[i], free)
		column, free = column+t.widths[i]+t.space, starts[i]+size+1
	}
	for i, end := len(names)-1, width; i >= 0; i-- {
		starts[i] = min(starts[i], end-sizes[i])
		end = starts[i] - 1
	}
	for i, name := range names {
		line = text.Join(line.Fit(max(starts[i], 0)), text.Styled(theme.Muted|theme.Italic, name).Cut(sizes[i]))
	}
	return line
}

// row draws a row without its mark, and reports whether all of it is there.
func (t *table) row(r scene.Row, width int) (line text.Line, whole bool) {
	changes := 0
	for _, c := range r.Cells {
		if c.Changed() {
			changes++
		}
	}
	whole = t.width() <= width && (changes < 2 || t.space > 1) // 3 → 4 30.0 → 50.0 is misread
	line = t.join(func(i int) text.Line {
		c := r.Cells[i]
		cell := cellLine(t.printer, r, c, t.widths[i])
		if cell.Width() <= t.widths[i] {
			if t.own[i] > t.widths[i] && !r.InFocus() && isNested(c) { // spelt as the longer values of its column are
				return inked(t.printer.Nameless(c.After, t.widths[i]), r, c)
			}
			return cell
		}
		whole = false
		if c.Words != "" {
			return cell
		}
		return inked(t.printer.Gloss(c.After, t.widths[i]), r, c)
	}, len(r.Cells))
	if room := width - t.width(); r.Aside != "" && text.Width(r.Aside) < room {
		line = text.Spread(line, text.Styled(theme.Muted, r.Aside), width-markWidth-min(room-text.Width(r.Aside)-1, 1))
	}
	return line, whole
}

// packed draws a row's cells one after another. It is wider than width if that is too little.
func packed(printer show.Printer, r scene.Row, width int) (line text.Line) {
	for i, c := range r.Cells {
		if i > 0 {
			line = line.Add(theme.Plain, " ")
		}
		room := width - line.Width()
		cell := cellLine(printer, r, c, room)
		if cell.Width() > room && c.Words == "" && !r.InFocus() && i == len(r.Cells)-1 {
			cell = inked(printer.Gloss(c.After, room), r, c)
		}
		line = text.Join(line, cell)
	}
	return line
}

// opened draws all of a row, in about height lines: its plain cells side by side, and the others as trees.
func opened(printer show.Printer, r scene.Row, named bool, width, height int) (lines []text.Line) {
	var line text.Line
	for _, c := range r.Cells {
		n, cell := c.Tree(), cellLine(printer, r, c, width)
		if !named || c.IsKey {
			n.Name = ""
		} else if n.Name != "" {
			cell = text.Join(text.Styled(theme.Muted, n.Name+" "), cell)
		}
		if n.Name != "" && len(r.Cells) > 2 && height >= len(r.Cells) {
			lines, line = appendIfAny(lines, line), nil
		}
		if len(line) > 0 {
			line = line.Add(theme.Plain, " ")
		}
		switch {
		case line.Width()+cell.Width() <= width:
			line = text.Join(line, cell)
		case c.Words != "" || cell.Width() <= width && (!c.Changed() || !isNested(c)):
			lines, line = appendIfAny(lines, line), cell
		default:
			if line.Width() > width/2 {
				lines, line = append(lines, line), nil
			}
			if r.Mark == scene.Arrived {
				n.Fate = scene.Added
			}
			lines, line = append(lines, printer.Tree(line, n, width, height-len(lines))...), nil
		}
	}
	return appendIfAny(lines, line)
}

func appendIfAny(lines []text.Line, line text.Line) []text.Line {
	if len(line) == 0 {
		return lines
	}
	return append(slices.Clip(lines), line)
}
