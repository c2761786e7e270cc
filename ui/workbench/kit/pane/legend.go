package pane

import (
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// A role says what a method turns into what.
type role struct {
	method   lifecycle.Method
	from, to string
}

// roles holds those of a UDAF's four working methods.
var roles = []role{
	{lifecycle.Iterate, "row", "buffer"},
	{lifecycle.TerminatePartial, "buffer", "partial"},
	{lifecycle.Merge, "partial", "buffer"},
	{lifecycle.Terminate, "buffer", "answer"},
}

func roleOf(method lifecycle.Method) text.Line {
	for _, role := range slices.Concat(roles, pigRolesAround(method)) {
		if role.method == method {
			return text.Styled(theme.Muted|theme.Italic, role.from+" → "+role.to)
		}
	}
	return nil
}

// legend lists the roles, with the step's own picked out. It is empty for a function that has but one working method.
func legend(at *cursor.Position) []text.Line {
	roles := roles
	if at.Site.Function.Info().Kind != lifecycle.Aggregate {
		roles = pigRolesAround(at.Method)
	}
	lines, nameWidth := make([]text.Line, len(roles)), 0
	for _, role := range roles {
		nameWidth = max(nameWidth, len(role.method.String())+1)
	}
	for i, role := range roles {
		style := theme.Comment
		if role.method == at.Method {
			style = theme.Accent | theme.Bold
		}
		lines[i] = text.Styled(style, text.Fit(role.method.String(), nameWidth)+text.FitRight(role.from, 8)+" → "+role.to)
	}
	return lines
}
