package cli

import (
	"fmt"
	"strconv"
	"strings"

	"udaflab/sim/trace"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// callWidth is the room for a call, after which its buffer stands.
const callWidth = 44

// A callPrinter prints a line for each call, under a heading for each task.
type callPrinter struct {
	out   stream
	trace *trace.Trace
	task  *trace.Task
}

func (p *callPrinter) print(step trace.Step, detail trace.Detail) {
	if step.Task != p.task {
		if p.task != nil {
			p.out.print(nil)
		}
		p.task = step.Task
		p.out.print(text.Styled(theme.Bold, step.Task.Name).Add(theme.Muted, " · "+step.Task.Label()))
	}
	margin := len(strconv.Itoa(p.trace.Len())) + 2
	number := text.Styled(theme.Muted, fmt.Sprintf("%*d  ", margin, step.Number))
	line := text.Join(number, spellCall(scene.Of(p.trace, step, detail)))
	if step.Buffer != 0 {
		line = line.Add(theme.Plain, text.Spaces(max(margin+callWidth-line.Width(), 0)+2))
		line = line.Add(theme.Muted, step.Buffer.String()+" ")
		if len(step.Key) > 0 {
			line = line.Add(theme.String, p.trace.ShowKey(step.Key)+" ")
		}
		line = line.Add(theme.Plain, p.trace.ShowState(detail.After.Buffer))
	}
	p.out.print(line)
	p.out.print(text.Indent(margin+4, spellLines(p.trace, step.Site.Function.Info(), linesOf(step, detail))...)...)
	p.out.print(text.Indent(margin+4, remarks(detail)...)...)
}

func spellCall(s scene.Scene) text.Line {
	var line text.Line
	if s.IsForward() {
		line = text.Plain("  ")
	}
	call := s.Call()
	line = line.Add(theme.Muted, s.Owner()).Add(theme.Accent, call.Method)
	line = line.Add(theme.Plain, "("+call.Arguments(s.Trace.Show)+")")
	if call.Returned {
		line = line.Add(theme.Good, " → "+s.Trace.Show(call.Returns))
	}
	return line
}

// remarks says what a call printed or threw.
func remarks(detail trace.Detail) []text.Line {
	var lines []text.Line
	if detail.Output != "" {
		lines = labelled(theme.Muted, "printed: ", strings.TrimSuffix(detail.Output, "\n"))
	}
	if detail.Unrepeatable {
		lines = append(lines, labelled(theme.Warning, "not repeatable: ", "this replay disagrees with the run")...)
	}
	if detail.Failure != nil {
		lines = append(lines, labelled(theme.Bad, "failed: ", detail.Failure.Error())...)
	}
	return lines
}

// choiceLines says which way the engine took for each statement, why, and what each way holds in memory.
func choiceLines(t *trace.Trace) (lines []text.Line) {
	for _, choice := range t.Choices() {
		heading := text.Styled(theme.Bold, choice.Statement+" "+choice.Alias).Add(theme.Muted, " · ")
		lines = append(lines, nil, heading.Add(theme.Accent, choice.Way()).Add(theme.Plain, ", because "+choice.Reason))
		for i, way := range choice.Ways {
			if choice.Senders == nil || t.Failure != nil {
				break
			}
			line, held := text.Plain(fmt.Sprintf("  %-12s ", way.Name)), words.Count(choice.Held[i], "tuple")
			switch {
			case i == choice.Taken:
				line = line.Add(theme.Plain, "held at most "+held+" in memory")
			case way.Obstacle == "":
				line = line.Add(theme.Muted, "would hold "+held)
			default:
				line = line.Add(theme.Muted, "ruled out: "+way.Obstacle)
			}
			lines = append(lines, line)
		}
	}
	return lines
}
