package scenariofile

import (
	"udaflab/sim/cell"
	"udaflab/sim/scenario"
)

// rows reads a list of rows, or {splits: [such a list for each mapper]}.
func (d *decoder) rows(c Cell) *scenario.Rows {
	rows := &scenario.Rows{Span: c.Span}
	if c.Kind != cell.Mapping {
		d.appendRows(c, rows)
		return rows
	}
	d.readKeys(c, "a mapping of rows", []key{{"splits", func(c Cell) { d.splits(c, rows) }}})
	return rows
}

func (d *decoder) splits(c Cell, rows *scenario.Rows) {
	for _, split := range d.items(c, "splits") {
		d.appendRows(split, rows)
		rows.Splits = append(rows.Splits, len(split.Items))
	}
}

func (d *decoder) appendRows(list Cell, rows *scenario.Rows) {
	if list.Kind == cell.Null {
		return
	}
	for _, row := range d.items(list, "rows") {
		rows.Cells = append(rows.Cells, d.row(row))
	}
}

// row reads a list, a mapping by column, or the bare cell of a table with one column.
func (d *decoder) row(c Cell) (cells []Cell) {
	switch c.Kind {
	case cell.List:
		cells = c.Items
	case cell.Mapping:
		for name, item := range d.entries(c, "a row") {
			item.Column = name.Text
			cells = append(cells, item)
		}
	default:
		cells = []Cell{c}
	}
	if len(cells) == 0 {
		d.fail(c.Span, "this row has no cells").Hint = "no rows at all are written [], and a missing cell null"
	}
	return cells
}
