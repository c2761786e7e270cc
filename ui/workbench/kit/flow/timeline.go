package flow

import (
	"slices"
	"strings"

	"udaflab/sim/trace"
	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// A timeline is the run on one line: a name and a bar for each span.
type timeline []bar

type bar struct {
	scene.Span
	x, width int // of the bar itself, which follows the name
}

func (b bar) steps() int { return b.Last - b.First + 1 }

// cellOf returns the cell of the bar that stands for a step. Its ends stand for the span's.
func (b bar) cellOf(step int) int { return (step - b.First) * (b.width - 1) / max(b.steps()-1, 1) }

func timelineOf(t *trace.Trace, width int) (all timeline) {
	const leastSpan = 13
	spans, room := scene.Timeline(t, width/leastSpan), width-1
	for _, span := range spans {
		room -= text.Width(span.Name) + 3
	}
	if room < 0 {
		spans, room = []scene.Span{{First: 1, Last: t.Len()}}, max(width-4, 0)
	}
	x := 0
	for _, span := range spans {
		x += text.Width(span.Name) + 2
		b := bar{span, x, 1 + room*span.Last/t.Len() - room*(span.First-1)/t.Len()}
		all, x = append(all, b), x+b.width
	}
	return all
}

// stepAt returns the step nearest to a cell. A name stands for the first step of its span.
func (t timeline) stepAt(x int) (step int) {
	for _, b := range t {
		gaps := max(b.width-1, 1)
		step = b.First + min((max(x-b.x, 0)*(b.steps()-1)+gaps/2)/gaps, b.steps()-1)
		if x < b.x+b.width {
			break
		}
	}
	return step
}

func (t timeline) draw(at *cursor.Position, o Options) (line text.Line) {
	for _, b := range t {
		name, done := theme.Muted, 0
		holds := func(step int) bool { return step >= b.First && step <= b.Last }
		if holds(at.Number) {
			name, done = lit, b.cellOf(at.Number)
		} else if at.Number > b.Last {
			done = b.width
		}
		cells := text.Styled(theme.Accent, strings.Repeat("━", done))
		cells = cells.Add(theme.Faint, strings.Repeat("─", b.width-done))
		put := func(step int, style theme.Style, glyph string) {
			if x := b.cellOf(step); holds(step) {
				cells = slices.Concat(cells.Slice(0, x).Add(style, glyph), cells.Slice(x+1, b.width))
			}
		}
		for _, step := range o.Notes {
			put(step, theme.Changed, "◆")
		}
		put(at.Number, lit, "●")
		if at.Trace.Failure != nil {
			put(at.Trace.Len(), theme.Bad|theme.Bold, "✗")
		}
		line = text.Join(line.Add(name, " "+b.Name+" "), cells)
	}
	if o.Pointed == "calls" {
		return line.In(theme.Changed)
	}
	return line
}
