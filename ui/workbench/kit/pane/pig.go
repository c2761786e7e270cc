package pane

import (
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/trace"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// pigRoles holds the roles of each of Pig's interfaces that has several working methods.
var pigRoles = [][]role{
	{{lifecycle.Initial, "a tuple", "partial"}, {lifecycle.Intermed, "partials", "partial"}, {lifecycle.FinalStage, "partials", "answer"}},
	{{lifecycle.Accumulate, "batch", "self"}, {lifecycle.GetValue, "self", "answer"}, {lifecycle.Cleanup, "self", "as new"}},
}

// pigRolesAround returns the roles of the interface that has a method, or none.
func pigRolesAround(method lifecycle.Method) []role {
	for _, roles := range pigRoles {
		if slices.ContainsFunc(roles, func(r role) bool { return r.method == method }) {
			return roles
		}
	}
	return nil
}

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
		add("way", text.Styled(theme.Keyword|theme.Bold, choice.Way.String()).Add(theme.Muted, " for "+choice.Alias+": ").Add(theme.Plain, choice.Reason))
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
	for _, way := range plan.Ways() {
		if way > 0 {
			line = line.Add(theme.Faint, " · ")
		}
		switch held := way.String() + " " + words.Number(choice.Held[way]); {
		case way == choice.Way:
			line = line.Add(theme.Keyword|theme.Bold, "["+held+"]")
		case choice.Obstacles[way] != "":
			line = line.Add(theme.Muted, way.String()+" ruled out")
		default:
			line = line.Add(theme.Plain, held)
		}
	}
	return line
}

// namesItsOwner reports whether a step's method can only be that of the job's one loader or one storer.
func namesItsOwner(step trace.Step) bool {
	as := step.Site.Pig.As
	return (as == lifecycle.PigLoad || as == lifecycle.PigStore) && step.Method != lifecycle.Construct
}
