package text

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"udaflab/ui/theme"
)

// Paragraph wraps s, which may have line breaks of its own, in one style.
func Paragraph(style theme.Style, s string, width int) []Line {
	var lines []Line
	for _, line := range Lines(s) {
		lines = append(lines, Styled(style, line).Wrap(width)...)
	}
	return lines
}

// Wrap breaks l into at least one line of at most width cells, at spaces where it can.
func (l Line) Wrap(width int) []Line {
	width = max(width, 1)
	if l.Width() <= width {
		return []Line{l}
	}
	var lines []Line
	for len(l) > 0 {
		end, next := l.breakWithin(width)
		line, _ := l.splitAt(end)
		_, l = l.splitAt(next)
		lines = append(lines, line.Cut(width))
	}
	return lines
}

// Hang wraps l after a label, and indents the further lines to match.
func (l Line) Hang(label Line, width int) []Line {
	lines := l.Wrap(width - label.Width())
	for i, line := range lines {
		lines[i] = Join(label, line)
		label = Plain(Spaces(label.Width()))
	}
	return lines
}

// A place is a byte of a span, and the cells of that span before it.
type place struct{ span, offset, cells int }

// closingMarks never start a line of Chinese.
const closingMarks = "，。、；：？！）》」』"

// breakWithin returns where l's first wrapped line ends, and where the next starts.
func (l Line) breakWithin(width int) (end, next place) {
	used, inWords, found := 0, false, false
	for i, s := range l {
		for here := (place{span: i}); here.offset < len(s.text); {
			cluster, cells := ansi.FirstGraphemeCluster(s.text[here.offset:], ansi.GraphemeWidth)
			after := place{i, here.offset + len(cluster), here.cells + cells}
			switch {
			case cluster == " " && inWords:
				end, next, found = here, after, true
			case cells > 1 && used > 0 && !strings.Contains(closingMarks, cluster): // Chinese needs no space
				end, next, found = here, here, true
			}
			inWords = inWords || cluster != " "
			used += cells
			if used > width && used > cells {
				if !found {
					return here, here
				}
				return end, next
			}
			here = after
		}
	}
	return place{span: len(l)}, place{span: len(l)}
}

// splitAt takes no longer for a long span than for a short one, so that wrapping is linear.
func (l Line) splitAt(p place) (before, after Line) {
	if p.span == len(l) || p.offset == 0 {
		return l[:p.span], l[p.span:]
	}
	s := l[p.span]
	if p.offset == len(s.text) {
		return l[:p.span+1], l[p.span+1:]
	}
	return Join(l[:p.span], Line{{s.text[:p.offset], p.cells, s.style}}),
		Join(Line{{s.text[p.offset:], s.width - p.cells, s.style}}, l[p.span+1:])
}
