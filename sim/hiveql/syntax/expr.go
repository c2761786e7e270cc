package syntax

import (
	"slices"

	"udaflab/sim/query"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A Node is anything that has a place in the text.
type Node interface{ Span() source.Span }

// An Expr is an expression as it was written. Each is a pointer, and so has an identity.
type Expr Node

// At is the place of a node.
type At source.Span

// Span returns the text that the node covers.
func (a At) Span() source.Span { return source.Span(a) }

// A Name is an identifier, in lower case and without backticks. As an Expr it is a column.
type Name struct {
	At
	Text string
}

// A Literal is a constant.
type Literal struct {
	At
	Value   value.Value
	Type    value.Type
	Written string // of a number: as it was spelled
}

// A Member is table.column or struct.field; only the analyser can tell which.
type Member struct {
	At
	Of   Expr
	Name Name
}

// A Star is * or table.*.
type Star struct {
	At
	Table string
}

// An Operation applies an operator, spelled as expr.Call spells it, or "[]" for a subscript.
type Operation struct {
	At
	Op   string
	Args []Expr
}

// A Call applies a function of any kind.
type Call struct {
	At
	Name       Name
	Args       []Expr
	Distinct   bool
	AllColumns bool // f(*)
	Over       *Window
}

// A Cast is CAST(x AS type).
type Cast struct {
	At
	Of Expr
	To value.Type
}

// A Case is a CASE expression. Operand and Else may be nil.
type Case struct {
	At
	Operand      Expr
	Whens, Thens []Expr
	Else         Expr
}

// An Interval is a length of time, which can only be added or subtracted.
type Interval struct {
	At
	Amount Expr
	Unit   string // "year" to "second", "year to month" or "day to second"
}

// A SubqueryKind says how an expression uses a subquery.
type SubqueryKind uint8

// The uses of a subquery.
const (
	ScalarSubquery SubqueryKind = iota
	InSubquery
	ExistsSubquery
)

// A Subquery is a query inside an expression.
type Subquery struct {
	At
	Kind  SubqueryKind
	Left  Expr // of IN
	Query *Query
}

// A Window is an OVER clause, or the definition of a named window.
type Window struct {
	At
	Base      *Name // the named window that it builds on
	Partition []Expr
	Order     []SortKey
	Frame     *Frame
}

// A Frame is a ROWS or RANGE clause.
type Frame struct {
	At
	Range      bool
	Start, End query.Bound
}

// Children returns the expressions directly inside e, but none of a subquery's own.
func Children(e Expr) []Expr {
	switch e := e.(type) {
	case *Member:
		return []Expr{e.Of}
	case *Operation:
		return e.Args
	case *Call:
		return slices.Concat(e.Args, e.Over.Exprs())
	case *Cast:
		return []Expr{e.Of}
	case *Case:
		children := present(e.Operand)
		for i, when := range e.Whens {
			children = append(children, when, e.Thens[i])
		}
		return append(children, present(e.Else)...)
	case *Interval:
		return []Expr{e.Amount}
	case *Subquery:
		return present(e.Left)
	}
	return nil
}

// Exprs returns the partition keys and then the sort keys. A nil Window has none.
func (w *Window) Exprs() []Expr {
	if w == nil {
		return nil
	}
	exprs := slices.Clone(w.Partition)
	for _, key := range w.Order {
		exprs = append(exprs, key.Expr)
	}
	return exprs
}

// Inspect visits each of exprs that is not nil and, whenever visit returns true, the children.
func Inspect(exprs []Expr, visit func(Expr) bool) {
	for _, e := range exprs {
		if e != nil && visit(e) {
			Inspect(Children(e), visit)
		}
	}
}

// Operands returns the arguments of e if it applies the operator op.
func Operands(e Expr, op string) ([]Expr, bool) {
	if operation, isOperation := e.(*Operation); isOperation && operation.Op == op {
		return operation.Args, true
	}
	return nil, false
}

// Conjuncts returns the parts of a condition that AND joins.
func Conjuncts(condition Expr) (parts []Expr) {
	Inspect([]Expr{condition}, func(e Expr) bool {
		_, isAnd := Operands(e, "and")
		if !isAnd {
			parts = append(parts, e)
		}
		return isAnd
	})
	return parts
}

func present(e Expr) []Expr {
	if e == nil {
		return nil
	}
	return []Expr{e}
}
