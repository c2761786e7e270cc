package lineup

import (
	"slices"
	"strconv"
	"strings"

	"udaflab/sim/lab"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/pane"
)

const (
	mostCalls  = 12 // of one job
	mostJobs   = 16
	labelWidth = 12
	widestSide = 60
	roomySide  = 44 // the least in which a heading tells of the plan
)

// Lines draws the line-up under a heading of one line. If they fit in height, rules part the tasks.
func (l *Lineup) Lines(width, height int) []text.Line {
	side := min(max((width-labelWidth-3)/2, 4), widestSide)
	join := func(label, left, right text.Line) text.Line {
		return text.Join(label.Fit(labelWidth), left.Fit(side), text.Styled(theme.Faint, " │ "), right.Fit(side))
	}
	rule := text.Styled(theme.Faint, strings.Repeat("─", labelWidth+side+1)+"┼"+strings.Repeat("─", side+1))
	plain := []text.Line{join(nil, heading(l.runs[0], side), heading(l.runs[1], side))}
	ruled := slices.Clone(plain)
	for n, j := range l.jobs[:min(len(l.jobs), mostJobs)] {
		if n == 0 || l.jobs[n-1].side != j.side || l.jobs[n-1].task != j.task {
			ruled = append(ruled, rule)
		}
		label, calls := j.label(), l.calls[j]
		for i := range min(max(len(calls[0]), len(calls[1])), mostCalls+1) {
			line := join(label, callAt(l.runs[0].Trace(), calls[0], i, side), callAt(l.runs[1].Trace(), calls[1], i, side))
			plain, ruled, label = append(plain, line), append(ruled, line), nil
		}
	}
	if len(l.jobs) > mostJobs {
		plain = append(plain, text.Styled(theme.Muted, "The later tasks are left out."))
	} else if len(ruled) <= height {
		return ruled
	}
	return plain
}

// Centred draws the line-up in a box, in the middle of an area.
func (l *Lineup) Centred(width, height int) []text.Line {
	lines := l.Lines(width-text.BoxWidth, height-text.BoxHeight)
	box := text.Box{Title: text.Join(text.Styled(theme.Bold, string(Name)).Add(theme.Faint, " · "), l.about()), Border: theme.Faint}
	box.Footer = text.Overflow(0, len(lines)+text.BoxHeight-height)
	lines = box.Draw(lines, min(text.Widest(lines)+text.BoxWidth, width), min(len(lines)+text.BoxHeight, height))
	return append(make([]text.Line, (height-len(lines))/2), text.Indent((width-text.Widest(lines))/2, lines...)...)
}

func (l *Lineup) about() text.Line {
	legend := text.Styled(theme.Muted, "⇒ buffer after  → returns")
	if l.key == "" {
		return legend
	}
	return text.Join(text.Styled(theme.Muted, "the calls for ").Add(theme.Plain, l.key).Add(theme.Faint, " · "), legend)
}

func (j job) label() text.Line {
	switch {
	case j.side == mapSide && j.gives == 0:
		return text.Styled(theme.Partial1|theme.Bold, "map-"+strconv.Itoa(j.task)).Add(theme.Muted, " rows")
	case j.side == mapSide:
		return text.Styled(theme.Muted, text.FitRight("sends ", labelWidth-1))
	case j.gives == 0:
		return text.Styled(theme.Final|theme.Bold, "reduce")
	}
	return text.Styled(theme.Muted, text.FitRight("answers ", labelWidth-1))
}

func heading(run *lab.Run, width int) text.Line {
	engine, rest, _ := strings.Cut(run.Trace().Plan.Summary(), " ")
	line := text.Styled(theme.Bold|theme.Underline, strings.ToUpper(engine[:1])+engine[1:])
	if run.Case != nil && run.Case.Name != engine {
		line = line.Add(theme.Plain, " · "+run.Case.Name)
	}
	if width >= roomySide {
		return line.Add(theme.Muted, " "+rest)
	}
	return line
}

// callAt spells one of a job's calls as fully as it fits.
func callAt(t *trace.Trace, steps []int, i, width int) text.Line {
	switch {
	case i >= len(steps):
		return nil
	case i == mostCalls:
		return text.Styled(theme.Muted, "and "+words.Count(len(steps)-i, "more call"))
	}
	f, atHand := t.FrameAtHand(steps[i])
	name, printer := text.Styled(theme.Accent|theme.Bold, t.Step(steps[i]).Method.String()), show.For(t)
	if !atHand {
		return name
	}
	var line text.Line
	for brevity := range 3 {
		line = name
		if len(f.Args) > 0 {
			args := printer.List(f.Args, widestSide)
			if bag, isBag := f.Args[0].(value.Array); brevity == 2 && isBag && t.Engine().HasTuples() {
				args = text.Styled(theme.Muted, words.Count(len(bag), "tuple"))
			} else if brevity > 0 && len(f.Args) == 1 {
				args = brief(t, f.Args[0])
			}
			line = text.Join(line.Add(theme.Muted, "("), args).Add(theme.Muted, ")")
		}
		if line = text.Join(line, outcome(t, f, brevity)); line.Width() <= width {
			break
		}
	}
	return line.Cut(width)
}

// outcome shows what a call returned, or else what it left in its buffer.
func outcome(t *trace.Trace, f trace.Frame, brevity int) text.Line {
	arrow, ink, v := " → ", theme.Good, f.Returns
	switch {
	case f.Failure != nil:
		return text.Styled(theme.Bad, " ✗ fails")
	case f.Returned(f.Method):
	case f.After.Buffer != nil:
		arrow, ink, v = " ⇒ ", theme.Muted, f.After.Buffer
	default:
		return nil
	}
	shown := show.For(t).Value(v, widestSide)
	if brevity > 0 {
		shown = brief(t, v)
	}
	return text.Join(text.Plain(arrow), shown).In(ink)
}

// brief leaves out the names of a struct's fields.
func brief(t *trace.Trace, v value.Value) text.Line {
	if fields, named := v.(value.Struct); named && !t.Engine().HasTuples() {
		return text.Join(text.Plain("{"), show.For(t).List(fields.Values, widestSide), text.Plain("}"))
	}
	return show.For(t).Value(v, widestSide)
}

// Name is the title of the pane.
const Name pane.Name = "Side by side"

// A Pane shows whichever line-up it returns, and is absent while that is nil.
type Pane func() *Lineup

// Name implements pane.Pane.
func (Pane) Name() pane.Name { return Name }

// Interest implements pane.Pane.
func (p Pane) Interest(*cursor.Position) pane.Interest {
	if p() == nil {
		return pane.Absent
	}
	return pane.Telling
}

// Body implements pane.Pane.
func (p Pane) Body(_ *cursor.Position, width, height int) pane.Body {
	lines := p().Lines(width, height)
	return pane.Body{Note: p().about(), Pinned: 1, Len: len(lines) - 1,
		Draw: func(from, to int) []text.Line { return slices.Concat(lines[:1], lines[1+from:1+to]) }}
}
