package navigate

import (
	"slices"

	"udaflab/sim/search"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// A kind is what a breakpoint looks at.
type kind int

const (
	onCondition kind = iota
	onMethod
	onTask
	onKey
	kinds
)

func (k kind) String() string { return [kinds]string{"condition", "method", "task", "key"}[k] }

type breakpoint struct {
	kind kind
	text string
	off  bool
}

func (b breakpoint) query() search.Query {
	one := []string{b.text}
	return [kinds]search.Query{
		onCondition: {Where: b.text},
		onMethod:    {Filter: search.Filter{Methods: one}},
		onTask:      {Filter: search.Filter{Tasks: one}},
		onKey:       {Filter: search.Filter{Keys: one}},
	}[b.kind]
}

// targetOf returns the target of the breakpoints that are on, or nil if none is.
func targetOf(breakpoints []breakpoint) *target {
	t := &target{glyph: "●", ink: theme.Bad}
	for _, b := range breakpoints {
		if !b.off {
			t.queries, t.label = append(t.queries, b.query()), b.text
		}
	}
	switch count := len(t.queries); {
	case count == 0:
		return nil
	case count > 1:
		t.label = words.Count(count, "breakpoint")
	}
	return t
}

// put sets the breakpoint at an index. If no other is on, what has been found for it alone is kept.
func (n *Navigator) put(index int, b breakpoint, alone *target) {
	if index < len(n.breakpoints) {
		n.breakpoints[index] = b
	} else if same := slices.IndexFunc(n.breakpoints, func(o breakpoint) bool { return o.kind == b.kind && o.text == b.text }); same >= 0 {
		n.breakpoints[same] = b
	} else {
		n.breakpoints = append(n.breakpoints, b)
	}
	n.halt()
	if n.stops, n.lens = targetOf(n.breakpoints), nil; len(n.stops.queries) == 1 {
		n.stops = alone
	} else {
		alone.stop()
	}
}

// A breakpointList is the dialog that lists them.
type breakpointList struct {
	*Navigator
	list widget.List
}

func (l *breakpointList) Float() screen.Anchor { return screen.Centre }

func (l *breakpointList) View(width, height int) []text.Line {
	width = min(width, listWidth)
	var lines []text.Line
	from, to := l.list.Window(len(l.breakpoints), height-text.BoxHeight)
	for i, b := range l.breakpoints[from:to] {
		line := text.Styled(theme.Bad, "● ").Add(theme.Muted, text.Fit(b.kind.String(), len("condition  "))).Add(theme.Plain, b.text)
		if inner := width - text.BoxWidth - 2; b.off {
			line = text.Spread(text.Join(text.Plain("○"), line.Slice(1, inner)), text.Plain("off"), inner).In(theme.Muted)
		}
		lines = append(lines, widget.Item(line, from+i == l.list.Cursor, width-text.BoxWidth))
	}
	if lines == nil {
		lines = text.Paragraph(theme.Muted, "There are none yet; b sets one.", width-text.BoxWidth)
	}
	return widget.Dialog("Breakpoints", lines, width, height)
}

// listWidth is the most cells that a list of breakpoints or marks takes.
const listWidth = 72

func (l *breakpointList) Point(mouse screen.Mouse) { l.list.Point(mouse, mouse.Y-1) }

func (l *breakpointList) Keys() []screen.Binding {
	l.list.Resize(len(l.breakpoints))
	none := func() string { return screen.When(len(l.breakpoints) == 0, "There are no breakpoints.") }
	allOff := func() string { return screen.When(l.stops == nil, "No breakpoint is on.") }
	i := l.list.Cursor
	change := func(do func()) func() {
		return func() {
			do()
			l.halt()
			l.stops = targetOf(l.breakpoints)
			l.count()
		}
	}
	run := func(toward search.Direction) func() {
		return func() {
			l.app.Remove(l)
			l.focus(nil)
			l.next(toward)
		}
	}
	return append(l.list.Keys(), screen.Grouped("Breakpoints",
		screen.Binding{Keys: screen.Keys("enter", "e"), Help: "edit it", Hint: "edit", Unable: none, Do: func() { l.edit(i, l) }},
		screen.Binding{Keys: screen.Keys(" "), Help: "turn it off or on", Hint: "on/off", Unable: none,
			Do: change(func() { l.breakpoints[i].off = !l.breakpoints[i].off })},
		screen.Binding{Keys: screen.Keys("d", "delete"), Help: "delete it", Hint: "delete", Unable: none,
			Do: change(func() { l.breakpoints = slices.Delete(l.breakpoints, i, i+1) })},
		screen.Binding{Keys: screen.Keys("b"), Help: "set another", Hint: "add", Do: func() { l.edit(len(l.breakpoints), l) }},
		screen.Binding{Keys: screen.Keys("n"), Help: "run to the next hit", Hint: "run", Unable: allOff, Do: run(search.Forward)},
		screen.Binding{Keys: screen.Keys("N"), Help: "run back to the previous hit", Hint: "run", Unable: allOff, Do: run(search.Back)},
	)...)
}
