package cases

import (
	"slices"

	"udaflab/sim/scenario"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// A draft is a table as the editor lists it: its rows, with nil at each boundary between two splits.
// So a boundary is moved and deleted as a row is. No method changes its receiver.
type draft []value.Row

// draftOf reads up to most rows of some splits.
func draftOf(splits []table.Split, most int) (draft, error) {
	var d draft
	for i, split := range splits {
		if i > 0 && most > 0 {
			d = append(d, nil)
		}
		rows, err := split.Rows.Read(0, min(split.Rows.Len(), most))
		if err != nil {
			return nil, err
		}
		d, most = append(d, rows...), most-len(rows)
	}
	return d, nil
}

func (d draft) isBoundary(at int) bool { return d[at] == nil }

// rowsBefore counts the rows among the first lines.
func (d draft) rowsBefore(line int) (n int) {
	for _, row := range d[:line] {
		if row != nil {
			n++
		}
	}
	return n
}

func (d draft) rowCount() int { return d.rowsBefore(len(d)) }

// lineOf returns the line of the row that has n rows before it.
func (d draft) lineOf(n int) int {
	for line, row := range d {
		if row == nil {
			continue
		}
		if n <= 0 {
			return line
		}
		n--
	}
	return len(d) - 1
}

func (d draft) rows() []value.Row {
	return slices.DeleteFunc(slices.Clone(d), func(row value.Row) bool { return row == nil })
}

// lengths returns the number of rows in each split, or nil if there is no boundary.
func (d draft) lengths() []int {
	lengths := []int{0}
	for _, row := range d {
		if row == nil {
			lengths = append(lengths, 0)
		} else {
			lengths[len(lengths)-1]++
		}
	}
	if len(lengths) == 1 {
		return nil
	}
	return lengths
}

func (d draft) given() *scenario.Rows { return scenario.RowsOf(d.rows(), d.lengths()) }

// divided returns d with the boundaries where a plan with that many mappers puts them.
func (d draft) divided(mappers int) draft {
	whole := table.Table{Splits: []table.Split{{Rows: table.Slice(d.rows())}}}
	divided, _ := draftOf(whole.Divide(mappers), len(d)+1) // rows in memory can always be read
	return divided
}

func (d draft) with(at, column int, v value.Value) draft {
	d = slices.Clone(d)
	d[at] = slices.Clone(d[at])
	d[at][column] = v
	return d
}

func (d draft) inserted(at int, row value.Row) draft { return slices.Insert(slices.Clone(d), at, row) }

func (d draft) without(at int) draft { return slices.Delete(slices.Clone(d), at, at+1) }

func (d draft) swapped(a, b int) draft {
	d = slices.Clone(d)
	d[a], d[b] = d[b], d[a]
	return d
}
