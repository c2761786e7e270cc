package pig

import (
	"fmt"
	"strings"

	"udaflab/sim/expr"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/query"
	"udaflab/sim/value"
)

// pigLatin is the plan.TupleLanguage of Pig's scripts.
type pigLatin struct{}

func (pigLatin) Name() string                   { return "Pig Latin" }
func (pigLatin) Extension() string              { return ".pig" }
func (pigLatin) Text(v value.Value) string      { return pigvalue.Text(v) }
func (pigLatin) Type(t value.Type) string       { return pigvalue.Type(t) }
func (l pigLatin) ShowKey(key value.Row) string { return l.Show(pigvalue.Tuple(key...)) }

// Show writes v as DUMP does, with null spelt out.
func (pigLatin) Show(v value.Value) string {
	text, isText := v.(string)
	switch {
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

// ShowState shows each of a function's own fields with its name.
func (l pigLatin) ShowState(state value.Value) string {
	fields, named := state.(value.Struct)
	if !named {
		return l.Show(state)
	}
	shown := make([]string, len(fields.Names))
	for i, name := range fields.Names {
		shown[i] = name + " " + l.Show(fields.Values[i])
	}
	return "{" + strings.Join(shown, ", ") + "}"
}

func (pigLatin) Row(q *query.Query, row value.Row) value.Value {
	return pigvalue.Tuple(fieldsOf(q, row)...)
}

func fieldsOf(q *query.Query, row value.Row) value.Row {
	if q.Packed {
		return pigvalue.Fields(row[0])
	}
	return row
}

// Plain makes each tuple an array.
func (l pigLatin) Plain(v value.Value) value.Value {
	each := func(values []value.Value) value.Array {
		plain := make(value.Array, len(values))
		for i, member := range values {
			plain[i] = l.Plain(member)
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

// Tabulate spreads tuples over as many columns as the longest needs.
func (pigLatin) Tabulate(
	q *query.Query, rows []value.Row, cell func(value.Value) value.Value,
) (columns []value.Field, spread []value.Row) {
	if !q.Packed {
		columns = q.Columns
	}
	for _, row := range rows {
		for len(columns) < len(fieldsOf(q, row)) {
			columns = append(columns, value.Field{Name: pigvalue.Position(len(columns)), Type: value.BinaryType})
		}
	}
	for _, row := range rows {
		cells := make(value.Row, len(columns))
		for i, v := range fieldsOf(q, row) {
			if !pigvalue.TypeOf(v).IsPrimitive() {
				v = cell(v)
			}
			cells[i] = v
		}
		spread = append(spread, cells)
	}
	return columns, spread
}

func (pigLatin) Call(site *lc.Site, columns []string) string {
	var args []string
	for i, param := range site.Params {
		switch {
		case param.Constant:
			args = append(args, literal(param.Value, param.Type))
		case i == site.Bag():
			args = append(args, "rows.("+strings.Join(columns, ", ")+")")
		default:
			args, columns = append(args, columns[0]), columns[1:]
		}
	}
	return site.Name + "(" + strings.Join(args, ", ") + ")"
}

func literal(v value.Value, t value.Type) string {
	switch {
	case v == nil:
		return "null"
	case t.IsText():
		return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "$", `\$`).Replace(value.Text(v)) + "'"
	}
	return pigvalue.Text(v) + map[value.Kind]string{value.KindBigInt: "L", value.KindFloat: "F"}[t.Kind]
}

func (pigLatin) Trial(input query.Node, label expr.Column, call query.Call) query.Node {
	if bag := call.Site.Bag(); bag >= 0 {
		tuple := query.Formula{Of: *call.Site.Params[bag].Type.Elem}
		tuple.Compute = func(_ expr.Env, row value.Row, _ []expr.Expr) (value.Value, error) {
			return pigvalue.Tuple(row[len(row)-len(tuple.Of.Fields):]...), nil
		}
		keys := []expr.Expr{label}
		input = &query.Group{Input: input, Keys: keys, KeyNames: []string{"k"}, Tuple: tuple, BagName: "rows"}
		label.Index = query.GroupColumn
	}
	exprs := []expr.Expr{label, expr.UserCall(call)}
	return &query.ForEach{Input: input, Exprs: exprs, Names: []string{"label", "answer"}}
}

func (pigLatin) Script(table, label, call string, site *lc.Site) string {
	answers := fmt.Sprintf("answers = FOREACH rows GENERATE %s, %s", label, call)
	if site.Bag() >= 0 {
		answers = fmt.Sprintf("groups = GROUP rows BY %s;\nanswers = FOREACH groups GENERATE group, %s", label, call)
	}
	script := fmt.Sprintf("rows = LOAD '%s';\n%s;\nDUMP answers;", table, answers)
	if len(site.Pig.Constructor) == 0 {
		return script
	}
	args := make([]string, len(site.Pig.Constructor))
	for i, arg := range site.Pig.Constructor {
		args[i] = literal(arg, value.StringType)
	}
	return fmt.Sprintf("DEFINE %[1]s %[1]s(%s);\n%s", site.Name, strings.Join(args, ", "), script)
}
