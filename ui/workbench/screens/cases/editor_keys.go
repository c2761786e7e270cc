package cases

import (
	"cmp"
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/plan"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// Keys implements screen.Screen.
func (e *editor) Keys() []screen.Binding {
	e.follow()
	return slices.Concat(e.changeKeys(), e.moveKeys())
}

func (e *editor) changeKeys() []screen.Binding {
	at := e.lines.Cursor
	empty := func() string { return screen.When(len(e.draft) == 0, "There are no rows; a adds one.") }
	noCell := func() string {
		return cmp.Or(empty(), screen.When(len(e.draft) > 0 && e.draft.isBoundary(at), "This is a boundary between splits; K and J move it."))
	}
	keys := []screen.Binding{
		{Keys: screen.Keys("enter", "e"), Help: "change the cell", Hint: "edit", Unable: noCell, Do: e.ask},
		{Keys: screen.Keys("n"), Help: "make the cell NULL", Unable: noCell, Do: func() { e.change(e.draft.with(at, e.column, nil), at) }},
		{Keys: screen.Keys("a"), Help: "add a copy of the row", Hint: "add", Do: e.add, Unable: func() string {
			return screen.When(e.draft.rowsBefore(len(e.draft)) == lab.MaxCaseRows, "No more rows can be edited than these "+words.Number(lab.MaxCaseRows)+".")
		}},
		{Keys: screen.Keys("d", "delete"), Help: "delete the row or boundary", Hint: "delete", Unable: empty, Do: e.remove},
		{Keys: screen.Keys("K", "shift+up"), Help: "move it up", Hint: "move", Do: func() { e.swap(at - 1) },
			Unable: func() string { return cmp.Or(empty(), screen.When(at == 0, "It is at the top.")) }},
		{Keys: screen.Keys("J", "shift+down"), Help: "move it down", Hint: "move", Do: func() { e.swap(at + 1) },
			Unable: func() string { return cmp.Or(empty(), screen.When(at == len(e.draft)-1, "It is at the bottom.")) }},
		{Keys: screen.Keys("b"), Help: "start a new split here", Hint: "split", Do: func() { e.resplit(e.draft.inserted(at, nil), at) },
			Unable: func() string {
				return screen.When(len(e.draft.lengths()) >= plan.MaxTasks, "There cannot be more than "+words.Count(plan.MaxTasks, "mapper")+".")
			}},
	}
	if e.tooLong() {
		for i := range keys {
			keys[i].Do, keys[i].Unable = e.offerSample, noCell
		}
	}
	return screen.Grouped("Rows", append(keys,
		screen.Binding{Keys: screen.Keys("s", "ctrl+s"), Help: "save as a case", Hint: "save", Unable: e.unsavable,
			Do: func() { e.save(func() { e.undone, e.redone = nil, nil }) }},
		screen.Binding{Keys: screen.Keys("u"), Help: "undo", Hint: "undo", Do: func() { e.travel(&e.undone, &e.redone) },
			Unable: func() string { return screen.When(len(e.undone) == 0, "There is nothing to undo.") }},
		screen.Binding{Keys: screen.Keys("U", "ctrl+r"), Help: "redo", Do: func() { e.travel(&e.redone, &e.undone) },
			Unable: func() string { return screen.When(len(e.redone) == 0, "There is nothing to redo.") }},
		screen.Binding{Keys: screen.Keys("0"), Help: "back to the saved rows", Do: e.reset,
			Unable: func() string { return screen.When(!e.Unsaved(), "These are the saved rows.") }},
		screen.Binding{Keys: screen.Keys("R"), Help: "step through the run", Do: func() { e.app.Remove(e) }},
	)...)
}

func (e *editor) moveKeys() []screen.Binding {
	alone := func() string { return screen.When(len(e.run.Inputs()) == 1, "There is no other table.") }
	turn := func(by int) {
		inputs := e.run.Inputs()
		e.pick(inputs[(slices.Index(inputs, e.table)+by+len(inputs))%len(inputs)].Name)
	}
	keys := e.lines.Keys()
	for i := range keys {
		keys[i].Hint = ""
	}
	return append(keys, screen.Grouped("Move",
		screen.Binding{Keys: screen.Keys("left", "h"), Help: "left", Do: func() { e.column-- },
			Unable: func() string { return screen.When(e.column == 0, "This is the first column.") }},
		screen.Binding{Keys: screen.Keys("right", "l"), Help: "right", Do: func() { e.column++ },
			Unable: func() string { return screen.When(e.column == len(e.table.Columns)-1, "This is the last column.") }},
		screen.Binding{Keys: screen.Keys("tab", "]"), Help: "next table", Hint: "table", Unable: alone, Do: func() { turn(1) }},
		screen.Binding{Keys: screen.Keys("shift+tab", "["), Help: "previous table", Unable: alone, Do: func() { turn(-1) }},
	)...)
}

// Point implements screen.Pointer.
func (e *editor) Point(mouse screen.Mouse) {
	if mouse.X < e.left && e.lines.Point(mouse, mouse.Y-firstLine-headingLines) {
		e.column = min(e.grid.ColumnAt(mouse.X-e.margin), len(e.table.Columns)-1)
	}
}

func (e *editor) ask() {
	at, index, column, before := e.lines.Cursor, e.column, e.table.Columns[e.column], e.draft
	was := spell(e.draft[at][index])
	title := column.Name + " " + column.Type.String() + " · row " + words.Number(e.draft.rowsBefore(at)+1)
	p := widget.NewPrompt(title, was, func(p *widget.Prompt) {
		v, err := parse(p.Text(), column.Type)
		if err != nil && p.Text() != was {
			p.Refuse(err)
			return
		}
		switch e.app.Remove(p); {
		case len(e.draft) != len(before) || e.draft.isBoundary(at) || index >= len(e.table.Columns) || !e.table.Columns[index].Type.Equal(column.Type):
			e.app.Warn("The table has changed on disk meanwhile, so the cell was not set.")
		case p.Text() != was:
			e.change(e.draft.with(at, index, v), at)
		}
	})
	if e.draft[at][index] == nil {
		p.Set("")
	}
	p.Below = func(width int) []text.Line { return text.Paragraph(theme.Muted, advice(column.Type), width) }
	e.app.Push(p)
}

// add copies the row under the cursor, since a test's next row is mostly like its last.
func (e *editor) add() {
	row, at := make(value.Row, len(e.table.Columns)), min(e.lines.Cursor+1, len(e.draft))
	if at > 0 {
		copy(row, e.draft[at-1])
	}
	e.change(e.draft.inserted(at, row), at)
}

func (e *editor) remove() {
	if at := e.lines.Cursor; e.draft.isBoundary(at) {
		e.resplit(e.draft.without(at), at)
	} else {
		e.change(e.draft.without(at), at)
	}
}

func (e *editor) swap(with int) {
	if at := e.lines.Cursor; e.draft.isBoundary(at) || e.draft.isBoundary(with) {
		e.resplit(e.draft.swapped(at, with), with)
	} else {
		e.change(e.draft.swapped(at, with), with)
	}
}

// reset drops every edit. The rows follow when the run has ended.
func (e *editor) reset() {
	next := e.now()
	if next.given = nil; next.mappers != nil && *next.mappers == 0 {
		next.mappers = nil
	}
	e.advance(next)
}
