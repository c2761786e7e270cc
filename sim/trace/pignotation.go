package trace

import (
	"strings"

	"udaflab/sim/pigvalue"
	"udaflab/sim/plan"
	"udaflab/sim/value"
)

// IsPig reports whether the run is Pig's.
func (t *Trace) IsPig() bool { return t.Plan.Settings.Engine == plan.Pig }

// Show returns v on one line for a person, in the notation of the run's
// language: value.Show's for Hive, and for Pig that of DUMP, with null spelt out.
func (t *Trace) Show(v value.Value) string {
	text, isText := v.(string)
	switch {
	case !t.IsPig():
		return value.Show(v)
	case v == nil:
		return "null"
	case isText && strings.TrimSpace(text) == "":
		return "'" + visible(text) + "'"
	}
	return visible(pigvalue.Text(v))
}

// visible escapes control characters as value.Show does, but adds no quotes.
func visible(text string) string {
	quoted := value.Show(text)
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(quoted[1 : len(quoted)-1])
}

// ShowKey is Show for a key.
func (t *Trace) ShowKey(key value.Row) string {
	switch {
	case !t.IsPig() || len(key) == 0:
		return ShowKey(key)
	case len(key) == 1:
		return t.Show(key[0])
	}
	return t.Show(pigvalue.Tuple(key...))
}

// ShowState is Show for a buffer. A Pig function's is its own fields, each shown with its name.
func (t *Trace) ShowState(state value.Value) string {
	fields, named := state.(value.Struct)
	if !t.IsPig() || !named {
		return t.Show(state)
	}
	shown := make([]string, len(fields.Names))
	for i, name := range fields.Names {
		shown[i] = name + " " + t.Show(fields.Values[i])
	}
	return "{" + strings.Join(shown, ", ") + "}"
}

// ShowRow is Show for a row of the result.
func (t *Trace) ShowRow(row value.Row) string {
	if t.IsPig() {
		return t.Show(t.Tuple(row))
	}
	return t.Show(value.Array(row))
}

// Text returns a cell of the result as the language's own shell prints it.
func (t *Trace) Text(v value.Value) string {
	if t.IsPig() {
		return pigvalue.Text(v)
	}
	return value.Text(v)
}

// Tuple returns a row of a Pig result as the tuple that DUMP prints.
func (t *Trace) Tuple(row value.Row) value.Struct {
	if t.Plan.Query.Packed {
		return pigvalue.Tuple(pigvalue.Fields(row[0])...)
	}
	return pigvalue.Tuple(row...)
}

// Plain returns v for JSON, in which a Pig tuple is an array.
func (t *Trace) Plain(v value.Value) value.Value {
	if !t.IsPig() {
		return v
	}
	each := func(values []value.Value) value.Array {
		plain := make(value.Array, len(values))
		for i, member := range values {
			plain[i] = t.Plain(member)
		}
		return plain
	}
	switch v := v.(type) {
	case value.Array:
		return each(v)
	case value.Map:
		return value.Map{Keys: v.Keys, Values: each(v.Values)}
	case value.Struct:
		if len(v.Names) > 0 && pigvalue.IsTuple(v) {
			return each(v.Values)
		}
		return value.Struct{Names: v.Names, Values: each(v.Values)}
	}
	return v
}

// Tabulate returns rows of the result as a table. Pig's tuples are spread over
// as many columns as the longest needs, and cell then has each tuple, bag and map in them.
func (t *Trace) Tabulate(rows []value.Row, cell func(value.Value) value.Value) ([]value.Field, []value.Row) {
	if !t.IsPig() {
		return t.Columns, rows
	}
	columns := t.Columns
	if t.Plan.Query.Packed {
		columns = nil
	}
	for _, row := range rows {
		for width := len(t.Tuple(row).Values); len(columns) < width; {
			columns = append(columns, value.Field{Name: pigvalue.Position(len(columns)), Type: value.BinaryType})
		}
	}
	spread := make([]value.Row, len(rows))
	for i, row := range rows {
		spread[i] = make(value.Row, len(columns))
		for j, v := range t.Tuple(row).Values {
			if spread[i][j] = v; !pigvalue.TypeOf(v).IsPrimitive() {
				spread[i][j] = cell(v)
			}
		}
	}
	return columns, spread
}
