// Package widget holds the parts that screens are made of: a scrolling list, a
// grid of rows, a line of input, and dialogs that ask for text or for a choice.
package widget

import (
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
)

// WheelLines is how far one turn of the mouse wheel scrolls.
const WheelLines = 3

// A List is a cursor and a window over any number of rows. It holds no rows itself.
type List struct {
	Cursor   int
	top      int
	length   int
	height   int
	scrolled bool // the window was scrolled, and need not hold the cursor
}

// Window returns the rows [from, to) to draw, of length rows in height lines.
func (l *List) Window(length, height int) (from, to int) {
	l.length, l.height = length, max(height, 0)
	l.Cursor = max(min(l.Cursor, length-1), 0)
	if !l.scrolled && l.height > 0 {
		l.top = max(min(l.top, l.Cursor), l.Cursor-l.height+1)
	}
	l.top = max(min(l.top, length-l.height), 0)
	return l.top, min(l.top+l.height, length)
}

// Resize says how many rows there are, for keys that come before the next Window.
func (l *List) Resize(length int) { l.Window(length, l.height) }

// Select moves the cursor to a row, or as near as there is one.
func (l *List) Select(row int) { l.Cursor, l.scrolled = max(min(row, l.length-1), 0), false }

// ScrollTo puts a row at the top of the window, and leaves the cursor where it is.
func (l *List) ScrollTo(row int) { l.top, l.scrolled = max(min(row, l.length-l.height), 0), true }

// Scroll moves the window, and leaves the cursor where it is.
func (l *List) Scroll(lines int) { l.ScrollTo(l.top + lines) }

// RowAt returns the row on a line of the window.
func (l *List) RowAt(line int) (row int, found bool) {
	return l.top + line, line >= 0 && line < l.height && l.top+line < l.length
}

// Point scrolls with the wheel, or selects the row on a line of the window and reports that it did.
func (l *List) Point(mouse screen.Mouse, line int) (selected bool) {
	if mouse.Wheel != 0 {
		l.Scroll(mouse.Wheel * WheelLines)
		return false
	}
	row, found := l.RowAt(line)
	if found {
		l.Select(row)
	}
	return found
}

// Overflow says how many rows are out of view.
func (l *List) Overflow() text.Line { return text.Overflow(l.top, l.length-l.top-l.height) }

// Keys returns the bindings that move the cursor.
func (l *List) Keys() []screen.Binding {
	return l.keys("select", func(rows int) { l.Select(l.Cursor + rows) })
}

// ScrollKeys returns the bindings that move the window, for a list that shows no cursor.
func (l *List) ScrollKeys() []screen.Binding { return l.keys("scroll", l.Scroll) }

func (l *List) keys(hint string, move func(rows int)) []screen.Binding {
	return screen.Grouped("Move",
		screen.Binding{Keys: screen.Keys("up", "k"), Help: "up", Hint: hint, Do: func() { move(-1) }},
		screen.Binding{Keys: screen.Keys("down", "j"), Help: "down", Hint: hint, Do: func() { move(1) }},
		screen.Binding{Keys: screen.Keys("pgup"), Help: "a page up", Do: func() { move(-max(l.height, 1)) }},
		screen.Binding{Keys: screen.Keys("pgdown"), Help: "a page down", Do: func() { move(max(l.height, 1)) }},
		screen.Binding{Keys: screen.Keys("g", "home"), Help: "to the top", Do: func() { move(-l.length) }},
		screen.Binding{Keys: screen.Keys("G", "end"), Help: "to the bottom", Do: func() { move(l.length) }},
	)
}

// Item returns a row of a list in width cells, marked if it is under the cursor.
func Item(line text.Line, selected bool, width int) text.Line {
	if !selected {
		return text.Join(text.Plain("  "), line).Fit(width)
	}
	return text.Join(text.Styled(theme.Accent, "▶ "), line).Fit(width).On(theme.Selected)
}
