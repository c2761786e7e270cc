package plans

import (
	"context"

	"udaflab/sim/lab"
	"udaflab/sim/value"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// A Comparison is the screen that sets two plans for one query side by side.
type Comparison struct {
	app       *screen.App
	origin    *cursor.Cursor // the stepper's
	sides     [2]*cursor.Cursor
	selected  int
	results   *[2]result // nil until both sides have run
	measuring screen.Job
	list      widget.List
	sideWidth int // as last drawn
}

// A result is one side's run, measured.
type result struct {
	at *cursor.Position
	stats
	only []value.Row // that the other side lacks
}

func resultOf(at *cursor.Position, unmatched []int) result {
	r := result{at: at, stats: measure(at.Trace)}
	for _, i := range unmatched {
		r.only = append(r.only, at.Trace.Rows[i])
	}
	return r
}

// NewComparison compares the run of a cursor that has a trace with a contrasting plan.
func NewComparison(app *screen.App, l *lab.Lab, origin *cursor.Cursor) *Comparison {
	c := &Comparison{app: app, origin: origin, selected: 1}
	run := origin.At().Run
	for i := range c.sides {
		c.sides[i] = cursor.New(app, l)
		c.sides[i].Show(run, 1)
		c.sides[i].OnRun(func(*lab.Run) { c.measure() })
	}
	settings := run.Trace().Plan.Settings
	other := settings
	other.Engine.Contrast(&other)
	spec := withPlan(run.Spec, force(run.Spec.Forced, settings, other))
	c.sides[1].Load(cursor.Request{Spec: spec, Tentative: true})
	return c
}

func (c *Comparison) measure() {
	a, b := c.sides[0].At(), c.sides[1].At()
	c.app.Start(&c.measuring, "comparing", func(context.Context, screen.Report) func() {
		onlyA, onlyB := a.Run.Spec.Scenario.Check.Ruler().Unmatched(a.Trace.Rows, b.Trace.Rows)
		results := &[2]result{resultOf(a, onlyA), resultOf(b, onlyB)}
		return func() { c.results = results }
	})
}

// Close implements screen.Closer.
func (c *Comparison) Close() {
	c.measuring.Abandon()
	for _, side := range c.sides {
		side.Close()
	}
}

// View implements screen.Screen.
func (c *Comparison) View(width, height int) []text.Line {
	lines := []text.Line{text.Banner("Compare two plans")}
	if c.results == nil {
		return lines
	}
	columnWidth := width / 2
	c.sideWidth = columnWidth
	var columns [2][]text.Line
	for i := range columns {
		columns[i] = report(c.results[i], c.results[1-i], columnWidth-text.BoxWidth)
		if problem := c.sides[i].Problem(); problem != nil {
			columns[i] = widget.Problem(problem, columnWidth-text.BoxWidth)
		}
	}
	length := max(len(columns[0]), len(columns[1]))
	from, _ := c.list.Window(length, height-1-text.BoxHeight)
	for i, column := range columns {
		name := string(rune('A' + i))
		box := text.Titled(name, theme.Faint).Footed(c.list.Overflow())
		if i == c.selected {
			box.Title, box.Border = text.Styled(theme.Accent|theme.Bold|theme.Reverse, " "+name+" "), theme.Accent
		}
		box.Title = box.Title.Add(theme.Plain, " "+c.results[i].at.Trace.Plan.Summary())
		columns[i] = box.Draw(column[min(from, len(column)):], columnWidth, height-1)
	}
	return append(lines, text.Beside(columnWidth, columns[:]...)...)
}

// Keys implements screen.Screen.
func (c *Comparison) Keys() []screen.Binding {
	side := c.sides[c.selected]
	return append(screen.Grouped("Compare",
		screen.Bind("tab shift+tab", "select the other", func() { c.selected = 1 - c.selected }).Hinted("side"),
		screen.Bind("p", "change the selected plan", func() { c.app.Push(NewControls(c.app, side)) }).
			Hinted("change its plan"),
		screen.Bind("enter", "step through it", func() {
			c.origin.Show(side.At().Run, 1)
			c.app.Remove(c)
		}).Hinted("step through it"),
	), c.list.ScrollKeys()...)
}

// Point implements screen.Pointer.
func (c *Comparison) Point(mouse screen.Mouse) {
	c.list.Scroll(mouse.Wheel * widget.WheelLines)
	if mouse.Wheel == 0 {
		c.selected = min(mouse.X/max(c.sideWidth, 1), 1)
	}
}
