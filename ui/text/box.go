package text

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"udaflab/sim/words"
	"udaflab/ui/theme"
)

// The cells that a box's border and padding take.
const (
	BoxWidth  = 4
	BoxHeight = 2
)

var border = lipgloss.RoundedBorder()

// A Box is Lip Gloss's rounded border with labels set into it. Lip Gloss does not draw it, or join boxes: it has
// no labels, and measures painted text anew at each step, which takes about 7 times as long (BenchmarkBoxes).
type Box struct {
	Title  Line
	Aside  Line // at the top right, if there is room
	Footer Line // at the bottom right, if there is room
	Border theme.Style
}

// Titled returns a box with a bold title.
func Titled(title string, ink theme.Style) Box {
	return Box{Title: Styled(theme.Bold, title), Border: ink}
}

// Footed returns b with a footer.
func (b Box) Footed(footer Line) Box {
	b.Footer = footer
	return b
}

// Banner starts a screen's first line: the program's name, and then the screen's.
func Banner(title string) Line {
	return Styled(theme.Accent|theme.Bold, " udaflab  ").Add(theme.Bold, title)
}

// Draw returns exactly height lines of width cells, with as much of content as fits.
func (b Box) Draw(content []Line, width, height int) []Line {
	lines := make([]Line, max(height, 0))
	if width < BoxWidth+2 || height < BoxHeight {
		for i := range lines {
			lines[i] = Plain(Spaces(width))
		}
		return lines
	}
	left, right := Styled(b.Border, border.Left+" "), Styled(b.Border, " "+border.Right)
	for i := range height - BoxHeight {
		var line Line
		if i < len(content) {
			line = content[i]
		}
		lines[i+1] = Join(left, line.Fit(width-BoxWidth), right)
	}
	lines[0] = b.edge(border.TopLeft, b.Title, b.Aside, border.TopRight, width)
	lines[height-1] = b.edge(border.BottomLeft, nil, b.Footer, border.BottomRight, width)
	return lines
}

func (b Box) edge(open string, left, right Line, end string, width int) Line {
	spaced := func(label Line) Line {
		if len(label) == 0 {
			return nil
		}
		return Join(Plain(" "), label, Plain(" "))
	}
	room := width - BoxWidth
	left, right = spaced(left.Cut(room-2)), spaced(right)
	if left.Width()+right.Width() > room {
		right = nil
	}
	rule := strings.Repeat(border.Top, room-left.Width()-right.Width())
	open, end = open+border.Top, border.Top+end
	return Join(Styled(b.Border, open), left, Styled(b.Border, rule), right, Styled(b.Border, end))
}

// Overflow says how many lines are out of view above and below, for a box's footer.
func Overflow(above, below int) Line {
	var parts []string
	if above > 0 {
		parts = append(parts, "↑ "+words.Number(above))
	}
	if below > 0 {
		parts = append(parts, "↓ "+words.Number(below))
	}
	return Styled(theme.Muted, strings.Join(parts, " "))
}

// Bar shows done out of total in width cells. It is full only when all is done, and empty only when nothing is.
// Bubbles' progress rounds to the nearest cell, so it is full too soon, and its painted string is no Line.
func Bar(style theme.Style, done, total, width int) Line {
	width = max(width, 0)
	filled := width
	if done < total {
		filled = max(min((done*width+total-1)/total, width-1), 0)
	}
	return Styled(style, strings.Repeat("━", filled)).Add(theme.Faint, strings.Repeat("─", width-filled))
}

// Widest returns the width of the widest line.
func Widest(lines []Line) int {
	width := 0
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}

// Beside sets columns side by side, each but the last in width cells.
func Beside(width int, columns ...[]Line) []Line {
	var lines []Line
	for c, column := range columns {
		for i, line := range column {
			if i == len(lines) {
				lines = append(lines, nil)
			}
			lines[i] = Join(lines[i].Fit(c*width), line)
		}
	}
	return lines
}

// Indent returns lines moved to the right.
func Indent(cells int, lines ...Line) []Line {
	margin, moved := Plain(Spaces(cells)), make([]Line, len(lines))
	for i, line := range lines {
		moved[i] = Join(margin, line)
	}
	return moved
}
