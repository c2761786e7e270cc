package search

import (
	"strings"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A compiler makes the readers of one part.
type compiler struct {
	condition *condition
	part      *part
}

func (c compiler) compile(e syntax.Expr) (reader, error) {
	switch e := e.(type) {
	case *syntax.Literal:
		return func(*call) (value.Value, error) { return e.Value, nil }, nil
	case *syntax.Name:
		return c.name(e)
	case *syntax.Member:
		return c.member(e)
	}
	if apply := reaching(e); apply != nil {
		return c.over(syntax.Children(e), apply)
	}
	return c.typed(e)
}

// reaching returns what a node of one or two operands does, if it reaches into a collection.
func reaching(e syntax.Expr) func(c *call, a, b value.Value) value.Value {
	if _, isSubscript := syntax.Operands(e, "[]"); isSubscript {
		return (*call).element
	}
	switch function, isCall := e.(*syntax.Call); {
	case !isCall || function.Over != nil:
	case function.Name.Text == "size" && len(function.Args) == 1:
		return func(_ *call, v, _ value.Value) value.Value { return size(v) }
	case function.Name.Text == "array_contains" && len(function.Args) == 2:
		return (*call).contains
	}
	return nil
}

func (c compiler) over(operands []syntax.Expr, apply func(c *call, a, b value.Value) value.Value) (reader, error) {
	readers, err := c.compileAll(operands)
	return func(at *call) (_ value.Value, err error) {
		var values [2]value.Value
		for i, read := range readers {
			if values[i], err = read(at); err != nil {
				return nil, err
			}
		}
		return apply(at, values[0], values[1]), nil
	}, err
}

func (c compiler) compileAll(exprs []syntax.Expr) (readers []reader, err error) {
	readers = make([]reader, len(exprs))
	for i := 0; i < len(exprs) && err == nil; i++ {
		readers[i], err = c.compile(exprs[i])
	}
	return readers, err
}

func (c compiler) name(e *syntax.Name) (reader, error) {
	var known []string
	for _, name := range Names() {
		if name.Name == e.Text {
			c.part.need = max(c.part.need, name.need)
			return func(at *call) (value.Value, error) { return name.read(at), nil }, nil
		}
		known = append(known, name.Name)
	}
	hint := "it knows " + strings.Join(known, ", ") + "; text needs quotes"
	return nil, source.Errorf(e.Span(), "a condition has nothing called %s", e.Span().Text()).WithHint(hint)
}

func (c compiler) member(e *syntax.Member) (reader, error) {
	use := &fieldUse{at: e}
	read, err := c.over([]syntax.Expr{e.Of}, func(at *call, of, _ value.Value) value.Value {
		v, found := at.member(of, e.Name.Text)
		if found {
			set(&use.found)
		} else if of != nil && use.missing.Load() == nil {
			fields, _ := of.(value.Struct)
			use.missing.Store(&fields.Names)
		}
		return v
	})
	c.condition.fields = append(c.condition.fields, use)
	return read, err
}
