package cli

import (
	"fmt"

	"udaflab/sim/lab"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// printDump prints a Pig result as DUMP does.
func printDump(out stream, t *trace.Trace) {
	for _, row := range t.Rows {
		fmt.Fprintln(out, out.exact(t.Text(t.Row(row))))
	}
}

// printDescribed prints the lines that the script printed after so many queries.
func printDescribed(out stream, run *lab.Run, queries int) {
	for _, line := range run.Printed {
		if line.After == queries {
			fmt.Fprintln(out, out.exact(line.Text))
		}
	}
}

// tabulate returns rows of a result as a format takes them: Pig's collections are nested only in JSON.
func tabulate(t *trace.Trace, rows []value.Row, format string) ([]value.Field, []value.Row) {
	if format == "json" {
		return t.Tabulate(rows, t.Plain)
	}
	return t.Tabulate(rows, func(v value.Value) value.Value { return t.Text(v) })
}

// choiceLines says which way the engine took for each statement, why, and what each way holds in memory.
func choiceLines(t *trace.Trace) (lines []text.Line) {
	for _, choice := range t.Choices() {
		lines = append(lines, nil, text.Styled(theme.Bold, choice.Statement+" "+choice.Alias).Add(theme.Muted, " · ").
			Add(theme.Accent, choice.Way()).Add(theme.Plain, ", because "+choice.Reason))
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
