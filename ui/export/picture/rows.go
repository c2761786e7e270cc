package picture

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lang"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const (
	widestRow   = 38 // characters, so that a box fits a phone
	mostColumns = 8
	mostLines   = 8 // of a row that is opened
	baseline    = 15
	// LongestValue is how many characters of a value can be asked for.
	LongestValue = 20_000
)

// A strip is some lines of a box.
type strip struct {
	markup string
	lines  int
	focus  bool
	mark   scene.Mark
	framed bool
	isRow  bool
}

func lineStrip(class string, lines ...text.Line) strip {
	s := strip{lines: len(lines)}
	for i, line := range lines {
		s.markup += Text(class, 0, baseline+i*LineHeight, line)
	}
	return s
}

// cell draws a cell on one line, which is wider than width if that is too little.
func (p *Painter) cell(r scene.Row, c scene.Cell, width int) text.Line {
	switch {
	case c.Words != "":
		return inked(text.Plain(c.Words), r, c)
	case c.Changed():
		return p.printer.Becoming(c.Tree(), width)
	}
	return inked(p.printer.Cell(c.After, width+1), r, c)
}

// short is cell in at most width characters.
func (p *Painter) short(r scene.Row, c scene.Cell, width int) text.Line {
	line := p.cell(r, c, width)
	switch half := (width - 3) / 2; {
	case line.Width() <= width || c.Words != "":
		return line.Cut(width)
	case c.Changed() && half > 3:
		old := p.printer.Cell(c.Before, half).In(theme.Muted).Add(theme.Muted, " → ")
		return text.Join(old, p.printer.Cell(c.After, width-old.Width()).In(theme.Changed))
	}
	if branches, _ := c.Tree().Branches(); len(branches) == 0 {
		return inked(p.printer.Cell(c.After, width), r, c)
	}
	return inked(p.printer.Gloss(c.After, width), r, c)
}

func inked(line text.Line, r scene.Row, c scene.Cell) text.Line {
	switch {
	case c.IsKey && r.Mark != scene.Coming:
		return line.In(show.KeyInk(r.Colour))
	case r.Mark == scene.Arrived:
		return line.In(theme.Changed)
	case r.Mark == scene.Done || r.Mark == scene.Coming || c.Words != "":
		return line.In(theme.Muted)
	}
	return line.In(theme.Plain)
}

// packed draws a row's cells one after another, and reports whether all of them fit.
func (p *Painter) packed(r scene.Row, width int) (line text.Line, whole bool) {
	if r.Branch {
		line = text.Styled(theme.Muted, "↳")
	}
	whole = true
	for i, c := range r.Cells {
		if len(line) > 0 {
			line = line.Add(theme.Plain, " ")
		}
		room := max(width-line.Width()-4*(len(r.Cells)-i-1), 3)
		whole = whole && p.cell(r, c, room).Width() <= room
		line = text.Join(line, p.short(r, c, room))
	}
	return line.Cut(width), whole && line.Width() <= width
}

// row draws a row in a lane's columns, or packed if it has none. One in focus is opened if it does not fit.
func (p *Painter) row(r scene.Row, columns []int, width int) strip {
	s, whole := strip{lines: 1}, len(r.Cells) <= len(columns)
	if columns == nil {
		var line text.Line
		line, whole = p.packed(r, width)
		s = lineStrip("data", line)
	}
	x := 0
	for i, c := range r.Cells[:min(len(r.Cells), len(columns))] {
		line := p.cell(r, c, columns[i])
		if line.Width() > columns[i] {
			line, whole = p.short(r, c, columns[i]), false
		}
		s.markup += Text("data", x*CellWidth, baseline, line)
		x += columns[i] + gapOf(columns)
	}
	if columns != nil && len(r.Cells) > len(columns) {
		s.markup += Text("data", width*CellWidth, baseline, text.Styled(theme.Muted, "…"))
	}
	if !whole && r.InFocus() {
		s = lineStrip("data", p.opened(r, width)...)
	}
	if !whole {
		const format = `<g class="cut" data-value="%d"><rect width="%d" height="%d"/>%s</g>`
		s.markup = fmt.Sprintf(format, p.sheet.Values.Add(p.whole(r)), width*CellWidth, s.lines*LineHeight, s.markup)
	}
	if r.Mark == scene.Current {
		s.markup = `<g class="current">` + s.markup + "</g>"
	}
	s.focus, s.mark, s.framed, s.isRow = r.InFocus(), r.Mark, r.Framed, true
	return s
}

// gapOf returns the space between columns, which is less where there are many.
func gapOf(columns []int) int {
	if len(columns) > 5 {
		return 1
	}
	return 2
}

// opened draws a row on several lines, with what has parts as a tree.
func (p *Painter) opened(r scene.Row, width int) (lines []text.Line) {
	joinable := false
	for _, c := range r.Cells {
		n, last := c.Tree(), len(lines)-1
		var label text.Line
		if c.Name != "" && !c.IsKey {
			label = text.Styled(theme.Muted, text.Cut(c.Name, width/3)+" ")
		}
		line := text.Join(label, p.cell(r, c, width))
		branches, _ := n.Branches()
		switch {
		case joinable && lines[last].Width()+2+line.Width() <= width:
			lines[last] = text.Join(lines[last].Add(theme.Plain, "  "), line)
		case line.Width() <= width || len(branches) == 0:
			lines, joinable = append(lines, text.Join(label, p.short(r, c, width-label.Width()))), true
		default:
			n.Name = ""
			lines, joinable = append(lines, p.printer.Tree(label, n, width, max(mostLines-len(lines), 2))...), false
		}
	}
	if len(lines) > mostLines {
		return append(lines[:mostLines-1], text.Styled(theme.Muted, "…"))
	}
	return lines
}

// whole returns all of a row, with a paragraph for each cell.
func (p *Painter) whole(r scene.Row) string {
	var cells []string
	for _, c := range r.Cells {
		shown := c.Words
		if shown == "" {
			shown = words.Cut(p.chart.Trace.Show(c.After), LongestValue)
		}
		if c.Changed() {
			shown = words.Cut(p.chart.Trace.Show(c.Before), LongestValue) + "\n→ " + shown
		}
		if c.Name != "" {
			shown = c.Name + ": " + shown
		}
		cells = append(cells, strings.Join(text.Lines(shown), "\n"))
	}
	return strings.Join(cells, "\n\n")
}

// strips draws what a box holds.
func (p *Painter) strips(b scene.Box, l lane) (all []strip) {
	for _, r := range b.Calls {
		all = append(all, p.row(r, nil, l.width))
	}
	if len(b.Heading) > 0 && len(l.columns) > 0 {
		all = append(all, heading(b.Heading, l.columns))
	}
	for _, r := range b.Rows {
		all = append(all, p.row(r, l.columns, l.width))
	}
	if b.Remark != "" {
		all = append(all, lineStrip("remark", text.Paragraph(theme.Muted, b.Remark, l.width*8/7)...))
	}
	for _, field := range b.Statics {
		all = append(all, p.static(lang.T("static"), field, l.width))
	}
	for _, other := range b.Elsewhere {
		all = append(all, p.static(lang.Sprintf("in %s:", other.Tasks), other.Field, l.width))
	}
	return all
}

func heading(names []string, columns []int) strip {
	s, x := strip{lines: 1}, 0
	for i, name := range names[:min(len(names), len(columns))] {
		s.markup += Text("heading", x*CellWidth, baseline, text.Plain(name).Cut(columns[i]*8/7+1))
		x += columns[i] + gapOf(columns)
	}
	return s
}

func staticRow(label string, field scene.Field) scene.Row {
	value := scene.Field{Before: field.Before, After: field.After}
	return scene.Row{Cells: []scene.Cell{{Words: label + " " + field.Name + " ="}, {Field: value}}}
}

// static draws a static beside its name, or else beneath it.
func (p *Painter) static(label string, field scene.Field, width int) strip {
	r := staticRow(label, field)
	if line, fits := p.packed(r, width); fits {
		return lineStrip("data", line)
	}
	s, under := lineStrip("data", p.short(r, r.Cells[0], width)), p.row(scene.Row{Cells: r.Cells[1:]}, nil, width)
	return strip{markup: s.markup + p.sheet.use(under.markup, 0, LineHeight), lines: 2}
}

// A lane is the room that the boxes of one have, in characters.
type lane struct {
	columns []int
	width   int
}

// hold widens a lane for a box.
func (p *Painter) hold(l *lane, b scene.Box) {
	widen := func(i, width int) {
		if i == len(l.columns) && i < mostColumns {
			l.columns = append(l.columns, 1)
		}
		if i < len(l.columns) {
			l.columns[i] = max(l.columns[i], min(width, widestRow))
		}
	}
	for i, name := range b.Heading {
		widen(i, min(text.Width(name)*7/8+1, 14))
	}
	for _, r := range b.Rows {
		for i, c := range r.Cells {
			widen(i, p.cell(r, c, widestRow).Width())
		}
	}
	loose := slices.Clone(b.Calls)
	for _, field := range b.Statics {
		loose = append(loose, staticRow(lang.T("static"), field))
	}
	for _, r := range loose {
		line, _ := p.packed(r, widestRow)
		l.width = max(l.width, line.Width())
	}
	l.width = min(max(l.width, text.Width(b.Title+b.Label)+2, min(text.Width(b.Remark), 20), 10), widestRow)
}

// squeeze narrows the widest columns until all are in view.
func (l *lane) squeeze() {
	total := gapOf(l.columns) * (len(l.columns) - 1)
	for _, width := range l.columns {
		total += width
	}
	for ; total > widestRow; total-- {
		l.columns[slices.Index(l.columns, slices.Max(l.columns))]--
	}
	l.width = max(l.width, total)
}
