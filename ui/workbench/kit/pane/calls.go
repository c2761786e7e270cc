package pane

import (
	"strconv"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// callsPane lists every call of the run. Those still to come show no values.
type callsPane struct{ flags Flags }

// Flags picks out steps in the Calls pane.
type Flags interface {
	// Flag returns what to draw before a step's call, if anything.
	Flag(step int) text.Line
	// Seeking reports whether the user is going from hit to hit, which brings the pane to the front.
	Seeking() bool
}

func (*callsPane) Name() Name { return Calls }

func (p *callsPane) Interest(at *cursor.Position) Interest {
	switch {
	case at.Number == 0:
		return Absent
	case p.flags != nil && p.flags.Seeking():
		return Telling
	}
	return Idle
}

func (p *callsPane) Body(at *cursor.Position, width, _ int) Body {
	t := at.Trace
	digits := len(strconv.Itoa(t.Len()))
	return Body{
		Len: t.Len(), From: at.Number - 1, To: at.Number,
		Step: func(row int) int { return row + 1 },
		Draw: Each(func(row int) text.Line {
			step := t.Step(row + 1)
			line := text.Styled(theme.Faint, text.FitRight(strconv.Itoa(step.Number), digits)+" ")
			if p.flags != nil {
				line = text.Join(line, p.flags.Flag(step.Number))
			}
			var task text.Line
			if step.Number == step.Task.First {
				task = text.Styled(ModeStyle(step.Task.Label()), step.Task.Name)
			}
			line = text.Spread(text.Join(line, callSummary(at, step, width-2-line.Width())), task, width-2)
			if step.Number == t.Len() && t.Failure != nil && t.Failure.Call != nil {
				return marked(failed, line, width)
			}
			return marked(current(step.Number == at.Number), line, width)
		}),
	}
}

func callSummary(at *cursor.Position, step trace.Step, width int) text.Line {
	name := step.Method.String()
	if step.Method == lifecycle.Forward {
		name = "╰ " + name
	}
	if len(at.Trace.Plan.Uses) > 1 && step.Method != lifecycle.Forward && !namesItsOwner(step) {
		name = step.Site.Name + "." + name
	}
	if step.Number > at.Number {
		return text.Styled(theme.Faint, name)
	}
	line := text.Plain(name)
	if step.Number == at.Number {
		line = line.With(theme.Bold)
	}
	if step.Method == lifecycle.Init {
		return line.Add(theme.Muted, " "+step.Mode.String())
	}
	if len(step.Key) > 0 {
		line = text.Join(line, text.Plain(" "), at.Print.Key(step.Key, width/3).In(theme.Muted))
	}
	detail, known := at.Trace.DetailNear(step.Number, at.Number)
	switch room := width - line.Width() - 1; {
	case !known || detail.Failure != nil:
	case step.Method.GivesValue() && step.Method != lifecycle.Forward:
		line = text.Join(line.Add(theme.Good, " → "), at.Print.Value(detail.Returns, room-2).In(theme.Good))
	case step.Method.TakesArgs():
		line = text.Join(line, text.Plain(" "), at.Print.List(detail.Args, room))
	}
	return line
}
