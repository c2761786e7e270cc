// Package profile is the screen that shows where a run's work and memory went.
//
// profile.go is the screen, a list of rows. chart.go makes those about buffers, and tables.go those about keys and tasks.
package profile

import (
	"context"
	"slices"

	measured "udaflab/sim/profile"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// Actions are where a row can lead, once the screen has closed.
type Actions struct {
	Go     func(step int)
	Follow func(key value.Row)
}

// A row is one line, which is drawn when it comes into view. One that leads somewhere can be selected.
type row struct {
	draw  func() text.Line
	visit func()
}

func fixed(lines ...text.Line) []row {
	rows := make([]row, len(lines))
	for i, line := range lines {
		rows[i].draw = func() text.Line { return line }
	}
	return rows
}

func heading(title, remark string) text.Line {
	return text.Styled(theme.Bold, title).Add(theme.Muted, "  "+remark)
}

type view struct {
	Actions
	app       *screen.App
	at        *cursor.Position
	measuring screen.Job
	profile   *measured.Profile

	width, height int // that rows were made for
	rows          []row
	list          widget.List
}

// Open shows the profile of a position's run.
func Open(app *screen.App, at *cursor.Position, actions Actions) {
	v := &view{Actions: actions, app: app, at: at}
	v.measuring.Stopped = func() { app.Remove(v) }
	app.Push(v)
	app.Start(&v.measuring, "measuring the run", func(ctx context.Context, _ screen.Report) func() {
		p, _ := measured.Measure(ctx, at.Trace) // it fails only once the job is abandoned
		return func() { v.profile = p }
	})
}

func (v *view) Close() { v.measuring.Abandon() }

// top is the lines above the rows.
const top = 2

func (v *view) View(width, height int) []text.Line {
	t := v.at.Trace
	totals := words.Count(t.Len(), "call") + " · " + t.Plan.Summary() + screen.When(t.Failure != nil, " · up to the failure")
	lines := []text.Line{text.Styled(theme.Accent|theme.Bold, " udaflab  ").Add(theme.Bold, "Profile  ").Add(theme.Muted, totals).Cut(width)}
	inner := width - text.BoxWidth
	if v.profile == nil {
		return append(lines, text.Box{Border: theme.Faint}.Draw([]text.Line{text.Styled(theme.Muted, "Measuring…")}, width, height-1)...)
	}
	if v.width != width || v.height != height {
		v.width, v.height = width, height
		v.rows = slices.Concat(v.bufferRows(inner-2), fixed(nil), v.keyRows(inner-2), fixed(nil), v.taskRows(inner-2))
		if v.list.Window(len(v.rows), height-1-text.BoxHeight); v.rows[v.list.Cursor].visit == nil {
			v.move(1)
		}
	}
	from, to := v.list.Window(len(v.rows), height-1-text.BoxHeight)
	var body []text.Line
	for i := from; i < to; i++ {
		body = append(body, widget.Item(v.rows[i].draw(), i == v.list.Cursor && v.rows[i].visit != nil, inner))
	}
	return append(lines, text.Box{Footer: v.list.Overflow(), Border: theme.Faint}.Draw(body, width, height-1)...)
}

// move goes by some rows, and on to the next that leads somewhere. Past the last of those it shows that end of the list.
func (v *view) move(rows int) {
	by := max(min(rows, 1), -1)
	for i := max(min(v.list.Cursor+rows, len(v.rows)-1), 0); i >= 0 && i < len(v.rows); i += by {
		if v.rows[i].visit != nil {
			v.list.Select(i)
			return
		}
	}
	for i := range v.rows {
		if by > 0 {
			i = len(v.rows) - 1 - i
		}
		if v.rows[i].visit != nil {
			v.list.Select(i)
			break
		}
	}
	v.list.Scroll(by * len(v.rows))
}

func (v *view) Keys() []screen.Binding {
	move := func(rows int) func() { return func() { v.move(rows) } }
	page, all := max(v.height-1-text.BoxHeight, 1), len(v.rows)+1
	return screen.Grouped("Profile",
		screen.Binding{Keys: screen.Keys("up", "k"), Help: "up", Hint: "select", Do: move(-1)},
		screen.Binding{Keys: screen.Keys("down", "j"), Help: "down", Hint: "select", Do: move(1)},
		screen.Binding{Keys: screen.Keys("pgup"), Help: "a page up", Do: move(-page)},
		screen.Binding{Keys: screen.Keys("pgdown"), Help: "a page down", Do: move(page)},
		screen.Binding{Keys: screen.Keys("g", "home"), Help: "to the top", Do: move(-all)},
		screen.Binding{Keys: screen.Keys("G", "end"), Help: "to the bottom", Do: move(all)},
		screen.Binding{Keys: screen.Keys("enter"), Help: "go to the largest buffer, the key or the task", Hint: "go there", Do: v.visit,
			Unable: func() string {
				return screen.When(len(v.rows) == 0 || v.rows[v.list.Cursor].visit == nil, "There is no call to go to here.")
			}},
		screen.Binding{Keys: screen.Keys("P"), Help: "back to the steps", Do: func() { v.app.Remove(v) }},
	)
}

func (v *view) visit() {
	v.app.Remove(v)
	v.rows[v.list.Cursor].visit()
}

func (v *view) Point(mouse screen.Mouse) {
	if i, found := v.list.RowAt(mouse.Y - top); mouse.Wheel != 0 || found && v.rows[i].visit != nil {
		v.list.Point(mouse, mouse.Y-top)
	}
}
