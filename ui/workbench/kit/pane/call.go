package pane

import (
	"fmt"
	"path/filepath"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/widget"
)

// wideCall is the width from which the pane is laid out generously.
const wideCall = 90

// callPane answers what was called, why, and what came of it.
type callPane struct{}

func (callPane) Name() Name                         { return Call }
func (callPane) Interest(*cursor.Position) Interest { return Telling }

func (callPane) Body(at *cursor.Position, width, _ int) Body {
	if at.Number == 0 {
		return noCalls(at, width)
	}
	lines := []text.Line{lifecycleStrip(at, width)}
	if width >= wideCall {
		lines = append(lines, nil)
	}
	lines = append(lines, callLines(at, width)...)
	if fault := at.Fault(); fault != nil {
		lines = append(lines, failureLines(fault, width)...)
	}
	lines = append(lines, text.Paragraph(theme.Plain, at.Trace.Why(at.Step), width)...)
	if at.Unrepeatable {
		warning := text.Styled(theme.Warning, "This task does not do the same each time, so this replay is not what the run saw.")
		lines = append(lines, warning.Hang(text.Styled(theme.Warning|theme.Bold, "! Not repeatable  "), width)...)
	}
	body := Lines(slices.Concat(lines, printed(at.Output, width), stack(at.Fault(), width), pigLines(at, width)))
	body.Note, body.Alarm = callNote(at), at.Fault() != nil
	return body
}

func noCalls(at *cursor.Position, width int) Body {
	if fault := at.Fault(); fault != nil {
		body := Lines(failureLines(fault, width))
		body.Alarm = true
		return body
	}
	return remark("This query calls no UDAF, UDTF or UDF, so there is nothing to step through.", width)
}

func callNote(at *cursor.Position) text.Line {
	note := text.Plain(siteName(at, at.Site)).Add(theme.Muted, " in ").Add(theme.Plain, at.Task.Name)
	if mode := at.Mode.String(); mode != "" {
		note = note.Add(theme.Faint, " · ").Add(ModeStyle(mode)|theme.Bold, mode)
	}
	return note
}

// callLines shows the call and what it returned, on one line if they fit.
func callLines(at *cursor.Position, width int) []text.Line {
	call := text.Styled(theme.Accent|theme.Bold, at.Method.String()).Add(theme.Muted, "(")
	room := width - call.Width() - 1
	if width >= wideCall {
		room += width * 2 / 3
	}
	call = text.Join(call, arguments(at, room).With(theme.Bold)).Add(theme.Muted, ")")
	label := text.Styled(theme.Good, "  → ")
	result := outcome(at, width-label.Width())
	switch {
	case len(result) == 0 && call.Width() > width:
		return call.Wrap(width)
	case len(result) == 0:
	case call.Width()+label.Width()+result.Width() <= width:
		call = text.Join(call, label, result)
	default:
		return append(call.Wrap(width), text.Join(label, result))
	}
	return []text.Line{tagged(call, roleOf(at.Method), width)}
}

func arguments(at *cursor.Position, width int) text.Line {
	var line text.Line
	add := func(part text.Line) {
		if len(line) > 0 && len(part) > 0 {
			line = line.Add(theme.Muted, ", ")
		}
		line = text.Join(line, part)
	}
	if !at.Site.Pig.As.HoldsState() { // there, the buffer is the instance itself
		add(text.Plain(at.Buffer.String()))
	}
	switch {
	case at.Missing != "" && at.Method.TakesArgs():
		add(text.Styled(theme.Faint, "…"))
	case at.Method == lifecycle.Iterate && at.Args == nil:
		add(text.Styled(theme.Muted|theme.Italic, "null"))
	case at.Method.TakesArgs():
		add(at.Print.List(at.Args, width-line.Width()-2))
	case at.Method == lifecycle.Init:
		add(text.Styled(ModeStyle(at.Mode.String()), at.Mode.String()))
	}
	for _, param := range at.Params {
		if at.Method == lifecycle.Configure {
			break
		}
		part := text.Plain(param.Type.String())
		if param.Constant {
			part = text.Join(part.Add(theme.Muted, " = "), at.Print.Value(param.Value, width/2))
		}
		add(part)
	}
	return line.Cut(width)
}

func outcome(at *cursor.Position, width int) text.Line {
	switch t, isType := at.Returns.(value.Type); {
	case at.Method == lifecycle.ProcessRow && at.Fault() == nil:
		return text.Styled(theme.Good, "forwards "+countForwards(at))
	case at.Missing != "" || at.Failure != nil || at.Method == lifecycle.Forward:
		return nil
	case isType:
		return text.Styled(theme.Good|theme.Bold, t.String()).Cut(width)
	case at.Method.GivesValue():
		return at.Print.Value(at.Returns, width).In(theme.Good).With(theme.Bold)
	}
	return nil
}

func failureLines(fault *trace.Failure, width int) []text.Line {
	if fault.Call == nil {
		return widget.Problem(fault, width)
	}
	lines := widget.Failure(fault.Call.Message, width)
	if place := fault.Call.Location; place.Line > 0 {
		lines = append(lines, text.Styled(theme.Muted, "  at ").Add(theme.Plain, fmt.Sprintf("%s:%d", filepath.Base(place.File), place.Line)))
	}
	return lines
}

func stack(fault *trace.Failure, width int) []text.Line {
	if fault == nil || fault.Call == nil || len(fault.Call.Stack) < 2 {
		return nil
	}
	return labelled("stack   ", theme.Muted, fault.Call.Stack, width)
}

func printed(output string, width int) []text.Line {
	return labelled("prints  ", theme.Italic, text.Lines(output), width)
}

// labelled sets the first few of some lines behind a label.
func labelled(label string, style theme.Style, all []string, width int) []text.Line {
	const most = 12
	var lines []text.Line
	for _, line := range all[:min(len(all), most)] {
		lines = append(lines, text.Styled(theme.Muted, label).Add(style, line).Cut(width))
		label = text.Spaces(len(label))
	}
	if len(all) > most {
		lines = append(lines, text.Styled(theme.Muted, label+"and "+words.Count(len(all)-most, "more line")+"; enter shows all"))
	}
	return lines
}
