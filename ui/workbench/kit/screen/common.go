package screen

import "strings"

// Everywhere adds a binding to those that every screen has.
func (a *App) Everywhere(b Binding) { a.common = append(a.common, b) }

// TopText returns the words that the top screen shows.
func (a *App) TopText() string {
	var lines []string
	for _, line := range a.Top().View(max(a.width, MinWidth), max(a.height-1, MinHeight)) {
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

// DropNotice takes away the footer's message, once it no longer holds.
func (a *App) DropNotice() { a.notice = nil }
