package pane

import (
	"udaflab/sim/lang"
	"udaflab/sim/trace"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// choiceLines says which way the engine chose and why, what each way holds in memory, and what has been warned of.
func choiceLines(at *cursor.Position, width int) []text.Line {
	var lines []text.Line
	add := func(label string, line text.Line) {
		lines = append(lines, line.Hang(text.Styled(theme.Muted, text.Fit(label, len("warned  "))), width)...)
	}
	if choice, made := at.Trace.ChoiceAt(at.Number); made {
		way := text.Styled(theme.Keyword|theme.Bold, choice.Way())
		add(lang.T("way"),
			way.Add(theme.Muted, lang.Sprintf(" for %s: ", choice.Alias)).Add(theme.Plain, choice.Reason))
		if choice.Senders != nil && at.Trace.Failure == nil {
			add(lang.T("memory"), heldLine(choice))
		}
	}
	for _, warnings := range at.Trace.WarningsAt(at.Number) {
		count := text.Styled(theme.Warning|theme.Bold, words.Number(warnings.Count)+" × ")
		add(lang.T("warned"), count.Add(theme.Warning, warnings.Kind))
	}
	return lines
}

func heldLine(choice trace.Choice) text.Line {
	line := text.Styled(theme.Muted, lang.T("most tuples held: "))
	for i, way := range choice.Ways {
		if i > 0 {
			line = line.Add(theme.Faint, " · ")
		}
		switch held := way.Name + " " + words.Number(choice.Held[i]); {
		case i == choice.Taken:
			line = line.Add(theme.Keyword|theme.Bold, "["+held+"]")
		case way.Obstacle != "":
			line = line.Add(theme.Muted, lang.Sprintf("%s ruled out", way.Name))
		default:
			line = line.Add(theme.Plain, held)
		}
	}
	return line
}
