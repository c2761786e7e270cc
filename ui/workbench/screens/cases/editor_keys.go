package cases

import (
	"cmp"
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/plan"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// Keys implements screen.Screen.
func (e *editor) Keys() []screen.Binding {
	e.follow()
	return slices.Concat(e.changeKeys(), e.moveKeys())
}

func (e *editor) changeKeys() []screen.Binding {
	at, last := e.lines.Cursor, len(e.draft)-1
	orEmpty := func(blocked bool, reason string) func() string {
		return func() string {
			return cmp.Or(screen.When(last < 0, "There are no rows; a adds one."), screen.When(blocked, reason))
		}
	}
	noCell := orEmpty(last >= 0 && e.draft.isBoundary(at), "This is a boundary between splits; K and J move it.")
	full := "No more rows can be edited than these " + words.Number(lab.MaxCaseRows) + "."
	crowded := "There cannot be more than " + words.Count(plan.MaxTasks, "mapper") + "."
	keys := []screen.Binding{
		screen.Bind("enter", "change the cell", e.ask).Hinted("edit").Guarded(noCell),
		screen.Bind("_", "make the cell NULL", func() { e.change(e.draft.with(at, e.column, nil), at) }).
			Guarded(noCell),
		screen.Bind("a", "add a copy of the row", e.add).Hinted("add").
			Unless(e.draft.rowCount() == lab.MaxCaseRows, full),
		screen.Bind("d delete", "delete the row or boundary", e.remove).Hinted("delete").Guarded(orEmpty(false, "")),
		screen.Bind("K shift+up", "move it up", func() { e.swap(at - 1) }).Hinted("move").
			Guarded(orEmpty(at == 0, "It is at the top.")),
		screen.Bind("J shift+down", "move it down", func() { e.swap(at + 1) }).Hinted("move").
			Guarded(orEmpty(at == last, "It is at the bottom.")),
		screen.Bind("|", "start a new split here", func() { e.resplit(e.draft.inserted(at, nil), at) }).Hinted("split").
			Unless(len(e.draft.lengths()) >= plan.MaxTasks, crowded),
	}
	if e.tooLong() {
		for i := range keys {
			keys[i].Do, keys[i].Unable = e.offerSample, noCell
		}
	}
	return screen.Grouped("Rows", append(keys,
		screen.Bind("s ctrl+s", "save as a case", func() { e.save(e.forget) }).Hinted("save").Guarded(e.unsavable),
		screen.Bind("u", "undo", func() { e.travel(&e.undone, &e.redone) }).Hinted("undo").
			Unless(len(e.undone) == 0, "There is nothing to undo."),
		screen.Bind("U", "redo", func() { e.travel(&e.redone, &e.undone) }).
			Unless(len(e.redone) == 0, "There is nothing to redo."),
		screen.Bind("0", "back to the saved rows", e.reset).
			Unless(!e.Unsaved(), "These are the saved rows."),
		screen.Bind("R", "leave the rows, to step through the run", func() { e.app.Remove(e) }),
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
		screen.Bind("left h", "left", func() { e.column-- }).
			Unless(e.column == 0, "This is the first column."),
		screen.Bind("right l", "right", func() { e.column++ }).
			Unless(e.column == len(e.table.Columns)-1, "This is the last column."),
		screen.Bind("tab", "next table", func() { turn(1) }).Hinted("table").Guarded(alone),
		screen.Bind("shift+tab", "previous table", func() { turn(-1) }).Guarded(alone),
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
		e.app.Remove(p)
		sameColumn := index < len(e.table.Columns) && e.table.Columns[index].Type.Equal(column.Type)
		switch {
		case len(e.draft) != len(before) || e.draft.isBoundary(at) || !sameColumn:
			e.app.Warn("The table has changed on disk meanwhile, so the cell was not set.")
		case p.Text() != was:
			e.change(e.draft.with(at, index, v), at)
		}
	})
	if e.draft[at][index] == nil {
		p.Set("")
	}
	e.app.Push(p.Advised(advice(column.Type)))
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
	at := e.lines.Cursor
	e.rearrange(e.draft.without(at), at)
}

func (e *editor) swap(with int) { e.rearrange(e.draft.swapped(e.lines.Cursor, with), with) }

// rearrange is resplit if the cursor's line or the one that it goes to is a boundary, and otherwise change.
func (e *editor) rearrange(d draft, line int) {
	if e.draft.isBoundary(e.lines.Cursor) || e.draft.isBoundary(line) {
		e.resplit(d, line)
	} else {
		e.change(d, line)
	}
}

// reset drops every edit. The rows follow when the run has ended.
func (e *editor) reset() {
	next := e.now()
	next.given = nil
	if next.mappers != nil && *next.mappers == 0 {
		next.mappers = nil
	}
	e.advance(next)
}
