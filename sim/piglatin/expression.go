package piglatin

import (
	"slices"
	"strings"

	"udaflab/sim/expr"
	"udaflab/sim/piglatin/syntax"
	"udaflab/sim/pigvalue"
	"udaflab/sim/query"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

func (s *scope) expr(node syntax.Node) (expr.Expr, error) {
	t, err := s.term(node)
	return t.Expr, err
}

func (s *scope) term(node syntax.Node) (t term, err error) {
	switch n := node.(type) {
	case *syntax.Name, *syntax.Position:
		t, err = s.field(n)
	case *syntax.Literal:
		t.Expr = expr.Constant{Value: n.Value, Of: n.Type}
	case *syntax.Member:
		t, err = s.member(n)
	case *syntax.Call:
		t, err = s.call(n)
	case *syntax.Operation:
		t.Expr, err = s.operation(n)
	case *syntax.Cast:
		if t, err = s.term(n.Operand); err == nil {
			t.Expr, err = cast(t.Expr, n.To, n.Span)
		}
	case *syntax.Filter:
		t.Expr, err = s.nestedFilter(n)
	case *syntax.Order:
		t.Expr, err = s.nestedOrder(n)
	case *syntax.Limit:
		t.Expr, err = s.nestedLimit(n)
	case *syntax.Distinct:
		t.Expr, err = s.nestedDistinct(n)
	default:
		err = source.Errorf(node.Where(), "%s stands for several fields, and one value is needed here",
			node.Where().Text())
	}
	t.span = node.Where()
	return t, err
}

// condition compiles what follows FILTER's BY. A function that declares no type may give the boolean.
func (s *scope) condition(node syntax.Node) (expr.Expr, error) {
	e, err := s.expr(node)
	if err != nil {
		return nil, err
	}
	if call, isCall := e.(expr.UserCall); isCall {
		call.Site.Pig.Filters = true
	}
	e, err = asBoolean(e, "FILTER")
	return e, source.Locate(node.Where(), err)
}

func (s *scope) operation(n *syntax.Operation) (expr.Expr, error) {
	operands, err := s.terms(n.Operands)
	if err != nil {
		return nil, err
	}
	var e expr.Expr
	switch n.Operator {
	case "()":
		e = tupleOf(operands)
	case "{}":
		e = bagOf(operands)
	default:
		e, err = operate(n.Operator, exprsOf(operands))
	}
	return e, source.Locate(n.Span, err)
}

// member picks fields of a tuple, or makes a bag of some fields of a bag's tuples.
func (s *scope) member(n *syntax.Member) (term, error) {
	of, err := s.term(n.Of)
	if err != nil {
		return of, err
	}
	if pigvalue.IsBytes(of.Type()) {
		of.Expr = convert(of.Expr, pigvalue.AnyTuple)
	}
	tuple := of.Type()
	if tuple.Kind == value.KindArray {
		tuple = *tuple.Elem
	}
	if tuple.Kind != value.KindStruct {
		return of, source.Errorf(n.Span, "%s is %s, and only a tuple or a bag has fields",
			n.Of.Where().Text(), article(of.Type()))
	}
	inner := &scope{fields: tuple.Fields, tuple: of.Expr}
	var positions []int
	var picked []term
	for _, field := range n.Fields {
		i, err := position(tuple.Fields, field)
		if err != nil {
			return of, err
		}
		t := inner.at(i, field.Where())
		if of.Type().Kind == value.KindArray {
			t.Expr = expr.Constant{Of: pigvalue.FieldType(tuple, i)} // only its name and type count
		}
		positions, picked = append(positions, i), append(picked, t)
	}
	switch {
	case of.Type().Kind == value.KindArray:
		bag := value.ArrayOf(value.StructOf(fieldsOf(picked)...))
		return term{Expr: query.Nested{Operator: query.ProjectBag, Bag: of.Expr, Fields: positions, Of: bag}}, nil
	case len(picked) == 1:
		return picked[0], nil
	}
	return term{Expr: tupleOf(picked)}, nil
}

// cast converts e where Pig allows it. A collection that leaves its insides open keeps what is known of them.
func cast(e expr.Expr, to value.Type, span source.Span) (expr.Expr, error) {
	if !pigvalue.Castable(e.Type(), to) {
		return nil, source.Errorf(span, "%s cannot be cast to %s", pigvalue.Type(e.Type()), pigvalue.Type(to))
	}
	if e.Type().Kind == to.Kind && isOpen(to) {
		return e, nil
	}
	return convert(e, to), nil
}

// isOpen reports whether t is a tuple, a bag or a map that says nothing of its insides.
func isOpen(t value.Type) bool {
	isOpenMap := t.Kind == value.KindMap && pigvalue.IsBytes(*t.Elem)
	return isOpenMap || t.Equal(pigvalue.AnyTuple) || t.Equal(pigvalue.AnyBag)
}

// convert casts e without asking whether a script may.
func convert(e expr.Expr, to value.Type) expr.Expr {
	if pigvalue.Type(e.Type()) == pigvalue.Type(to) {
		return e
	}
	apply := func(env expr.Env, v value.Value) value.Value { return pigvalue.Cast(v, to, warner(env)) }
	return query.Derive(to, e, apply)
}

// article returns "an int" or "a bag".
func article(t value.Type) string {
	name := pigvalue.KindName(t)
	if strings.HasPrefix(name, "i") {
		return "an " + name
	}
	return "a " + name
}

// gather returns a formula of all its arguments' values.
func gather(of value.Type, args []expr.Expr, build func(values value.Row) value.Value) expr.Expr {
	return formula(of, args, func(env expr.Env, row value.Row, args []expr.Expr) (value.Value, error) {
		values, err := expr.EvalAll(args, env, row)
		if err != nil {
			return nil, err
		}
		return build(values), nil
	})
}

func tupleOf(fields []term) expr.Expr {
	of := value.StructOf(fieldsOf(fields)...)
	return gather(of, exprsOf(fields), func(values value.Row) value.Value { return pigvalue.Tuple(values...) })
}

// bagOf wraps each element that is no tuple in one. The bag has a schema only if all agree.
func bagOf(elements []term) expr.Expr {
	tuples := exprsOf(elements)
	for i, element := range elements {
		if element.Type().Kind != value.KindStruct {
			tuples[i] = tupleOf([]term{{Expr: element.Expr}})
		}
	}
	of := value.ArrayOf(sharedType(tuples, pigvalue.AnyTuple))
	return gather(of, tuples, func(values value.Row) value.Value { return value.Array(values) })
}

func mapOf(operands []expr.Expr) expr.Expr {
	var values []expr.Expr
	for i := 1; i < len(operands); i += 2 {
		values = append(values, operands[i])
	}
	of := value.MapOf(value.StringType, sharedType(values, value.BinaryType))
	return gather(of, operands, func(pairs value.Row) value.Value {
		var m value.Map
		for i := 0; i < len(pairs); i += 2 {
			m = pigvalue.Put(m, pigvalue.Text(pairs[i]), pairs[i+1])
		}
		return m
	})
}

// sharedType returns the type that all of exprs have, or else otherwise.
func sharedType(exprs []expr.Expr, otherwise value.Type) value.Type {
	for _, e := range exprs {
		if !sameShape(e.Type(), exprs[0].Type()) || e.Type().Kind == value.KindVoid {
			return otherwise
		}
	}
	if len(exprs) == 0 {
		return otherwise
	}
	return exprs[0].Type()
}

// sameShape reports whether two types differ at most in the names of their fields.
func sameShape(a, b value.Type) bool {
	if a.Kind != b.Kind || a.Elem != nil && !sameShape(*a.Elem, *b.Elem) {
		return false
	}
	return slices.EqualFunc(a.Fields, b.Fields, func(a, b value.Field) bool { return sameShape(a.Type, b.Type) })
}
