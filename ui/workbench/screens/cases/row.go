package cases

import (
	"slices"

	"udaflab/sim/lab"
)

// A row is a case's line of the grid. A nil row has not run yet.
type row struct {
	own     lab.Verdict
	columns []lab.Column
	cells   map[string]*lab.Cell // by column; kept while newer ones are on their way
}

func (r *row) column(name string) (lab.Column, bool) {
	if r == nil {
		return lab.Column{}, false
	}
	at := slices.IndexFunc(r.columns, func(c lab.Column) bool { return c.Name == name })
	if at < 0 {
		return lab.Column{}, false
	}
	return r.columns[at], true
}

// cell returns what came of the case under a column, or nil if that is not known yet.
func (r *row) cell(name string) *lab.Cell {
	_, has := r.column(name)
	switch {
	case r == nil:
		return nil
	case name == lab.OwnPlan:
		return &lab.Cell{Verdict: r.own}
	case has:
		return r.cells[name]
	case r.own.Skipped != "" || r.own.Run.Err != nil && len(r.columns) == 0:
		return &lab.Cell{Irrelevant: "The case does not get as far as its tasks, so no other plan was tried."}
	}
	return &lab.Cell{Irrelevant: "This case calls no function that can run in this way."}
}

// find returns the first column whose cell is known and matches, or "".
func (r *row) find(matches func(*lab.Cell) bool) string {
	if r == nil {
		return ""
	}
	if matches(r.cell(lab.OwnPlan)) {
		return lab.OwnPlan
	}
	for _, c := range r.columns {
		if cell := r.cells[c.Name]; cell != nil && matches(cell) {
			return c.Name
		}
	}
	return ""
}

func failed(c *lab.Cell) bool { return c != nil && c.Failed() }

// overall returns the first cell that failed, or else the case's own.
func (r *row) overall() *lab.Cell {
	if name := r.find(failed); name != "" {
		return r.cell(name)
	}
	return r.cell(lab.OwnPlan)
}
