package script

import "go.starlark.net/syntax"

// An outline is what a file says as it was written, before it is instrumented.
type outline struct {
	doc string
	// defs holds the top-level functions, in order.
	defs []*syntax.DefStmt
	// lastLines maps the first line of each function to its last.
	lastLines map[int]int
	// mentions counts how often each name is written, its definition included.
	mentions map[string]int
	// order ranks names by their first mention.
	order     map[string]int
	firstLoad *syntax.LoadStmt
}

func outlineOf(tree *syntax.File) outline {
	o := outline{doc: docOf(tree.Stmts), lastLines: map[int]int{}, mentions: map[string]int{}, order: map[string]int{}}
	for _, statement := range tree.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok {
			o.defs = append(o.defs, def)
		}
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			o.mentions[node.Name]++
			if o.mentions[node.Name] == 1 {
				o.order[node.Name] = len(o.order)
			}
		case *syntax.DefStmt, *syntax.LambdaExpr:
			first, last := node.Span()
			o.lastLines[int(first.Line)] = max(o.lastLines[int(first.Line)], int(last.Line))
		case *syntax.LoadStmt:
			if o.firstLoad == nil {
				o.firstLoad = node
			}
		}
		return true
	})
	return o
}

// docOf returns the string that a file or a function opens with, if it does.
func docOf(body []syntax.Stmt) string {
	if len(body) > 0 {
		if statement, ok := body[0].(*syntax.ExprStmt); ok {
			if literal, ok := statement.X.(*syntax.Literal); ok && literal.Token == syntax.STRING {
				doc, _ := literal.Value.(string)
				return doc
			}
		}
	}
	return ""
}
