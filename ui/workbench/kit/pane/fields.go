package pane

import (
	"udaflab/sim/lang"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// fieldLines sets fields beside a label, with what changed as old → new.
// Each takes one line, unless spacious lets a collection take more.
func fieldLines(printer show.Printer, label text.Line, fields []scene.Field, spacious bool, width int) []text.Line {
	nameWidth := 0
	for _, field := range fields {
		nameWidth = max(nameWidth, min(text.Plain(field.Name).Width(), width/3))
	}
	var lines []text.Line
	for _, field := range fields {
		head := label
		if nameWidth > 0 {
			head = text.Join(label, text.Styled(theme.Muted, field.Name).Fit(nameWidth), text.Plain(" "))
		}
		lines = append(lines, valueLines(printer, head, field, spacious, width)...)
		label = text.Plain(text.Spaces(label.Width()))
	}
	return lines
}

// valueLines puts a value beside its head. Any further lines start at the margin, where there is more room.
func valueLines(printer show.Printer, head text.Line, field scene.Field, spacious bool, width int) []text.Line {
	const margin = 1
	draw := func(room int) []text.Line {
		switch changed := field.Changed(); {
		case changed && spacious:
			return printer.Change(field.Before, field.After, room)
		case changed:
			return []text.Line{printer.Value(field.After, room).In(theme.Changed)}
		case spacious:
			return printer.Listed(field.After, room)
		}
		return []text.Line{printer.Value(field.After, room)}
	}
	lines := draw(width - head.Width())
	if len(lines) == 1 {
		return []text.Line{text.Join(head, lines[0])}
	}
	lines = draw(width - margin)
	if len(lines) > 1 && head.Width()+lines[0].Width() <= width {
		head, lines = text.Join(head, lines[0]), lines[1:]
	}
	return append([]text.Line{head}, text.Indent(margin, lines...)...)
}

// stateLines shows the evaluator's fields and the statics, where there are any.
func stateLines(at *cursor.Position, width int) []text.Line {
	var lines []text.Line
	section := func(name string, fields []scene.Field) {
		if len(fields) > 0 {
			lines = append(lines, fieldLines(at.Print, text.Styled(theme.Keyword, name), fields, true, width-2)...)
		}
	}
	section("static ", at.Statics())
	section(lang.T("field  "), at.EvaluatorFields())
	return text.Indent(2, lines...)
}
