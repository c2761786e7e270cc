package analyze

import (
	"cmp"
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/hiveql/syntax"
)

// A decorrelated is a subquery that runs once, with the conditions that tie it to the outer row taken out.
type decorrelated struct {
	relation
	selected   int           // the number of columns that its own select list gives
	conditions []syntax.Expr // from its WHERE
	// parts holds the pieces of conditions that read its own rows. It yields them as its last columns.
	parts []syntax.Expr
}

// column reads column i from a row in which the subquery's columns start at offset.
func (d decorrelated) column(i, offset int) expr.Column {
	return expr.Column{Index: offset + i, Of: d.columns[i].of}
}

// pin lets s compile the conditions.
func (d decorrelated) pin(s scope, offset int) {
	for i, part := range d.parts {
		s.pinned[part] = d.column(d.selected+i, offset)
	}
}

// decorrelate rewrites (SELECT x FROM u WHERE u.k = t.k) as (SELECT x, u.k FROM u) and the condition u.k = t.k.
func (b *block) decorrelate(subquery *syntax.Subquery) (decorrelated, error) {
	q := subquery.Query
	written, isSelect := q.Body.(*syntax.Select)
	if !isSelect || q.With != nil {
		r, err := b.query(q)
		return decorrelated{relation: r, selected: len(r.columns)}, err
	}
	from, err := b.from(written)
	if err != nil {
		return decorrelated{}, err
	}
	sides := sides{inner: b.analyser.scope(from.columns), outer: b.scope}
	s, d := *written, decorrelated{}
	s.Where = nil
	for _, condition := range syntax.Conjuncts(written.Where) {
		if _, outer := sides.read(condition); outer {
			d.conditions, d.parts = append(d.conditions, condition), append(d.parts, sides.innerParts(condition)...)
		} else {
			s.Where = and(s.Where, condition)
		}
	}
	if len(d.conditions) > 0 {
		if err := b.yieldParts(&s, subquery, sides, d); err != nil {
			return d, err
		}
	}
	d.relation, err = b.selectFrom(from, &s, q)
	d.selected = len(d.columns) - len(d.parts)
	return d, err
}

// yieldParts adds the parts to the select list of s and, if it aggregates, to its keys.
func (b *block) yieldParts(s *syntax.Select, subquery *syntax.Subquery, sides sides, d decorrelated) error {
	if construct := b.obstacle(s, subquery, sides, d.conditions); construct != "" {
		return syntax.Unsupported(subquery.Query.Span(), "a correlated subquery "+construct).
			WithHint("join to it in FROM")
	}
	if s.GroupBy != nil || len(b.aggregatesOf(s)) > 0 {
		by := *cmp.Or(s.GroupBy, &syntax.GroupBy{})
		by.Keys = slices.Concat(by.Keys, d.parts)
		s.GroupBy = &by
	}
	s.Items = slices.Clone(s.Items)
	for _, part := range d.parts {
		s.Items = append(s.Items, syntax.Item{Expr: part})
	}
	return nil
}

// obstacle names what would make the rewritten subquery answer differently, if anything would.
func (b *block) obstacle(s *syntax.Select, subquery *syntax.Subquery, sides sides, conditions []syntax.Expr) string {
	aggregates := b.aggregatesOf(s)
	switch {
	case subquery.Query.Limit != nil:
		return "with LIMIT"
	case slices.ContainsFunc(s.Items, hasWindow):
		return "with a window function"
	case s.GroupBy == nil && len(aggregates) == 0:
		return ""
	case slices.ContainsFunc(conditions, func(e syntax.Expr) bool { return !sides.equates(e) }):
		return "that aggregates, unless only equalities correlate it"
	case s.GroupBy != nil && (s.GroupBy.Rollup || s.GroupBy.Cube || s.GroupBy.Sets != nil):
		return "with grouping sets"
	case s.GroupBy != nil:
		return ""
	}
	// Over no rows the rewritten subquery has no group, which reads as NULL.
	call, isCall := s.Items[0].Expr.(*syntax.Call)
	givesNull := isCall && slices.Contains([]string{"min", "max", "sum", "avg"}, call.Name.Text)
	if subquery.Kind == syntax.ExistsSubquery || !givesNull {
		return "whose aggregate over no rows may be other than NULL"
	}
	return ""
}

func hasWindow(it syntax.Item) bool { return len(outermostCalls(isWindowed, it.Expr)) > 0 }

func and(left, right syntax.Expr) syntax.Expr {
	if left == nil {
		return right
	}
	return &syntax.Operation{At: syntax.At(left.Span().To(right.Span())), Op: "and", Args: []syntax.Expr{left, right}}
}

// sides tells a subquery's own columns from the outer query's. Its own hide the others.
type sides struct{ inner, outer scope }

// read reports whose columns e reads. A name that neither side has is left for the subquery to report.
func (s sides) read(e syntax.Expr) (inner, outer bool) {
	syntax.Inspect([]syntax.Expr{e}, func(e syntax.Expr) bool {
		_, isName := e.(*syntax.Name)
		switch {
		case s.inner.has(e):
			inner = true
		case s.outer.has(e):
			outer = true
		case isName:
			inner = true
		default:
			return true
		}
		return false
	})
	return inner, outer
}

func (s scope) has(e syntax.Expr) bool {
	table, name, isColumn := s.reference(e)
	return isColumn && len(s.matches(table, name.Text)) > 0
}

// innerParts returns the largest pieces of e that read the subquery's columns alone.
func (s sides) innerParts(e syntax.Expr) []syntax.Expr {
	var parts []syntax.Expr
	syntax.Inspect([]syntax.Expr{e}, func(e syntax.Expr) bool {
		inner, outer := s.read(e)
		if inner && !outer {
			parts = append(parts, e)
		}
		return inner && outer
	})
	return parts
}

// equates reports whether e is an equality with one side's columns on each hand.
func (s sides) equates(e syntax.Expr) bool {
	hands, isEquality := syntax.Operands(e, "=")
	return isEquality && !slices.ContainsFunc(hands, func(hand syntax.Expr) bool {
		inner, outer := s.read(hand)
		return inner == outer
	})
}
