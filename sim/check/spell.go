package check

import (
	"fmt"
	"strings"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// call spells the function's call, with each column as name says.
func (s *subject) call(name func(value.Field) string) string {
	if s.kind.IsPig() {
		return s.pigCall(name)
	}
	args, columns := make([]string, len(s.site.Params)), s.columns
	for i, param := range s.site.Params {
		if param.Constant {
			args[i] = literal(param.Value, param.Type)
		} else {
			args[i], columns = name(columns[0]), columns[1:]
		}
	}
	list := strings.Join(args, ", ")
	switch {
	case s.site.AllColumns && list == "":
		list = "*"
	case s.site.Distinct:
		list = "DISTINCT " + list
	}
	return s.site.Name + "(" + list + ")"
}

// signature names the use for people, such as f(string, 3).
func (s *subject) signature() string {
	return s.call(func(column value.Field) string {
		if s.kind.IsPig() {
			return pigvalue.Type(column.Type)
		}
		return column.Type.String()
	})
}

// statement spells the query of an execution.
func (s *subject) statement(e Execution, site *lc.Site) string {
	return s.shape(e).text(s.call(func(column value.Field) string { return column.Name }), site)
}

var escapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`, ";", `\073`, "${", `\044{`)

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
