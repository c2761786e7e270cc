package trace

import (
	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
	"udaflab/sim/query"
)

// An Outline is a plan.Op that says what an operator did, and cannot be run. Recordings and run files have them.
type Outline struct {
	Called  []*lifecycle.Site // by the operator itself
	Scalars []*lifecycle.Site // by its expressions
	Words   []string
}

// Exprs implements plan.Op.
func (o *Outline) Exprs() []expr.Expr {
	exprs := make([]expr.Expr, len(o.Scalars))
	for i, site := range o.Scalars {
		exprs[i] = expr.UserCall{Site: site}
	}
	return exprs
}

// Sites implements plan.Op.
func (o *Outline) Sites() []*lifecycle.Site { return o.Called }

// Labels implements plan.Op.
func (o *Outline) Labels() []string { return o.Words }

// Placeholders returns n expressions for a plan that knows only how many it had.
func Placeholders(n int) []expr.Expr {
	exprs := make([]expr.Expr, n)
	for i := range exprs {
		exprs[i] = expr.Column{Index: i}
	}
	return exprs
}

// Lineage says which functions' answers go where.
func (t *Trace) Lineage() query.Lineage {
	switch {
	case t.lineage != nil:
		return *t.lineage
	case t.Plan.Query.Root == nil: // it failed while it was compiled
		return query.Lineage{}
	}
	return t.Plan.Query.Lineage()
}

// Restore gives a new trace what a live one works out from the nodes of its query and the ways of its plan.
func (t *Trace) Restore(lineage query.Lineage, choices []Choice) {
	t.lineage = &lineage
	t.choices.once.Do(func() { t.choices.all = choices })
}
