package pane

import (
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// pigStyle inks a stage of Pig's like the mode that has the same job in Hive.
func pigStyle(label string) theme.Style {
	inks := []struct {
		word  string
		style theme.Style
	}{{"initial", theme.Partial1}, {"intermed", theme.Partial2}, {"final", theme.Final}, {"accumulate", theme.Complete}, {"bags", theme.Complete}}
	for _, ink := range inks {
		if strings.Contains(label, ink.word) {
			return ink.style
		}
	}
	return theme.Muted
}

// pigLines says which way Pig chose and why, what each way holds in memory, and what has been warned of so far.
func pigLines(at *cursor.Position, width int) []text.Line {
	var lines []text.Line
	add := func(label string, line text.Line) {
		lines = append(lines, line.Hang(text.Styled(theme.Muted, text.Fit(label, len("warned  "))), width)...)
	}
	if choice, made := at.Trace.ChoiceAt(at.Number); made {
		add("way", text.Styled(theme.Keyword|theme.Bold, choice.Way()).Add(theme.Muted, " for "+choice.Alias+": ").Add(theme.Plain, choice.Reason))
		if choice.Senders != nil && at.Trace.Failure == nil {
			add("memory", heldLine(choice))
		}
	}
	for _, warnings := range at.Trace.WarningsAt(at.Number) {
		add("warned", text.Styled(theme.Warning|theme.Bold, words.Number(warnings.Count)+" × ").Add(theme.Warning, warnings.Kind))
	}
	return lines
}

func heldLine(choice trace.Choice) text.Line {
	line := text.Styled(theme.Muted, "most tuples held: ")
	for i, way := range choice.Ways {
		if i > 0 {
			line = line.Add(theme.Faint, " · ")
		}
		switch held := way.Name + " " + words.Number(choice.Held[i]); {
		case i == choice.Taken:
			line = line.Add(theme.Keyword|theme.Bold, "["+held+"]")
		case way.Obstacle != "":
			line = line.Add(theme.Muted, way.Name+" ruled out")
		default:
			line = line.Add(theme.Plain, held)
		}
	}
	return line
}

// namesItsOwner reports whether a step's method can only be that of the job's one loader or one storer.
func namesItsOwner(step trace.Step) bool {
	as := step.Site.Pig.As
	return as.HoldsState() && !as.Evaluates() && !step.Method.Plays(lifecycle.MakesBuffer)
}
