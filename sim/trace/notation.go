package trace

import (
	"udaflab/sim/plan"
	"udaflab/sim/value"
)

// Engine returns the engine whose calls these are.
func (t *Trace) Engine() *plan.Engine { return t.Plan.Settings.Engine }

// Show returns v on one line for a person, in the run's language.
func (t *Trace) Show(v value.Value) string { return t.Engine().Language.Show(v) }

// ShowState is Show for a buffer.
func (t *Trace) ShowState(state value.Value) string { return t.Engine().Language.ShowState(state) }

// ShowRow is Show for a row of the result.
func (t *Trace) ShowRow(row value.Row) string { return t.Show(t.Row(row)) }

// OnlyGroup stands for the key of a query with no GROUP BY.
const OnlyGroup = "all"

// ShowKey returns a key as people read it: "Oslo" or ("a", 1).
func (t *Trace) ShowKey(key value.Row) string {
	switch {
	case key == nil:
		return ""
	case len(key) == 0:
		return OnlyGroup
	case len(key) == 1:
		return t.Show(key[0])
	}
	return t.Engine().Language.ShowKey(key)
}

// Text returns a cell of the result as the language's own shell prints it.
func (t *Trace) Text(v value.Value) string { return t.Engine().Language.Text(v) }

// Row returns a row of the result as one value.
func (t *Trace) Row(row value.Row) value.Value { return t.Engine().Language.Row(t.Plan.Query, row) }

// Plain returns v for JSON.
func (t *Trace) Plain(v value.Value) value.Value { return t.Engine().Language.Plain(v) }

// Tabulate returns rows of the result as a table. cell may be given the collections in them.
func (t *Trace) Tabulate(rows []value.Row, cell func(value.Value) value.Value) ([]value.Field, []value.Row) {
	return t.Engine().Language.Tabulate(t.Plan.Query, rows, cell)
}
