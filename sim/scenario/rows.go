package scenario

import (
	"slices"
	"strings"

	"udaflab/sim/cell"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// Rows are cells as they were written, before any type is known.
type Rows struct {
	Cells [][]cell.Cell
	// Splits holds the number of rows of each mapper. Nil is one split, or none if there are no rows.
	Splits []int
	Span   source.Span
}

// RowsOf returns rows as cells. splits holds the number of rows of each mapper, and may be nil.
func RowsOf(rows []value.Row, splits []int) *Rows {
	cells := make([][]cell.Cell, len(rows))
	for i, row := range rows {
		cells[i] = cell.All(row)
	}
	return &Rows{Cells: cells, Splits: slices.Clone(splits)}
}

// Typed returns the rows as values. A cell that does not fit its column is a *source.Error.
func (r *Rows) Typed(columns []value.Field) ([]value.Row, error) {
	if r == nil {
		return nil, nil
	}
	names := value.Names(columns)
	rows := make([]value.Row, len(r.Cells))
	for i, cells := range r.Cells {
		if byName := len(cells) > 0 && cells[0].Column != ""; !byName && len(cells) != len(columns) {
			return nil, r.wrongWidth(cells, names)
		}
		rows[i] = make(value.Row, len(columns))
		for at, c := range cells {
			if c.Column != "" {
				at = cell.Find(names, c.Column, at)
			}
			if at < 0 {
				return nil, source.Errorf(c.Span, "there is no column %q among %s",
					c.Column, strings.Join(names, ", ")).
					WithHint(source.Suggest(c.Column, names))
			}
			var misfit *source.Error
			rows[i][at], misfit = c.Typed(columns[at].Type)
			if misfit != nil {
				misfit.Message = "in the column " + names[at] + ", " + misfit.Message
				return nil, misfit
			}
		}
	}
	return rows, nil
}

func (r *Rows) wrongWidth(cells []cell.Cell, names []string) error {
	span := r.Span
	if len(cells) > 0 {
		span = cells[0].Span
	}
	err := source.Errorf(span, "this row should have one cell for each column (%s), but has %d",
		strings.Join(names, ", "), len(cells))
	if len(cells) > len(names) {
		err.Hint = "put text that holds a comma in quotes"
	}
	return err
}

// spelledLike returns r with each row that old also has written as it is there, so that 9 does not become 9.0.
func (r *Rows) spelledLike(old *Rows, t *Table) *Rows {
	if r == nil {
		return r
	}
	columns, err := value.ParseColumns(t.Columns)
	before, beforeErr := old.Typed(columns)
	after, afterErr := r.Typed(columns)
	if err != nil || beforeErr != nil || afterErr != nil {
		return r
	}
	spellings := map[string][]cell.Cell{}
	for i, row := range before {
		spellings[value.Show(value.Array(row))] = old.Cells[i]
	}
	spelled := &Rows{Cells: slices.Clone(r.Cells), Splits: r.Splits}
	for i, row := range after {
		if cells, found := spellings[value.Show(value.Array(row))]; found {
			spelled.Cells[i] = cells
		}
	}
	return spelled
}
