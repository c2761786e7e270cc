package syntax

import (
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// ParseExpr reads a file that holds one expression and no variables. Its error is a *source.Error.
// Unlike a query, it takes a reserved word after a dot as a field's name, since a function's author chose it.
func ParseExpr(file *source.File) (parsed Expr, err error) {
	defer source.Catch(&err)
	p := newParser(&expansion{text: file.Text, written: source.Span{File: file, End: len(file.Text)}})
	for i := 1; i < len(p.tokens); i++ {
		if token := &p.tokens[i]; token.Kind == WordToken && p.tokens[i-1].Text == "." {
			token.Kind, token.Text = QuotedToken, value.Backticked(token.Text)
		}
	}
	whole := p.expr()
	if p.peek().Kind != EndToken {
		p.failAtLeftover()
	}
	return whole, nil
}
