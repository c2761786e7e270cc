package piglatin

import (
	"cmp"
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/piglatin/syntax"
	"udaflab/sim/pigvalue"
	"udaflab/sim/query"
	"udaflab/sim/source"
	"udaflab/sim/value"
	"udaflab/sim/words"
)

// A generated column is what one expression of a GENERATE becomes.
type generated struct {
	term
	width  int           // as in query.Flatten
	fields []value.Field // that it adds to the schema
	// declared holds the AS of a FLATTEN, whose casts come after it.
	declared []syntax.Field
}

func (r *script) forEach(input relation, o *syntax.ForEach, alias string) (relation, error) {
	s := r.scopeOf(input)
	for _, assign := range o.Nested {
		if err := s.assign(assign); err != nil {
			return input, err
		}
	}
	var columns []generated
	for _, item := range o.Items {
		some, err := s.item(item)
		if err != nil {
			return input, err
		}
		columns = append(columns, some...)
	}
	node, flatten := &query.ForEach{Input: input.node, Alias: alias}, &query.Flatten{}
	made := relation{node: node, ordered: input.ordered}
	for i, column := range columns {
		node.Exprs = append(node.Exprs, column.Expr)
		node.Names = append(node.Names, cmp.Or(column.name, pigvalue.Position(i)))
		flatten.Widths, made.fields = append(flatten.Widths, column.width), append(made.fields, column.fields...)
	}
	if slices.Contains(flatten.Widths, query.AnyWidth) {
		made.fields = nil
	}
	if slices.ContainsFunc(flatten.Widths, func(width int) bool { return width != query.Unflattened }) {
		flatten.Input, flatten.Names, made.node = node, made.names(), flatten
	}
	made, err := castFlattened(made, columns)
	return made, cmp.Or(err, checkNames(made.fields, o.Span))
}

func (s *scope) item(item syntax.Item) ([]generated, error) {
	terms, err := s.terms([]syntax.Node{item.Expr})
	if err != nil {
		return nil, err
	}
	if item.Flatten && len(terms) == 1 && terms[0].spreads() || terms[0].open {
		column, err := flattened(terms[0], item.As)
		return []generated{column}, err
	}
	declared := item.As
	if len(terms) == 1 && len(declared) > 1 && terms[0].Type().Kind == value.KindStruct {
		tuple := value.Field{Name: terms[0].name, Type: value.StructOf(syntax.Plain(declared)...)}
		declared = []syntax.Field{{Field: tuple, Typed: true}}
	}
	if declared != nil && len(declared) != len(terms) {
		named := words.CountInEnglish(len(declared), "field")
		return nil, source.Errorf(item.Span, "AS names %s, but there are %d", named, len(terms))
	}
	columns := make([]generated, len(terms))
	for i, t := range terms {
		if declared != nil {
			if t, err = t.as(declared[i]); err != nil {
				return nil, err
			}
		}
		columns[i] = generated{term: t, fields: []value.Field{t.field()}}
	}
	return columns, nil
}

// spreads reports whether FLATTEN can change the term.
func (t term) spreads() bool { return !t.Type().IsPrimitive() || pigvalue.IsBytes(t.Type()) }

func flattened(t term, declared []syntax.Field) (generated, error) {
	column, inside := generated{term: t, width: query.AnyWidth, declared: declared}, t.Type()
	switch inside.Kind {
	case value.KindArray:
		inside = *inside.Elem
	case value.KindMap:
		key := value.Field{Name: "key", Type: value.StringType}
		inside = value.StructOf(key, value.Field{Name: "value", Type: *inside.Elem})
	case value.KindBinary:
		if _, isField := t.Expr.(expr.Column); isField { // plain bytes, as in FLATTEN(group)
			column.fields = []value.Field{t.field()}
		}
	}
	for _, field := range inside.Fields {
		if t.name != "" && field.Name != "" {
			field.Name = t.name + "::" + field.Name
		}
		column.fields = append(column.fields, field)
	}
	if column.fields == nil {
		column.fields = slices.Repeat([]value.Field{{Type: value.BinaryType}}, len(declared))
	}
	if declared != nil && len(declared) != len(column.fields) {
		named := words.CountInEnglish(len(declared), "field")
		return column, source.Errorf(t.span, "AS names %s, but this FLATTEN gives %d", named, len(column.fields))
	}
	if len(column.fields) > 0 {
		column.width = len(column.fields)
	}
	return column, nil
}

// castFlattened applies the AS of each FLATTEN to the fields that it gave.
func castFlattened(made relation, columns []generated) (relation, error) {
	if made.packed() || !slices.ContainsFunc(columns, func(c generated) bool { return c.declared != nil }) {
		return made, nil
	}
	var terms []term
	for _, column := range columns {
		for i, field := range column.fields {
			t := term{Expr: expr.Column{Index: len(terms), Of: field.Type}, name: field.Name, span: column.span}
			if column.declared != nil {
				var err error
				if t, err = t.as(column.declared[i]); err != nil {
					return made, err
				}
			}
			terms = append(terms, t)
		}
	}
	made.fields = fieldsOf(terms)
	made.node = &query.ForEach{Input: made.node, Exprs: exprsOf(terms), Names: made.names()}
	return made, nil
}

func checkNames(fields []value.Field, span source.Span) error {
	names := value.Names(fields)
	for i, name := range names {
		if name != "" && slices.Index(names, name) < i {
			return source.Errorf(span, "the GENERATE gives two fields called %s", name).WithHint("rename one with AS")
		}
	}
	return nil
}
