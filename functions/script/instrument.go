package script

import (
	"slices"

	"go.starlark.net/syntax"

	"udaflab/sim/lifecycle"
)

// The names that instrumented code uses. No script can spell them.
const (
	markName     = "$mark"
	returnedName = "$returned"
	repeatName   = "$repeat"
)

// markColumn is the column of a mark; real columns count from 1.
const markColumn = 0

// instrument rewrites a file so that the host can follow it.
//
// The interpreter knows the place only of an instruction that can fail, so it
// would never be seen on a line such as "n = 0", and it forgets a call's place on
// return. Every instance runs the same rewritten code, whether anyone looks or
// not, so that a replay takes as many steps as the run did.
func instrument(tree *syntax.File) {
	syntax.Walk(tree, func(node syntax.Node) bool {
		if product, ok := node.(*syntax.BinaryExpr); ok && product.Op == syntax.STAR {
			guardRepeat(product)
		}
		return true
	})
	for _, statement := range tree.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && returnsToEngine(def.Name.Name) {
			noteReturns(def)
		}
	}
	start := syntax.MakePosition(&tree.Path, 1, 1)
	markVariable, none := nameAt(markName, start), nameAt("None", start)
	declaration := &syntax.AssignStmt{OpPos: start, Op: syntax.EQ, LHS: markVariable, RHS: none}
	tree.Stmts = slices.Insert(markLines(tree.Stmts), 0, syntax.Stmt(declaration))
}

// markLines puts a mark before each statement.
func markLines(block []syntax.Stmt) []syntax.Stmt {
	var marked []syntax.Stmt
	for i, statement := range block {
		if docOf(block[i:]) != "" {
			continue
		}
		start := syntax.Start(statement)
		switch s := statement.(type) {
		case *syntax.DefStmt:
			s.Body = markLines(s.Body)
		case *syntax.IfStmt:
			s.True, s.False = markLines(s.True), markLines(s.False)
		case *syntax.ForStmt:
			s.Body = append(markLines(s.Body), mark(start)...)
		case *syntax.WhileStmt:
			s.Body = append(markLines(s.Body), mark(start)...)
		}
		marked = append(append(marked, mark(start)...), statement)
	}
	if marked == nil {
		return block // a body is never empty
	}
	return marked
}

// mark reads a global twice, which is the cheapest thing that has a place. The
// second reading keeps the first one's column from extending over what follows.
func mark(start syntax.Position) []syntax.Stmt {
	before := start
	before.Col = markColumn
	return []syntax.Stmt{&syntax.ExprStmt{X: nameAt(markName, before)}, &syntax.ExprStmt{X: nameAt(markName, start)}}
}

func returnsToEngine(name string) bool {
	return slices.ContainsFunc(lifecycle.Methods(), func(m lifecycle.Method) bool {
		return m.String() == name && (m.GivesValue() || m.GivesType())
	})
}

// noteReturns passes each result through a built-in that records the line.
func noteReturns(def *syntax.DefStmt) {
	syntax.Walk(def, func(node syntax.Node) bool {
		if exit, ok := node.(*syntax.ReturnStmt); ok && exit.Result != nil {
			exit.Result = callAt(returnedName, exit.Return, exit.Result)
		}
		return true
	})
}

// guardRepeat checks n in [x] * n, a single step that could fill memory before the watchdog looks.
func guardRepeat(product *syntax.BinaryExpr) {
	if _, ok := product.X.(*syntax.ListExpr); ok {
		product.Y = callAt(repeatName, product.OpPos, product.Y)
	} else if _, ok := product.Y.(*syntax.ListExpr); ok {
		product.X = callAt(repeatName, product.OpPos, product.X)
	}
}

func nameAt(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{NamePos: at, Name: name}
}

func callAt(name string, at syntax.Position, argument syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: nameAt(name, at), Lparen: at, Args: []syntax.Expr{argument}, Rparen: at}
}
