package syntax

import "strings"

// The precedences, loosest first.
const (
	precOr = iota + 1
	precAnd
	precNot
	precCompare
	precBitOr
	precBitAnd
	precConcat
	precIs // Hive 2.3 reads a = b IS NULL as a = (b IS NULL)
	precAdd
	precMultiply
	precXor
	precSign
)

// infix returns the precedence of the operator written as text, or 0, and its usual spelling.
func infix(text string) (precedence int, op string) {
	op = strings.ToLower(text)
	switch op {
	case "or":
		return precOr, op
	case "and":
		return precAnd, op
	case "==":
		return precCompare, "="
	case "!=":
		return precCompare, "<>"
	case "regexp":
		return precCompare, "rlike"
	case "!":
		return precCompare, "not"
	case "=", "<>", "<", "<=", ">", ">=", "<=>", "like", "rlike", "in", "between", "not":
		return precCompare, op
	case "|":
		return precBitOr, op
	case "&":
		return precBitAnd, op
	case "||":
		return precConcat, op
	case "is":
		return precIs, op
	case "+", "-":
		return precAdd, op
	case "*", "/", "%", "div":
		return precMultiply, op
	case "^":
		return precXor, op
	}
	return 0, ""
}

func (p *parser) expr() Expr { return p.exprAbove(0) }

// exprAbove parses an expression whose operators all bind tighter than floor.
func (p *parser) exprAbove(floor int) Expr {
	defer p.restoreDepth(p.depth)
	p.deepen()
	first := p.peek()
	left := p.prefixed()
	for {
		precedence, op := infix(p.peek().Text)
		if precedence <= floor {
			return left
		}
		p.next()
		p.deepen()
		left = p.afterOperator(first, left, op, precedence)
	}
}

func (p *parser) operation(first Token, op string, args ...Expr) Expr {
	return &Operation{p.since(first), op, args}
}

func (p *parser) afterOperator(first Token, left Expr, op string, precedence int) Expr {
	switch op {
	case "not":
		_, op = infix(p.acceptAny("IN", "LIKE", "RLIKE", "REGEXP", "BETWEEN"))
		if op == "" {
			p.expected("IN, LIKE, RLIKE or BETWEEN")
		}
		return p.operation(first, "not", p.afterOperator(first, left, op, precedence))
	case "is":
		return p.afterIs(first, left)
	case "between":
		low := p.exprAbove(precCompare)
		p.expect("AND")
		return p.operation(first, op, left, low, p.exprAbove(precCompare))
	case "in":
		if p.atSubquery() {
			query := p.subquery()
			return &Subquery{p.since(first), InSubquery, left, query}
		}
		return p.operation(first, op, append([]Expr{left}, enclosed(p, p.expr)...)...)
	}
	return p.operation(first, op, left, p.exprAbove(precedence))
}

func (p *parser) afterIs(first Token, left Expr) Expr {
	negated := p.accept("NOT")
	var test Expr
	switch {
	case p.at("TRUE") || p.at("FALSE"):
		test = p.operation(first, "<=>", left, p.primary())
	case p.clause("DISTINCT", "FROM"):
		test, negated = p.operation(first, "<=>", left, p.exprAbove(precCompare)), !negated
	case negated:
		p.expect("NULL")
		return p.operation(first, "isnotnull", left)
	default:
		p.expect("NULL")
		return p.operation(first, "isnull", left)
	}
	if negated {
		return p.operation(first, "not", test)
	}
	return test
}

func (p *parser) prefixed() Expr {
	first := p.peek()
	switch p.acceptAny("NOT", "!", "-", "+", "~") {
	case "NOT", "!":
		return p.operation(first, "not", p.exprAbove(precNot))
	case "-":
		return p.operation(first, "negative", p.exprAbove(precSign))
	case "+":
		return p.operation(first, "positive", p.exprAbove(precSign))
	case "~":
		return p.operation(first, "~", p.exprAbove(precSign))
	}
	return p.suffixed()
}

// suffixed parses a primary with its subscripts and members.
func (p *parser) suffixed() Expr {
	first := p.peek()
	e := p.primary()
	for {
		switch {
		case p.accept("["):
			index := p.expr()
			p.expect("]")
			e = p.operation(first, "[]", e, index)
		case p.accept("."):
			e = p.member(first, e)
		default:
			return e
		}
		p.deepen()
	}
}

func (p *parser) member(first Token, of Expr) Expr {
	var qualifier string
	switch of := of.(type) {
	case *Name:
		qualifier = of.Text
	case *Member:
		qualifier = of.Name.Text
	}
	if qualifier != "" && p.accept("*") {
		return &Star{p.since(first), qualifier}
	}
	name := p.name("a column or field name")
	if qualifier != "" && p.at("(") {
		return p.call(first, Name{p.since(first), qualifier + "." + name.Text})
	}
	return &Member{p.since(first), of, name}
}
