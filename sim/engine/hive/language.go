package hive

import (
	"fmt"
	"strings"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/query"
	"udaflab/sim/value"
)

// hiveQL is the plan.Language of Hive's scripts.
type hiveQL struct{}

func (hiveQL) Name() string                                  { return "HiveQL" }
func (hiveQL) Extension() string                             { return "" }
func (hiveQL) Show(v value.Value) string                     { return value.Show(v) }
func (hiveQL) Text(v value.Value) string                     { return value.Text(v) }
func (hiveQL) ShowState(state value.Value) string            { return value.Show(state) }
func (hiveQL) Plain(v value.Value) value.Value               { return v }
func (hiveQL) Row(_ *query.Query, row value.Row) value.Value { return value.Array(row) }
func (hiveQL) Type(t value.Type) string                      { return t.String() }

func (hiveQL) ShowKey(key value.Row) string {
	list := value.Show(value.Array(key))
	return "(" + list[1:len(list)-1] + ")"
}

func (hiveQL) Tabulate(q *query.Query, rows []value.Row, _ func(value.Value) value.Value) ([]value.Field, []value.Row) {
	return q.Columns, rows
}

func (hiveQL) Call(site *lc.Site, columns []string) string {
	args := make([]string, len(site.Params))
	for i, param := range site.Params {
		if param.Constant {
			args[i] = literal(param.Value, param.Type)
		} else {
			args[i], columns = columns[0], columns[1:]
		}
	}
	list := strings.Join(args, ", ")
	switch {
	case site.AllColumns && list == "":
		list = "*"
	case site.Distinct:
		list = "DISTINCT " + list
	}
	return site.Name + "(" + list + ")"
}

var escapes = strings.NewReplacer(
	`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`, ";", `\073`, "${", `\044{`)

func quote(text string) string { return "'" + escapes.Replace(text) + "'" }

// literal spells a constant in HiveQL, with its exact type.
func literal(v value.Value, t value.Type) string {
	var parts []string
	switch v := v.(type) {
	case nil:
		if t.Kind == value.KindVoid || !t.IsPrimitive() {
			return "NULL"
		}
		return fmt.Sprintf("CAST(NULL AS %s)", t)
	case value.Array:
		for _, element := range v {
			parts = append(parts, literal(element, *t.Elem))
		}
	case value.Map:
		for i, key := range v.Keys {
			parts = append(parts, literal(key, *t.Key), literal(v.Values[i], *t.Elem))
		}
	case value.Struct:
		for i, field := range t.Fields {
			parts = append(parts, quote(field.Name), literal(v.Values[i], field.Type))
		}
		return "named_struct(" + strings.Join(parts, ", ") + ")"
	default:
		return primitiveLiteral(value.Text(v), t)
	}
	return t.Kind.String() + "(" + strings.Join(parts, ", ") + ")"
}

func primitiveLiteral(text string, t value.Type) string {
	switch t.Kind {
	case value.KindString:
		return quote(text)
	case value.KindInt, value.KindBoolean:
		return text
	case value.KindBigInt:
		return text + "L"
	}
	return fmt.Sprintf("CAST(%s AS %s)", quote(text), t)
}
