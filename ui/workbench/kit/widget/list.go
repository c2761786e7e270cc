// Package widget holds the parts that screens are made of: a scrolling list, a
// grid of rows, a line of input, and dialogs that ask for text or for a choice.
package widget

import (
	"udaflab/sim/lang"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
)

// WheelLines is how far one turn of the mouse wheel scrolls.
const WheelLines = 3

// A List is a cursor and a window over any number of rows. It holds no rows itself,
// where Bubbles' list, table and viewport need all of theirs, which may be millions, in memory.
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

// Items draws the rows in view, with the cursor's marked.
func (l *List) Items(length, width, height int, row func(int) text.Line) (lines []text.Line) {
	from, to := l.Window(length, height)
	for i := from; i < to; i++ {
		lines = append(lines, Item(row(i), i == l.Cursor, width))
	}
	return lines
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
func (l *List) Keys() []screen.Binding { return l.KeysThen(func(int) {}) }

// KeysThen is Keys for an owner that acts after each move. It is told where the cursor was.
func (l *List) KeysThen(moved func(from int)) []screen.Binding {
	return l.MoveKeys(lang.T("select"), func(rows int) {
		from := l.Cursor
		l.Select(from + rows)
		moved(from)
	})
}

// ScrollKeys returns the bindings that move the window, for a list that shows no cursor.
func (l *List) ScrollKeys() []screen.Binding { return l.MoveKeys(lang.T("scroll"), l.Scroll) }

// MoveKeys returns the same keys for an owner that makes the moves itself.
func (l *List) MoveKeys(hint string, move func(rows int)) []screen.Binding {
	return screen.Grouped(lang.T("Move"),
		screen.Bind("up k", lang.T("up"), func() { move(-1) }).Hinted(hint),
		screen.Bind("down j", lang.T("down"), func() { move(1) }).Hinted(hint),
		screen.Bind("pgup", lang.T("a page up"), func() { move(-max(l.height, 1)) }),
		screen.Bind("pgdown", lang.T("a page down"), func() { move(max(l.height, 1)) }),
		screen.Bind("g home", lang.T("to the top"), func() { move(-l.length) }),
		screen.Bind("G end", lang.T("to the bottom"), func() { move(l.length) }),
	)
}

// Item returns a row of a list in width cells, marked if it is under the cursor.
func Item(line text.Line, selected bool, width int) text.Line {
	if !selected {
		return text.Join(text.Plain("  "), line).Fit(width)
	}
	return text.Join(text.Styled(theme.Accent, "▶ "), line).Fit(width).On(theme.Selected)
}
