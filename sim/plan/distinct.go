package plan

import (
	"slices"
	"strings"

	"udaflab/sim/expr"
	lc "udaflab/sim/lifecycle"
)

// DistinctArgs returns each different list of DISTINCT arguments, and for each call which list it takes.
func (g Grouping) DistinctArgs() (lists [][]expr.Expr, listOf []int) {
	var spellings []string
	listOf = make([]int, len(g.Calls))
	for i, call := range g.Calls {
		if !call.Unique {
			continue
		}
		spelling := argumentText(call.Site)
		listOf[i] = slices.Index(spellings, spelling)
		if listOf[i] < 0 || !sameColumns(lists[listOf[i]], call.Args) {
			listOf[i] = len(lists)
			spellings, lists = append(spellings, spelling), append(lists, call.Args)
		}
	}
	return lists, listOf
}

// argumentText is what follows the function's name, which is how Hive tells DISTINCT lists apart.
func argumentText(site *lc.Site) string {
	_, text, _ := strings.Cut(site.Span.Text(), "(")
	return strings.Join(strings.Fields(text), " ")
}

// sameColumns guards against sites that no query text spells.
func sameColumns(a, b []expr.Expr) bool {
	read := func(exprs []expr.Expr) (columns []int) {
		expr.Walk(exprs, func(e expr.Expr) {
			if column, isColumn := e.(expr.Column); isColumn {
				columns = append(columns, column.Index)
			}
		})
		return columns
	}
	return len(a) == len(b) && slices.Equal(read(a), read(b))
}

// ReadDistinct returns g with each DISTINCT call iterating its list, from columns that start at from.
func (g Grouping) ReadDistinct(from int, lists [][]expr.Expr, listOf []int) Grouping {
	g.Calls = slices.Clone(g.Calls)
	for i, call := range g.Calls {
		if call.Site.Distinct {
			start := from + len(slices.Concat(lists[:listOf[i]]...))
			g.Calls[i].Args = Placed(start, lists[listOf[i]])
			g.Calls[i].Mode, g.Calls[i].Unique, g.Calls[i].Tag = lc.Partial1, true, int64(listOf[i])
		}
	}
	return g
}

// TagDistinct copies each row for each list of DISTINCT arguments, if there are several.
// A copy has its list's number as its tag, and NULL for the other lists; plain calls take copy 0.
func (b *Builder) TagDistinct(g Grouping, lists [][]expr.Expr, listOf []int) Grouping {
	if len(lists) < 2 {
		return g
	}
	args := make([][]expr.Expr, len(lists))
	for i, call := range g.Calls {
		if call.Unique {
			args[listOf[i]] = call.Args
		}
	}
	expand := &Expand{}
	for tag := range lists {
		columns := append(g.All(), number(int64(tag)))
		for i, list := range args {
			if i != tag {
				list = slices.Repeat([]expr.Expr{expr.Constant{}}, len(list))
			}
			columns = append(columns, list...)
		}
		expand.Projections = append(expand.Projections, columns)
	}
	width := len(g.Names)
	g.Flow = b.Apply(g.Flow, expand).With("tag").With(g.namesOf(slices.Concat(args...))...)
	g.Tag = expr.Column{Index: width, Of: number(0).Type()}
	return g.ReadDistinct(width+1, lists, listOf)
}
