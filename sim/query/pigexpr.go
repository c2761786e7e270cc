package query

import (
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// A Formula is one of Pig's operators. Compute evaluates those of Args that it needs.
type Formula struct {
	Of      value.Type
	Args    []expr.Expr
	Compute func(env expr.Env, row value.Row, args []expr.Expr) (value.Value, error)
}

// Type implements expr.Expr.
func (f Formula) Type() value.Type { return f.Of }

// Eval implements expr.Expr.
func (f Formula) Eval(env expr.Env, row value.Row) (value.Value, error) {
	return f.Compute(env, row, f.Args)
}

// Children implements expr.Expr.
func (f Formula) Children() []expr.Expr { return f.Args }

// Derive returns a formula of one argument.
func Derive(of value.Type, arg expr.Expr, change func(expr.Env, value.Value) value.Value) Formula {
	return Formula{of, []expr.Expr{arg}, func(env expr.Env, row value.Row, args []expr.Expr) (value.Value, error) {
		v, err := args[0].Eval(env, row)
		if err != nil {
			return nil, err
		}
		return change(env, v), nil
	}}
}

// A BagOperator is what a Nested does, as a script spells it.
type BagOperator string

// The operators on bags.
const (
	ProjectBag  BagOperator = "projection"
	OrderBag    BagOperator = "ORDER"
	FilterBag   BagOperator = "FILTER"
	DistinctBag BagOperator = "DISTINCT"
	LimitBag    BagOperator = "LIMIT"
)

// WholeTuple stands for all of a tuple's fields together.
const WholeTuple = -1

// A FieldOrder is one key by which tuples are sorted. Nulls are least.
type FieldOrder struct {
	Field      int // or WholeTuple
	Descending bool
}

// Of returns the key of a tuple.
func (o FieldOrder) Of(tuple value.Value) value.Value {
	if o.Field == WholeTuple {
		return tuple
	}
	return pigvalue.Field(tuple, o.Field)
}

// A Nested makes one bag of another, inside a FOREACH. The planner looks at these to choose a way.
type Nested struct {
	Operator BagOperator
	Bag      expr.Expr
	Of       value.Type

	Fields []int        // that a projection keeps
	Order  []FieldOrder // of an ORDER
	Count  int          // of a LIMIT
	// Where is a FILTER's condition. It sees the row with one more column, the tuple.
	Where expr.Expr
	// Combiner is the algebraic function that can stand in for a DISTINCT.
	Combiner *lifecycle.Site
	// Previous, if set, tells a DISTINCT that its tuples come sorted and in
	// batches, and gives the tuple before this batch, as a bag.
	Previous expr.Expr
}

// Type implements expr.Expr.
func (n Nested) Type() value.Type { return n.Of }

// Children implements expr.Expr.
func (n Nested) Children() []expr.Expr {
	if n.Where != nil {
		return []expr.Expr{n.Bag, n.Where}
	}
	return []expr.Expr{n.Bag}
}

// Eval implements expr.Expr.
func (n Nested) Eval(env expr.Env, row value.Row) (value.Value, error) {
	v, err := n.Bag.Eval(env, row)
	if v == nil || err != nil {
		return nil, err
	}
	switch bag := pigvalue.Tuples(v); n.Operator {
	case ProjectBag:
		return n.project(bag), nil
	case OrderBag:
		return value.Array(slices.SortedStableFunc(slices.Values(bag), n.compare)), nil
	case FilterBag:
		return n.filter(env, row, bag)
	case LimitBag:
		return bag[:min(n.Count, len(bag))], nil
	default:
		return n.distinct(env, row, bag)
	}
}

func (n Nested) project(bag value.Array) value.Array {
	projected, fields := make(value.Array, len(bag)), make([]value.Value, 0, len(bag)*len(n.Fields))
	for i, tuple := range bag {
		for _, field := range n.Fields {
			fields = append(fields, pigvalue.Field(tuple, field))
		}
		projected[i] = pigvalue.Tuple(slices.Clip(fields[i*len(n.Fields):])...)
	}
	return projected
}

func (n Nested) compare(a, b value.Value) int {
	for _, key := range n.Order {
		switch sign := value.Compare(key.Of(a), key.Of(b)); {
		case sign != 0 && key.Descending:
			return -sign
		case sign != 0:
			return sign
		}
	}
	return 0
}

func (n Nested) filter(env expr.Env, row value.Row, bag value.Array) (value.Value, error) {
	kept, inner := value.Array{}, append(slices.Clone(row), nil)
	for _, tuple := range bag {
		inner[len(row)] = tuple
		holds, err := n.Where.Eval(env, inner)
		if err != nil {
			return nil, err
		}
		if holds == true {
			kept = append(kept, tuple)
		}
	}
	return kept, nil
}

func (n Nested) distinct(env expr.Env, row value.Row, bag value.Array) (value.Value, error) {
	if n.Previous == nil {
		return pigvalue.Distinct(bag), nil
	}
	previous, err := n.Previous.Eval(env, row)
	before := pigvalue.Tuples(previous)
	return slices.CompactFunc(slices.Concat(before, bag), value.Equal)[len(before):], err
}

// Rebuild returns a Pig expression with each of its children changed.
func Rebuild(e expr.Expr, change func(expr.Expr) expr.Expr) expr.Expr {
	children := slices.Clone(e.Children())
	for i, child := range children {
		children[i] = change(child)
	}
	switch e := e.(type) {
	case Formula:
		e.Args = children
		return e
	case expr.UserCall:
		e.Args = children
		return e
	case Nested:
		e.Bag = children[0]
		if e.Where != nil {
			e.Where = children[1]
		}
		return e
	}
	return e
}
