package screen

import (
	"slices"
	"strings"

	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// help lists the keys of the screen that it was opened on, in as many columns as fit.
// Bubbles' help has no headings, and drops the columns that do not fit, where this wraps and scrolls.
type help struct {
	app    *App
	groups [][]Binding
	top    int
	page   int
	last   int // the greatest top
}

func newHelp(app *App) *help {
	return &help{app: app, groups: Groups(reachable(slices.Concat(app.Top().Keys(), app.Keys())))}
}

func helpGroup(group []Binding, width int) []text.Line {
	const keysWidth = 10
	lines := []text.Line{text.Styled(theme.Bold, group[0].Group)}
	for _, b := range group {
		keys := strings.Join(b.Labels(), " ") + " "
		label := text.Styled(theme.Accent|theme.Bold, keys).Fit(max(keysWidth, text.Width(keys)))
		lines = append(lines, text.Plain(b.Help).Hang(label, width)...)
	}
	return append(lines, nil)
}

// columns deals the groups into columns of about equal length.
func (h *help) columns(count, width int) [][]text.Line {
	groups, total := make([][]text.Line, len(h.groups)), 0
	for i, group := range h.groups {
		groups[i] = helpGroup(group, width)
		total += len(groups[i])
	}
	columns, dealt := make([][]text.Line, count), 0
	for _, group := range groups {
		column := (dealt + len(group)/2) * count / total
		columns[column], dealt = append(columns[column], group...), dealt+len(group)
	}
	return slices.DeleteFunc(columns, func(column []text.Line) bool { return len(column) == 0 })
}

func (h *help) Float() Anchor { return Centre }

func (h *help) View(width, height int) []text.Line {
	const gap, narrowest, widest, mostColumns = 2, 38, 48, 3
	room := width - text.BoxWidth + gap
	count := min(max(room/narrowest, 1), mostColumns)
	columnWidth := min(room/count, widest)
	columns := h.columns(count, columnWidth-gap)
	lines := text.Beside(columnWidth, columns...)
	lines = lines[:len(lines)-1]
	h.page = min(len(lines), height-text.BoxHeight)
	h.last = len(lines) - h.page
	h.scroll(0)
	box := text.Titled("Keys", theme.Accent).Footed(text.Overflow(h.top, h.last-h.top))
	return box.Draw(lines[h.top:], len(columns)*columnWidth-gap+text.BoxWidth, h.page+text.BoxHeight)
}

func (h *help) scroll(lines int) { h.top = max(min(h.top+lines, h.last), 0) }

func (h *help) Keys() []Binding {
	fits := func() string { return When(h.last == 0, "All the keys are in view.") }
	return []Binding{
		Bind("up k", "", func() { h.scroll(-1) }).Hinted("scroll").Guarded(fits),
		Bind("down j", "", func() { h.scroll(1) }).Hinted("scroll").Guarded(fits),
		Bind("pgup", "", func() { h.scroll(-h.page) }),
		Bind("pgdown space", "", func() { h.scroll(h.page) }),
		Bind("? enter q", "", func() { h.app.Remove(h) }),
	}
}

func (h *help) Point(mouse Mouse) { h.scroll(mouse.Wheel) }
