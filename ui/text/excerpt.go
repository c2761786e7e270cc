package text

import (
	"fmt"
	"strings"

	"udaflab/sim/source"
	"udaflab/ui/theme"
)

// Excerpt draws the line on which span starts, with marks under the span.
func Excerpt(span source.Span, width int) []Line {
	plain := func(s string) Line { return Plain(strings.ReplaceAll(s, "\t", " ")) }
	number, _ := span.Position()
	label := Styled(theme.Muted, fmt.Sprintf("%s:%d  ", span.File.Name, number)).CutLeft(width / 2)
	room := width - label.Width()
	start, marked, rest := span.Line()
	before, place := plain(strings.TrimLeft(start, " \t")), plain(marked).With(theme.Bold)
	before = before.CutLeft(room - min(place.Width()+1, room/2))
	marks := strings.Repeat("^", max(min(place.Width(), room-before.Width()), 1))
	return []Line{
		Join(label, before, place, plain(rest)).Cut(width),
		Plain(Spaces(label.Width()+before.Width())).Add(theme.Bad|theme.Bold, marks),
	}
}
