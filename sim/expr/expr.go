// Package expr holds typed expressions, and Hive's rules for evaluating them.
//
// An analyser builds a Column, a Constant or a UserCall itself. Statement.Call, Cast, Case, Index, Field
// and Interval check types, insert conversions and fold constants once, so that a row needs none of that.
//
// A built-in is a row of a table: its usage, its summary, and a signature made of parameters and a typed
// Go function. The sub-packages hold what Hive takes from Java, such as dates and regular expressions.
package expr

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// An Expr is immutable, and safe for concurrent use.
type Expr interface {
	Type() value.Type
	Eval(env Env, row value.Row) (value.Value, error)
	Children() []Expr
}

// An Env is the task in which an expression runs.
type Env interface {
	// Evaluate calls a user's scalar function.
	Evaluate(site *lifecycle.Site, args []value.Value) (value.Value, error)
	// Random returns the next number in [0, 1) of a sequence that a replay repeats.
	Random() float64
}

// A Column reads one value of the row.
type Column struct {
	Index int
	Of    value.Type
}

// Type implements Expr.
func (c Column) Type() value.Type { return c.Of }

// Eval implements Expr.
func (c Column) Eval(_ Env, row value.Row) (value.Value, error) { return row[c.Index], nil }

// Children implements Expr.
func (Column) Children() []Expr { return nil }

// A Constant is a literal, or an expression over literals that has been folded.
type Constant struct {
	Value value.Value
	Of    value.Type
}

// Type implements Expr.
func (c Constant) Type() value.Type { return c.Of }

// Eval implements Expr.
func (c Constant) Eval(Env, value.Row) (value.Value, error) { return c.Value, nil }

// Children implements Expr.
func (Constant) Children() []Expr { return nil }

// A UserCall calls a scalar function whose calls are steps.
type UserCall struct {
	Site *lifecycle.Site
	Args []Expr
}

// Type implements Expr.
func (u UserCall) Type() value.Type { return u.Site.Result }

// Eval implements Expr.
func (u UserCall) Eval(env Env, row value.Row) (value.Value, error) {
	args, err := EvalAll(u.Args, env, row)
	if err != nil {
		return nil, err
	}
	return env.Evaluate(u.Site, args)
}

// Children implements Expr.
func (u UserCall) Children() []Expr { return u.Args }

// EvalAll evaluates exprs into a new row, which is never nil.
func EvalAll(exprs []Expr, env Env, row value.Row) (value.Row, error) {
	values := make(value.Row, len(exprs))
	for i, e := range exprs {
		var err error
		if values[i], err = e.Eval(env, row); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Walk visits each of exprs and all below it, children first. It skips nil.
func Walk(exprs []Expr, visit func(Expr)) {
	for _, e := range exprs {
		if e != nil {
			Walk(e.Children(), visit)
			visit(e)
		}
	}
}

// Params describes args to a function.
func Params(args []Expr) []lifecycle.Param {
	params := make([]lifecycle.Param, len(args))
	for i, arg := range args {
		constant, isConstant := arg.(Constant)
		_, isColumn := arg.(Column)
		params[i] = lifecycle.Param{Type: arg.Type(), Constant: isConstant, Value: constant.Value, Computed: !isColumn}
	}
	return params
}
