package textarea

import (
	"iter"
	"sort"
	"strings"

	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// A Row is a line of the text, or the part of one that fits the width.
type Row struct {
	Line       int  // counted from 1
	Continued  bool // it does not start its line
	Start, End int  // bytes of the text, without any line break
	from, to   int  // cells of the line
}

type layout struct {
	text    string
	width   int
	painted []text.Line
	rows    []Row
}

// characters yields the offset of each character of s, and the cells that it takes.
func characters(s string) iter.Seq2[int, int] {
	return func(yield func(offset, cells int) bool) {
		for offset := 0; offset < len(s); {
			character, cells := firstCharacter(s[offset:]), 1
			if character == "\t" {
				cells = 4
			} else if len(character) > 1 || character[0] < ' ' || character[0] > '~' {
				cells = text.Plain(character).Width()
			}
			if !yield(offset, cells) {
				return
			}
			offset += len(character)
		}
	}
}

func cellsOf(s string) (total int) {
	for _, cells := range characters(s) {
		total += cells
	}
	return total
}

// wrap breaks a line after a space where it can. Each row leaves a cell for the caret.
func wrap(line string, first Row, width int) []Row {
	var rows []Row
	row, used, gap := first, 0, first
	for offset, cells := range characters(line) {
		at := first.Start + offset
		for used+cells-row.from >= width && at > row.Start {
			row.End, row.to = at, used
			if gap.End > row.Start {
				row.End, row.to = gap.End, gap.to
			}
			rows = append(rows, row)
			row = Row{Line: first.Line, Continued: true, Start: row.End, from: row.to}
		}
		used += cells
		if line[offset] == ' ' && cells == 1 && len(firstCharacter(line[offset:])) == 1 {
			gap.End, gap.to = at+1, used
		}
	}
	row.End, row.to = first.Start+len(line), used
	return append(rows, row)
}

func (a *Area) layout() *layout {
	if l := a.cachedLayout; l != nil && l.text == a.text && l.width == a.width {
		return l
	}
	l, start, number := &layout{text: a.text, width: a.width, painted: a.paint(a.text)}, 0, 1
	for line := range strings.SplitSeq(a.text, "\n") {
		l.rows = append(l.rows, wrap(line, Row{Line: number, Start: start}, a.width)...)
		start, number = start+len(line)+1, number+1
	}
	a.cachedLayout = l
	return l
}

// Rows wraps the text to a width, which moves up and down then go by. There is at least one.
func (a *Area) Rows(width int) []Row {
	a.width = max(width, 2)
	return a.layout().rows
}

// Place returns the row and the cell of an offset.
func (a *Area) Place(offset int) (row, cell int) {
	rows := a.layout().rows
	row = sort.Search(len(rows), func(i int) bool { return rows[i].Start > offset }) - 1
	return row, cellsOf(a.text[rows[row].Start:offset])
}

// MoveTo puts the caret at a cell of a row, or as near as it can.
func (a *Area) MoveTo(row, cell int) {
	rows := a.layout().rows
	row = max(min(row, len(rows)-1), 0)
	r, last := rows[row], 0
	for offset, cells := range characters(a.text[r.Start:r.End]) {
		cell -= cells
		if cell < 0 {
			a.Move(r.Start + offset)
			return
		}
		last = offset
	}
	if row+1 < len(rows) && rows[row+1].Continued { // its end is the next row's start
		a.Move(r.Start + last)
	} else {
		a.Move(r.End)
	}
}

// MoveRows moves the caret down, or up if by is negative, and reports whether there was a row to go to.
func (a *Area) MoveRows(by int) bool {
	row, cell := a.Place(a.caret)
	if a.column >= 0 {
		cell = a.column
	}
	target := max(min(row+by, len(a.layout().rows)-1), 0)
	if target == row {
		return false
	}
	a.MoveTo(target, cell)
	a.column = cell
	return true
}

// Draw returns a row, with the caret if that is on it.
func (a *Area) Draw(row int) text.Line {
	l := a.layout()
	r := l.rows[row]
	line := l.painted[r.Line-1].Slice(r.from, r.to).Add(theme.Plain, " ")
	if caretRow, at := a.Place(a.caret); caretRow == row {
		end := at + max(cellsOf(a.text[a.caret:min(a.next(), r.End)]), 1)
		return line.Caret(at, end)
	}
	return line
}
