package plan

import (
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/query"
	"udaflab/sim/value"
)

// Named returns f with these names for its columns.
func (f Flow) Named(names ...string) Flow { return Flow{f.Stages, names} }

// With returns f with more columns named.
func (f Flow) With(names ...string) Flow { return Flow{f.Stages, slices.Concat(f.Names, names)} }

// All returns expressions that pass each of f's columns on.
func (f Flow) All() []expr.Expr { return span(0, len(f.Names)) }

// namesOf names expressions over f's rows, after the columns that they read.
func (f Flow) namesOf(exprs []expr.Expr) []string {
	names := make([]string, len(exprs))
	for i, e := range exprs {
		names[i] = f.nameOf(e)
	}
	return names
}

func (f Flow) nameOf(e expr.Expr) string {
	switch e := e.(type) {
	case expr.Column:
		return f.Names[e.Index]
	case expr.Constant:
		return value.Show(e.Value)
	case expr.UserCall:
		return e.Site.Name
	}
	name := "…"
	expr.Walk([]expr.Expr{e}, func(part expr.Expr) {
		if column, isColumn := part.(expr.Column); isColumn && name == "…" {
			name = "f(" + f.Names[column.Index] + ")"
		}
	})
	return name
}

// span reads count columns, starting at from. They are untyped, so they cannot pick a reducer.
func span(from, count int) []expr.Expr {
	columns := make([]expr.Expr, count)
	for i := range columns {
		columns[i] = expr.Column{Index: from + i}
	}
	return columns
}

// Placed reads the values of exprs from a row that holds them, starting at from.
func Placed(from int, exprs []expr.Expr) []expr.Expr {
	columns := make([]expr.Expr, len(exprs))
	for i, e := range exprs {
		columns[i] = expr.Column{Index: from + i, Of: e.Type()}
	}
	return columns
}

// Ascending returns keys that sort by exprs.
func Ascending(exprs []expr.Expr) []query.SortKey {
	keys := make([]query.SortKey, len(exprs))
	for i, e := range exprs {
		keys[i].Expr = e
	}
	return keys
}

func sortExprs(keys []query.SortKey) []expr.Expr {
	exprs := make([]expr.Expr, len(keys))
	for i, key := range keys {
		exprs[i] = key.Expr
	}
	return exprs
}
