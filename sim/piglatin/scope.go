package piglatin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
	"udaflab/sim/piglatin/syntax"
	"udaflab/sim/pigvalue"
	"udaflab/sim/query"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A scope is the fields that an expression can name.
type scope struct {
	*script
	fields []value.Field // nil if only positions can name them
	// tuple, if set, holds the fields. Otherwise they are the row's own columns.
	tuple  expr.Expr
	width  int // of the row
	nested map[string]term
	outer  *scope // of a nested FILTER
}

func (r *script) scopeOf(input relation) *scope {
	s := &scope{script: r, fields: input.fields, width: input.node.Width(), nested: map[string]term{}}
	if input.packed() {
		s.tuple = input.tuple()
	}
	return s
}

// A term is an expression with the name, if any, that it has in a schema.
type term struct {
	expr.Expr
	name string
	span source.Span
	// open is set for a range of unknown length, whose value is a tuple of its fields.
	open bool
}

// field returns the term as a schema lists it. To Pig, a bare null is a bytearray.
func (t term) field() value.Field {
	if t.Type().Kind == value.KindVoid {
		return value.Field{Name: t.name, Type: value.BinaryType}
	}
	return value.Field{Name: t.name, Type: t.Type()}
}

// as renames the term, and casts it if the field has a type.
func (t term) as(field syntax.Field) (_ term, err error) {
	t.name = cmp.Or(field.Name, t.name)
	if field.Typed && !pigvalue.IsBytes(field.Type) {
		t.Expr, err = cast(t.Expr, field.Type, t.span)
	}
	return t, err
}

func exprsOf(terms []term) (exprs []expr.Expr) {
	for _, t := range terms {
		exprs = append(exprs, t.Expr)
	}
	return exprs
}

func fieldsOf(terms []term) (fields []value.Field) {
	for _, t := range terms {
		fields = append(fields, t.field())
	}
	return fields
}

// terms compiles a list in which * and ranges stand for several fields.
func (s *scope) terms(nodes []syntax.Node) ([]term, error) {
	var terms []term
	for _, node := range nodes {
		var err error
		some := make([]term, 1)
		if fields, isRange := node.(*syntax.Range); isRange {
			some, err = s.fieldRange(fields)
		} else {
			some[0], err = s.term(node)
		}
		if err != nil {
			return nil, err
		}
		terms = append(terms, some...)
	}
	return terms, nil
}

func (s *scope) fieldRange(r *syntax.Range) (terms []term, err error) {
	from, to := 0, len(s.fields)-1
	if r.From != nil {
		from, err = position(s.fields, r.From)
	}
	if r.To != nil && err == nil {
		to, err = position(s.fields, r.To)
	}
	switch {
	case err != nil:
		return nil, err
	case s.fields == nil && r.To == nil:
		rest := query.Derive(pigvalue.AnyTuple, s.tuple, func(_ expr.Env, tuple value.Value) value.Value {
			fields := pigvalue.Fields(tuple)
			return pigvalue.Tuple(fields[min(from, len(fields)):]...)
		})
		return []term{{Expr: rest, span: r.Span, open: true}}, nil
	case to < from:
		return nil, source.Errorf(r.Span, "this range of fields runs backwards")
	}
	for i := from; i <= to; i++ {
		terms = append(terms, s.at(i, r.Span))
	}
	return terms, nil
}

// at returns the field at a position that is known to be valid.
func (s *scope) at(i int, span source.Span) term {
	t := term{span: span}
	if s.fields != nil {
		t.name, t.Expr = s.fields[i].Name, expr.Column{Index: i, Of: s.fields[i].Type}
	}
	if s.tuple != nil {
		t.Expr = fieldOf(s.tuple, i)
	}
	return t
}

// field resolves a name or a position.
func (s *scope) field(node syntax.Node) (term, error) {
	name, isName := node.(*syntax.Name)
	if isName && s.nested[name.Text].Expr != nil {
		return s.nested[name.Text], nil
	}
	i, err := position(s.fields, node)
	switch {
	case err == nil:
		return s.at(i, node.Where()), nil
	case !isName:
		return term{}, err
	case s.outer != nil:
		if t, outerErr := s.outer.field(node); outerErr == nil {
			return t, nil
		}
	case s.relations[name.Text].node != nil:
		return term{}, source.Errorf(name.Span,
			"%s is a relation and not a field here; using a relation as a scalar is not supported", name.Text).
			WithHint(s.fieldHint(name.Text))
	}
	if mistake, ok := errors.AsType[*source.Error](err); ok && s.fields != nil {
		mistake.Hint = s.fieldHint(name.Text)
	}
	return term{}, err
}

// fieldHint points to what a name that is no field may have meant.
func (s *scope) fieldHint(name string) string {
	for _, field := range s.fields {
		if field.Type.Kind == value.KindArray && slices.Contains(value.Names(field.Type.Elem.Fields), name) {
			return fmt.Sprintf("it is inside a bag: write %s.%s", field.Name, name)
		}
	}
	known := slices.Concat(value.Names(s.fields), slices.Sorted(maps.Keys(s.nested)))
	return cmp.Or(source.Suggest(name, known), schemaHint(s.fields))
}

func schemaHint(fields []value.Field) string {
	if fields == nil {
		return "the schema is not known, so write $0, $1 and so on, or declare one with AS"
	}
	return "the schema is {" + pigvalue.Schema(fields) + "}"
}

// position finds a field by its position or its name, which need not have the prefix that FLATTEN gave it.
func position(fields []value.Field, node syntax.Node) (int, error) {
	if at, isPosition := node.(*syntax.Position); isPosition {
		if fields != nil && at.Index >= len(fields) {
			return 0, source.Errorf(at.Span, "there is no field $%d", at.Index).WithHint(schemaHint(fields))
		}
		return at.Index, nil
	}
	name, isName := node.(*syntax.Name)
	if !isName {
		return 0, source.Errorf(node.Where(), "only the name or the position of a field can stand here").
			WithHint("compute it in a FOREACH first")
	}
	names := value.Names(fields)
	if exact := slices.Index(names, name.Text); exact >= 0 {
		return exact, nil
	}
	differs := func(n string) bool { return !strings.HasSuffix(n, "::"+name.Text) }
	matches := slices.DeleteFunc(slices.Clone(names), differs)
	switch len(matches) {
	case 0:
		return 0, source.Errorf(name.Span, "there is no field %s", name.Text).
			WithHint(cmp.Or(source.Suggest(name.Text, names), schemaHint(fields)))
	case 1:
		return slices.Index(names, matches[0]), nil
	default:
		return 0, source.Errorf(name.Span, "%s could be %s", name.Text, strings.Join(matches, " or "))
	}
}

// fieldOf reads a field of a tuple. One that the tuple lacks is null, with a warning.
func fieldOf(tuple expr.Expr, i int) expr.Expr {
	return query.Derive(pigvalue.FieldType(tuple.Type(), i), tuple, func(env expr.Env, v value.Value) value.Value {
		if v != nil && i >= len(pigvalue.Fields(v)) {
			warn(env, pigvalue.MissingField, "%s has no field $%d, so that is null", pigvalue.Describe(v), i)
		}
		return pigvalue.Field(v, i)
	})
}

// warner returns what counts the warnings of the task in which an expression runs.
func warner(env expr.Env) lifecycle.Warner { return env.(lifecycle.Warner) }

func warn(env expr.Env, kind, format string, args ...any) {
	warner(env).Warn(lifecycle.Warning{Kind: kind, Message: fmt.Sprintf(format, args...)})
}
