package check

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/expr"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/query"
	"udaflab/sim/value"
)

// checkable reports whether there are probes for a site. A Pig function must be
// an EvalFunc, and a bag that it takes must have a schema and be all that varies.
func checkable(site *lc.Site) bool {
	kind := site.Function.Info().Kind
	return !kind.IsPig() || site.Pig.As == lc.PigEval && (bagOf(site) >= 0 || !slices.ContainsFunc(site.Params, isBag))
}

func isBag(p lc.Param) bool { return !p.Constant && p.Type.Kind == value.KindArray }

// bagOf returns which argument of a Pig function is the bag that it folds, or -1.
func bagOf(site *lc.Site) int {
	bag := slices.IndexFunc(site.Params, isBag)
	if site.Pig.As != lc.PigEval || bag < 0 || site.Params[bag].Type.Elem == nil || len(site.Params[bag].Type.Elem.Fields) == 0 {
		return -1
	}
	for i, param := range site.Params {
		if i != bag && !param.Constant {
			return -1
		}
	}
	return bag
}

func rowsOfBag(bag value.Value, width int) (rows []Row) {
	for _, tuple := range pigvalue.Tuples(bag) {
		fields := make(value.Row, width)
		copy(fields, pigvalue.Fields(tuple))
		rows = append(rows, Row{Args: fields})
	}
	return rows
}

// pigRoutes returns the ways that a function offers.
func pigRoutes(info lc.Info) []Route {
	ways := []Route{PigExec}
	if info.IsAccumulator() {
		ways = append(ways, PigAccumulator, PigBatches)
	}
	if info.IsAlgebraic() {
		ways = append(ways, PigUncombined, PigCombined, PigRecombined)
	}
	return ways
}

func (j *judge) pigProbes() []probe {
	plain := j.stock.plain
	anyWay := func(c *chooser, rows []Row) Execution { return j.onRoute(c, j.basicRoutes(), rows) }
	return slices.DeleteFunc([]probe{
		{"tuple orders", 1, func(c *chooser) Execution { return j.reference.over(c.rows(plain, 1, 2)) }},
		{"each way on one tuple", 1, func(c *chooser) Execution { return anyWay(c, c.rows(plain, 1, 1)) }},
		{"batches and combiners", 5, func(c *chooser) Execution { return anyWay(c, c.rows(plain, 2, fewRows)) }},
		{"one key after another", 3, func(c *chooser) Execution { return anyWay(c, c.grouped(c.rows(plain, 2, 3))) }},
		{"null fields", 3, j.withOneOf(j.stock.nulls, anyWay)},
		{"nearby values", 2, j.withOneOf(j.stock.nearby, anyWay)},
		{"your own groups", 1, j.givenGroups(j.basicRoutes()...)},
	}, isEmptyProbe)
}

// pigReason returns the reason for a fault that only a Pig function of a bag can have, or nil.
func (s *search) pigReason(v verdict) *reason {
	t := v.bad.traits(s.reference)
	switch {
	case !s.folds():
		return nil
	case t.has(withSeveralGroups) && (t.has(withAccumulator) || v.bad.Route == PigExec && !s.site.Function.Info().Defines(lc.Exec)):
		return keptByCleanup
	case v.bad.Route == s.reference.Route || t.has(withSeveralGroups) || t.has(withNothing):
		return nil
	case t.has(withSeveralPartials):
		return lossyBatches
	}
	return waysDisagree
}

// firstKeepingCleanup returns the first cleanup that does not leave the instance as the one before all batches did, or -1.
func firstKeepingCleanup(calls []seenCall) int {
	first := slices.IndexFunc(calls, func(c seenCall) bool { return c.Method == lc.Cleanup })
	return slices.IndexFunc(calls, func(c seenCall) bool {
		return c.Method == lc.Cleanup && !value.Equal(c.After.Buffer, calls[first].After.Buffer)
	})
}

type pigBagShape struct{ groupedShape }

func (pigBagShape) tree(input query.Node, call query.Call) query.Node {
	tuple := query.Formula{Of: *call.Site.Params[bagOf(call.Site)].Type.Elem, Compute: func(_ expr.Env, row value.Row, _ []expr.Expr) (value.Value, error) {
		return pigvalue.Tuple(row[firstArg:]...), nil
	}}
	groups := &query.Group{Input: input, Keys: []expr.Expr{keyExpr}, KeyNames: []string{"k"}, Tuple: tuple, BagName: "rows"}
	key := expr.Column{Index: query.GroupColumn, Of: keyExpr.Of}
	return &query.ForEach{Input: groups, Exprs: []expr.Expr{key, expr.UserCall(call)}, Names: []string{"group", "answer"}}
}

func (pigBagShape) text(call string, site *lc.Site) string {
	return pigScript(site, "groups = GROUP rows BY k;\nanswers = FOREACH groups GENERATE group, "+call)
}

type pigRowShape struct{ perRow }

func (pigRowShape) tree(input query.Node, call query.Call) query.Node {
	return &query.ForEach{Input: input, Exprs: []expr.Expr{numberExpr, expr.UserCall(call)}, Names: []string{"n", "answer"}}
}

func (pigRowShape) text(call string, site *lc.Site) string {
	return pigScript(site, "answers = FOREACH rows GENERATE n, "+call)
}

func pigScript(site *lc.Site, answers string) string {
	script := fmt.Sprintf("rows = LOAD '%s';\n%s;\nDUMP answers;", TableName, answers)
	if len(site.Pig.Constructor) == 0 {
		return script
	}
	args := make([]string, len(site.Pig.Constructor))
	for i, arg := range site.Pig.Constructor {
		args[i] = pigLiteral(arg, value.StringType)
	}
	return fmt.Sprintf("DEFINE %[1]s %[1]s(%s);\n%s", site.Name, strings.Join(args, ", "), script)
}

// pigCall spells the function's call, with each column as name says.
func (s *subject) pigCall(name func(value.Field) string) string {
	var args, columns []string
	for _, column := range s.columns {
		columns = append(columns, name(column))
	}
	for i, param := range s.site.Params {
		switch {
		case param.Constant:
			args = append(args, pigLiteral(param.Value, param.Type))
		case i == bagOf(s.site):
			args = append(args, "rows.("+strings.Join(columns, ", ")+")")
		default:
			args, columns = append(args, columns[0]), columns[1:]
		}
	}
	return s.site.Name + "(" + strings.Join(args, ", ") + ")"
}

func pigLiteral(v value.Value, t value.Type) string {
	switch {
	case v == nil:
		return "null"
	case t.IsText():
		return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "$", `\$`).Replace(value.Text(v)) + "'"
	}
	return pigvalue.Text(v) + map[value.Kind]string{value.KindBigInt: "L", value.KindFloat: "F"}[t.Kind]
}
