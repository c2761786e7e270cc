package presenter

import (
	"slices"
	"strings"

	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// A sheet is what one box holds: a small table, of which only the rows in view are made.
type sheet struct {
	title, label text.Line
	summary      []string // stands for the rows in a narrow box
	border       theme.Style
	heading      []string
	rows         []row
	first, total int // rows[0] is row first of total
	focus        int // the row that is being called, in a task's own box
	foot         []text.Line
}

type row struct {
	cells []cell
	state state
}

type cell struct {
	text.Line
	number bool
}

// A state is where the position stands in relation to a row.
type state uint8

const (
	waiting state = iota
	absent        // it has a place, but has not arrived
	arrived       // with this step
	current
	done
)

const (
	markWidth = 2
	frame     = markWidth + 3 // the marks, the border and a margin
)

// columnWidths returns what each column needs.
func (s sheet) columnWidths() []int {
	var widths []int
	widen := func(i, width int) {
		widths = append(widths, make([]int, max(i+1-len(widths), 0))...)
		widths[i] = max(widths[i], width)
	}
	for i, name := range s.heading {
		widen(i, min(text.Plain(name).Width(), 12))
	}
	for _, r := range s.rows {
		for i, c := range r.cells {
			widen(i, c.Width())
		}
	}
	return widths
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// width returns what the box needs to cut nothing.
func (s sheet) width() int {
	widths := s.columnWidths()
	return max(sum(widths)+len(widths)-1+frame, text.Widest(s.foot)+frame, s.title.Width()+s.label.Width()+5)
}

// table returns the heading and a line for each row, in width cells.
func (s sheet) table(width int) (lines []text.Line) {
	widths, room := s.columnWidths(), width-markWidth-1
	for len(widths) > 1 && 4*len(widths) > room {
		widths = widths[:len(widths)-1]
	}
	for len(widths) > 0 && sum(widths)+len(widths)-1 > room && slices.Max(widths) > 1 {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	gap := text.Plain(text.Spaces(min(max((room-sum(widths))/max(len(widths)-1, 1), 1), 3)))
	join := func(cells []cell) (line text.Line) {
		for i, c := range cells[:min(len(cells), len(widths))] {
			if i > 0 {
				line = text.Join(line, gap)
			}
			if c.number {
				line = text.Join(line, c.FitRight(widths[i]))
			} else {
				line = text.Join(line, c.Fit(widths[i]))
			}
		}
		return line
	}
	heading := make([]cell, len(s.heading))
	for i, name := range s.heading {
		heading[i] = cell{text.Styled(theme.Muted, name), slices.ContainsFunc(s.rows, func(r row) bool { return i < len(r.cells) && r.cells[i].number })}
	}
	lines = text.Indent(markWidth, join(heading))
	for _, r := range s.rows {
		lines = append(lines, r.marked(join(r.cells), width))
	}
	return lines
}

func (r row) marked(line text.Line, width int) text.Line {
	switch r.state {
	case absent:
		return text.Styled(theme.Faint, "  ·")
	case arrived:
		return text.Join(text.Styled(theme.Changed|theme.Bold, "+ "), line.With(theme.Bold)).Fit(width).On(theme.Current)
	case current:
		return text.Join(text.Styled(theme.Accent, "▶ "), line.With(theme.Bold)).Fit(width).On(theme.Current)
	case done:
		return text.Join(text.Styled(theme.Good, "✓ "), line.In(theme.Muted))
	}
	return text.Join(text.Plain("  "), line)
}

// chip returns a row as it looks on its way to another box.
func (r row) chip() string {
	var words []string
	for _, c := range r.cells {
		words = append(words, c.String())
	}
	return " " + text.Cut(strings.Join(words, "  "), 28) + " "
}

// draw returns the sheet in its box.
func (s sheet) draw(b box) []text.Line {
	inner := b.width - 2
	var content []text.Line
	if b.narrow {
		content = append(content, s.label)
		for _, words := range s.summary {
			content = append(content, text.Styled(theme.Muted, words))
		}
		for i, line := range content {
			content[i] = text.Join(text.Plain(text.Spaces((inner-line.Width())/2)), line)
		}
		content = append(make([]text.Line, max(b.height-2-len(content), 0)/2), content...)
	} else {
		content = make([]text.Line, b.height-2)
		for i, line := range s.table(inner) {
			if y := b.rowY(i-1) - b.y - 1; y >= 0 && y < len(content) {
				content[y] = line
			}
		}
		copy(content[max(len(content)-b.margin-len(s.foot), 0):], text.Indent(markWidth, s.foot...))
	}
	side := text.Styled(s.border, "│")
	lines := []text.Line{s.edge("╭", "╮", s.fullTitle(b), b.width)}
	for i := range b.height - 2 {
		var line text.Line
		if i < len(content) {
			line = content[i]
		}
		lines = append(lines, text.Join(side, line.Fit(inner), side))
	}
	var overflow text.Line
	if !b.narrow {
		overflow = text.Overflow(s.first, s.total-s.first-len(s.rows))
	}
	return append(lines, s.edge("╰", "╯", overflow, b.width))
}

func (s sheet) fullTitle(b box) text.Line {
	if b.narrow || len(s.label) == 0 {
		return s.title
	}
	return text.Join(s.title, text.Plain(" "), s.label)
}

func (s sheet) edge(left, right string, label text.Line, width int) text.Line {
	if label = label.Cut(width - 2); len(label) > 0 && label.Width() <= width-4 {
		label = text.Join(text.Plain(" "), label, text.Plain(" "))
	}
	return text.Join(text.Styled(s.border, left), label).Add(s.border, strings.Repeat("─", width-2-label.Width())+right)
}
