package pane

import (
	"path/filepath"
	"slices"
	"strconv"

	"udaflab/sim/lifecycle"
	"udaflab/ui/highlight"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// sourcePane shows the function's code at the running method, or at the line that failed.
type sourcePane struct{ highlighted highlight.Cache }

func (*sourcePane) Name() Name { return Source }

func (*sourcePane) Interest(at *cursor.Position) Interest {
	if at.Number == 0 {
		return Absent
	}
	return Idle
}

func (p *sourcePane) Body(at *cursor.Position, width, height int) Body {
	file, place := at.Running()
	if file == nil {
		return remark("The source of "+at.Site.Name+" is not at hand.", width)
	}
	code := listing{lines: p.highlighted.File(file), offset: file.LineOffset, width: width, roomy: height >= 12}
	code.method, code.failing = at.Around(place)
	code.missed = at.Missed(file)
	// Only the lines of the place may wrap, so the rest need not be measured.
	first, last := min(max(place.Line-1, 0), len(code.lines)), min(max(place.Line, place.EndLine), len(code.lines))
	last = min(last, first+height)
	own := code.drawAll(first, last, true)
	if len(own) > height && code.failing == 0 && !code.roomy {
		own = code.drawAll(first, last, false)
	}
	extra := len(own) - (last - first)
	body := Body{Len: len(code.lines) + extra, From: first, To: first + len(own)}
	body.Note = text.Styled(theme.Muted, filepath.Base(file.Name))
	if place.Line == 0 && at.Missing == "" {
		body.Note = body.Note.Add(theme.Muted, " has no "+at.Method.String())
	}
	body.Draw = Each(func(row int) text.Line {
		switch {
		case row < body.From:
			return code.draw(row, false)[0]
		case row < body.To:
			return own[row-body.From]
		}
		return code.draw(row-extra, false)[0]
	})
	return body
}

// A listing is a file as a step shows it: only the running method is in colour.
type listing struct {
	lines   []text.Line
	offset  int // of the line numbers
	method  lifecycle.Location
	failing int   // a line, or 0
	missed  []int // lines that never ran
	width   int
	roomy   bool
}

func (l listing) drawAll(from, to int, wrap bool) []text.Line {
	var rows []text.Line
	for i := from; i < to; i++ {
		rows = append(rows, l.draw(i, wrap)...)
	}
	return rows
}

// draw returns line i behind its number, on more rows than one only if it may wrap.
func (l listing) draw(i int, wrap bool) []text.Line {
	style, mark, code := theme.Faint, "  ", l.lines[i]
	switch {
	case i+1 == l.failing:
		style, mark = theme.Bad|theme.Bold, "✗ "
	case slices.Contains(l.missed, i+1):
		style, mark, code = theme.Warning, "∅ ", code.In(theme.Comment)
	case i+1 >= l.method.Line && i+1 <= l.method.EndLine:
		style, mark = theme.Accent, "┃ "
	default:
		code = code.In(theme.Comment)
	}
	digits, indent := len(strconv.Itoa(len(l.lines)+l.offset)), indentOf(code)
	code = code.Slice(indent, indent+3*l.width)
	// A method of a nested class starts at the margin.
	if first := l.method.Line - 1; first >= 0 && first < len(l.lines) {
		indent = max(indent-indentOf(l.lines[first]), 0)
	}
	if !l.roomy { // a narrow pane cannot spare the margin
		indent /= 2
	}
	indent = min(indent, l.width/2)
	rows := []text.Line{code}
	if wrap {
		rows = code.Wrap(l.width - digits - len("  ") - indent)
	}
	number := strconv.Itoa(i + 1 + l.offset)
	for n, row := range rows {
		rows[n] = text.Join(text.Styled(style, text.FitRight(number, digits)+mark+text.Spaces(indent)), row)
		number = ""
		if i+1 == l.failing {
			rows[n], mark = rows[n].Fit(l.width).On(theme.Failing), "  "
		}
	}
	return rows
}

func indentOf(line text.Line) int {
	for i, r := range line.String() {
		if r != ' ' {
			return i
		}
	}
	return 0
}
