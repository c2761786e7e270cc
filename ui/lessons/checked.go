package lessons

import (
	"context"

	"udaflab/sim/lab"
	"udaflab/ui/findings"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// quickly bounds a check that someone is waiting for. A count of runs, unlike a time, marks alike on any machine.
var quickly = lab.CheckOptions{Budget: 400}

// checkOf searches the functions of a stop's own case.
func checkOf(ctx context.Context, l *lab.Lab, stop Stop) (*lab.Checked, error) {
	return l.Check(ctx, stop.Run.Spec, quickly)
}

// CheckLines draws what a note's check found: the count, and the first fault in full.
func CheckLines(checked *lab.Checked, width int) []text.Line {
	command := text.Styled(theme.Muted, "$ ").Add(theme.Bold, "udaflab check")
	lines := []text.Line{text.Spread(command, findings.Summary(checked.Report), width), nil}
	if faults := checked.Faults(); len(faults) > 0 {
		lines = append(lines, findings.Title(faults[0]).Wrap(width)...)
		return append(lines, findings.Details(faults[0], width)...)
	}
	for _, search := range checked.Searches {
		lines = append(lines, findings.Tried(search, width)...)
	}
	return lines
}
