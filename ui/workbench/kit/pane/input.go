package pane

import (
	"slices"
	"strconv"

	"udaflab/sim/plan"
	"udaflab/sim/trace"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/widget"
	"udaflab/ui/workbench/screens/viewer"
)

// inputPane shows the rows that the task reads, with the one being handled.
type inputPane struct {
	grid memo[*trace.Task, *widget.Grid]
}

func (*inputPane) Name() Name { return Input }

func (*inputPane) Interest(at *cursor.Position) Interest {
	if at.Number == 0 {
		return Absent
	}
	return Useful
}

func (p *inputPane) Body(at *cursor.Position, width, _ int) Body {
	task, read, handling := at.Task, rowsRead(at), at.Row
	if task.Stage == nil && len(at.Trace.Tasks) > 1 { // while compiling, look ahead
		task, read, handling = at.Trace.Tasks[1], 0, -1
	}
	grid := p.grid.get(task, func() *widget.Grid {
		rows, names := task.Input()
		return widget.NewGrid(at.Print, names, rows)
	})
	if grid.Len() == 0 {
		return remark(task.Name+" gets no rows.", width)
	}
	digits := len(strconv.Itoa(grid.Len()))
	body := Body{Note: inputNote(task), Pinned: 1, Len: grid.Len(), From: min(read, grid.Len()-1)}
	body.To = max(body.From, handling) + 1
	body.Draw = func(from, to int) []text.Line {
		heading, rows := grid.Draw(from, to, width-digits-3)
		for i, line := range rows {
			state := current(from+i >= read && from+i <= handling)
			if from+i < read {
				state = behind
			}
			rows[i] = marked(state, text.Join(text.Styled(theme.Faint, text.FitRight(strconv.Itoa(from+i+1), digits)+" "), line), width)
		}
		return append(text.Indent(digits+3, heading...), rows...)
	}
	body.Step = func(row int) int {
		if i := slices.IndexFunc(task.Records, func(r trace.Record) bool { return int(r.Row) == row }); i >= 0 {
			return task.First + i
		}
		return 0
	}
	body.Values = func(row int) viewer.Subject { return viewer.GridRow("Input of "+task.Name, grid, row) }
	return body
}

func inputNote(task *trace.Task) text.Line {
	stage := task.Stage
	switch {
	case stage.Role == plan.Combine:
		return text.Styled(theme.Muted, "from its own mapper")
	case stage.Table == nil:
		return text.Styled(theme.Muted, "from the shuffle")
	case stage.Tasks > 1:
		return text.Styled(theme.Muted, stage.Table.Name+", split "+strconv.Itoa(task.Number))
	}
	return text.Styled(theme.Muted, stage.Table.Name)
}

// rowsRead returns how many of its rows the task has finished with.
func rowsRead(at *cursor.Position) int {
	if at.Row >= 0 {
		return at.FirstRow()
	}
	const reach = 1000 // more calls than this without a row come only after the last
	index := at.Number - at.Task.First
	records := at.Task.Records
	hasRow := func(r trace.Record) bool { return r.Row >= 0 }
	cutShort := at.Trace.Failure != nil && at.Trace.Failure.Task == at.Task
	for i := index; i >= max(index-reach, 0); i-- {
		switch {
		case !hasRow(records[i]):
		case cutShort || slices.ContainsFunc(records[index:min(index+reach, len(records))], hasRow):
			return int(records[i].Row) + 1
		default:
			return at.Task.InputLen()
		}
	}
	if index > reach {
		return at.Task.InputLen()
	}
	return 0
}
