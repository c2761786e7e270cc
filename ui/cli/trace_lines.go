package cli

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/search"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// linesOf returns the stops of a call that looked at its lines. A forward has none, as it is part of another call.
func linesOf(step trace.Step, detail trace.Detail) []lifecycle.Line {
	if step.Method.Plays(lifecycle.Forwards) {
		return nil
	}
	return detail.After.Lines
}

// isCut reports whether a call ran more lines than these.
func isCut(stops []lifecycle.Line) bool { return len(stops) > 0 && !stops[len(stops)-1].End }

// linesAsValue lists each line with the variables as they were before it ran.
func linesAsValue(stops []lifecycle.Line) value.Array {
	names, lines := []string{"file", "line", "function", "depth", "locals"}, value.Array{}
	for _, stop := range stops {
		if at := stop.Location; !stop.End {
			values := []value.Value{at.File, int64(at.Line), stop.Function, int64(stop.Depth), stop.Locals}
			lines = append(lines, value.Struct{Names: names, Values: values})
		}
	}
	return lines
}

// spellLines gives each line with its code, and the variables that it changed.
func spellLines(t *trace.Trace, info lifecycle.Info, stops []lifecycle.Line) (lines []text.Line) {
	const deepest = 16
	for i, stop := range stops {
		if stop.End {
			break
		}
		line := text.Styled(theme.Muted, text.Spaces(2*min(stop.Depth, deepest))+search.SpellLine(stop.Location))
		if code := info.Span(stop.Location).Text(); code != "" {
			line = line.Add(theme.Plain, "  "+code)
		}
		later := stops[i+1:]
		if next := slices.IndexFunc(later, func(l lifecycle.Line) bool { return l.Call == stop.Call }); next >= 0 {
			if changes := changesBetween(t, stop, later[next]); changes != "" {
				line = line.Add(theme.Changed, "  ⇒ "+changes)
			}
		}
		lines = append(lines, line)
	}
	if isCut(stops) {
		const format = "the call goes on, but only its first %s can be followed"
		lines = append(lines, text.Styled(theme.Warning, fmt.Sprintf(format, words.Count(len(stops), "line"))))
	}
	return lines
}

func changesBetween(t *trace.Trace, before, after lifecycle.Line) string {
	var changes []string
	add := func(before, after value.Struct) {
		for i, name := range after.Names {
			old, had := before.Get(name)
			if now := t.ShowState(after.Values[i]); !had || t.ShowState(old) != now {
				changes = append(changes, name+" = "+now)
			}
		}
	}
	add(before.Locals, after.Locals)
	add(before.Fields, after.Fields)
	add(before.Statics, after.Statics)
	return strings.Join(changes, ", ")
}
