package presenter

import (
	"slices"
	"strconv"

	"udaflab/sim/plan"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// widestCell is the most that one value takes of a box.
const widestCell = 30

// contentsOf fills a box that has room for so many rows.
func contentsOf(at *cursor.Position, now moment, part part, task *trace.Task, room int) sheet {
	switch part {
	case input:
		return inputSheet(at, now, task, room)
	case work:
		return workSheet(at, now, task, room)
	}
	return resultSheet(at, now, room)
}

// view sets which of total rows are in view, so that the one at focus is.
func (s *sheet) view(total, focus, room int) (from, to int) {
	room = max(room, 1)
	s.total, s.first = total, max(min(focus-room/2, total-room), 0)
	return s.first, min(s.first+room, total)
}

func cellOf(printer show.Printer, v value.Value) cell {
	return cell{printer.Cell(v, widestCell), show.IsNumber(v) || v == nil}
}

// inputSheet shows a split, or what the shuffle has brought so far, in the order in which the task will read it.
func inputSheet(at *cursor.Position, now moment, task *trace.Task, room int) sheet {
	rows, names := task.Input()
	s := sheet{title: text.Styled(theme.Muted, "for "+task.Name), border: theme.Faint, heading: names}
	if table := task.Stage.Table; table != nil {
		s.title = text.Styled(theme.Muted, "split "+strconv.Itoa(task.Number))
	}
	read, handling := at.Reading(task)
	focus := max(read, handling)
	for _, f := range now.flights {
		if f.to.part == input && f.to.task == task && f.start <= now.elapsed {
			focus = f.to.row
		}
	}
	from, to := s.view(rows.Len(), focus, room)
	values, err := rows.Read(from, to)
	if err != nil || rows.Len() == 0 {
		s.foot = []text.Line{text.Styled(theme.Muted|theme.Italic, "nothing")}
	}
	noun, partials := "row", false
	if task.Stage.Table == nil {
		in := task.Stage.From[0].Output
		noun, partials = scene.Cargo(in), in.Partials
	}
	for i, cells := range values {
		var r row
		if last := len(cells) - 1; partials && !at.Trace.Engine().HasTuples() && last == task.Received[from+i].KeyWidth {
			s.heading, cells = spread(names, cells)
		}
		for _, v := range cells {
			r.cells = append(r.cells, cellOf(at.Print, v))
		}
		r.state = inputState(at, now, spot{input, task, from + i}, read, handling)
		s.rows = append(s.rows, r)
	}
	s.summary = counted(rows.Len(), noun)
	if task.Stage.Table == nil && at.Number < task.First-1 {
		s.summary = []string{"filling"}
	}
	return s
}

func counted(n int, noun string) []string {
	number := words.Number(n)
	return []string{number, words.Count(n, noun)[len(number)+1:]}
}

// spread gives each field of a row's last value a column, if that is a small struct.
func spread(names []string, cells []value.Value) ([]string, []value.Value) {
	last := len(cells) - 1
	if fields, _ := cells[last].(value.Struct); len(fields.Names) > 0 && len(fields.Names) <= 4 && len(names) > last {
		return slices.Concat(names[:last], fields.Names), slices.Concat(cells[:last], fields.Values)
	}
	return names, cells
}

func inputState(at *cursor.Position, now moment, s spot, read, handling int) state {
	if s.task.Stage.Table == nil {
		switch sent := s.task.Received[s.row].Ready.Step(); {
		case sent > at.Number || now.awaited(s):
			return absent
		case sent == at.Number:
			return arrived
		}
	}
	switch {
	case s.row < read:
		return done
	case s.row <= handling:
		return current
	}
	return waiting
}

func resultSheet(at *cursor.Position, now moment, room int) sheet {
	t := at.Trace
	s := sheet{title: text.Styled(theme.Bold, "result"), border: theme.Faint, heading: value.Names(t.Columns)}
	if t.Stores() {
		s.title = text.Styled(theme.Bold, "stored")
	}
	ready, old := t.RowsAt(at.Number), t.RowsAt(at.Number-1)
	if s.summary = counted(ready, "row"); at.Number == t.Len() && t.Failure == nil {
		s.border = theme.Good
	}
	from, to := s.view(len(t.Rows), ready-1, room)
	for i := from; i < to; i++ {
		var r row
		for _, v := range t.Rows[i] {
			r.cells = append(r.cells, cellOf(at.Print, v))
		}
		if i >= ready || now.awaited(spot{result, nil, i}) {
			r.state = absent
		} else if i >= old {
			r.state = arrived
		}
		s.rows = append(s.rows, r)
	}
	return s
}

// headingOf names a column.
func headingOf(c column) string {
	switch {
	case c.part == result:
		return "ANSWER"
	case c.part == input && c.tasks[0].Stage.Table != nil:
		return "SPLITS"
	case c.part == input && c.tasks[0].Stage.Role == plan.Combine:
		return "SPILLS"
	case c.part == input:
		return "SHUFFLE"
	}
	return map[plan.Role]string{plan.Map: "MAP", plan.Combine: "COMBINE", plan.Reduce: "REDUCE"}[c.tasks[0].Stage.Role]
}
