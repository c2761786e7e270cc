package presenter

import (
	"slices"
	"strings"

	"udaflab/ui/lessons"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// titleSlide fills the screen with a note's title and words, and shows nothing of the run.
func (p *Presenter) titleSlide(s *slide, width, height int) []text.Line {
	const margin = 2
	inner := min(width-2*margin, readable-20)
	title := text.Paragraph(theme.Accent|theme.Bold, s.Title, inner)
	said := lessons.Prose(theme.Plain, s.Say, inner)
	if height >= 32 && strings.Contains(s.Say, "\n") { // a list is easier to read from afar with air in it
		said = spaced(said)
	}
	rule := text.Styled(theme.Accent, strings.Repeat("━", max(text.Widest(title), text.Widest(said))))
	body := centred(width, slices.Concat(title, []text.Line{rule, nil}, said)...)
	return append(inTheMiddle(body, height-1), centred(width, p.dots(s))...)
}

func spaced(lines []text.Line) (all []text.Line) {
	for _, line := range lines {
		all = append(all, line)
		if line.Width() > 0 {
			all = append(all, nil)
		}
	}
	return all
}

// inTheMiddle returns exactly height lines.
func inTheMiddle(lines []text.Line, height int) []text.Line {
	height = max(height, 0)
	above := make([]text.Line, max(height-len(lines), 0)/2)
	return slices.Concat(above, lines, make([]text.Line, height))[:height]
}
