package syntax

import (
	"strconv"
	"strings"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

// column parses an expression, or where several fields may stand, * or a range.
func (p *parser) column() Node {
	start := p.peek().span
	if p.accept("*") {
		return &Range{At: p.since(start)}
	}
	var fields Range
	if !p.peek().is("..") {
		fields.From = p.expression()
	}
	if !p.accept("..") {
		return fields.From
	}
	next := p.peek()
	if next.kind == positionToken || next.kind == wordToken && !next.is("as", "asc", "desc", "parallel") {
		fields.To = p.field()
	}
	fields.At = p.since(start)
	return &fields
}

func (p *parser) expression() Node {
	defer p.deeper()()
	condition := p.chain(p.conjunction, "or")
	if !p.accept("?") {
		return condition
	}
	then := p.expression()
	p.expect(":")
	return p.operation(condition.Where(), "?", condition, then, p.expression())
}

func (p *parser) operation(start source.Span, operator string, operands ...Node) Node {
	return &Operation{p.since(start), operator, operands}
}

// chain parses operands joined, from the left, by any of the operators.
func (p *parser) chain(operand func() Node, operators ...string) Node {
	left := operand()
	for p.peek().is(operators...) {
		defer p.deeper()()
		operator := strings.ToLower(p.take().text)
		left = p.operation(left.Where(), operator, left, operand())
	}
	return left
}

func (p *parser) conjunction() Node { return p.chain(p.negation, "and") }

func (p *parser) negation() Node {
	start := p.peek().span
	if !p.accept("not") {
		return p.comparison()
	}
	defer p.deeper()()
	return p.operation(start, "not", p.negation())
}

var comparisonWords = map[string]string{"eq": "==", "neq": "!=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="}

func (p *parser) comparison() Node {
	left := p.sum()
	start := left.Where()
	switch next := p.peek(); {
	case p.accept("==", "!=", "<", "<=", ">", ">=", "matches"):
		return p.operation(start, strings.ToLower(next.text), left, p.sum())
	case p.accept("eq", "neq", "lt", "lte", "gt", "gte"):
		return p.operation(start, comparisonWords[strings.ToLower(next.text)], left, p.sum())
	case next.is("="):
		p.fail(next.span, "Pig Latin compares with ==")
	case p.accept("is"):
		negated := p.accept("not")
		p.expect("null")
		left = p.operation(start, "is null", left)
		if negated {
			return p.operation(start, "not", left)
		}
	case p.accept("in"):
		p.expect("(")
		choices := list(p, p.expression)
		p.expect(")")
		return p.operation(start, "in", append([]Node{left}, choices...)...)
	}
	return left
}

func (p *parser) sum() Node { return p.chain(p.product, "+", "-") }

func (p *parser) product() Node { return p.chain(p.unary, "*", "/", "%") }

func (p *parser) unary() Node {
	defer p.deeper()()
	first := p.peek()
	switch {
	case first.is("-") && p.peekSecond().kind == numberToken:
		p.take()
		return p.number(first.span, "-")
	case p.accept("-"):
		return p.operation(first.span, "negative", p.unary())
	case first.is("(") && p.startsCast():
		p.take()
		to := p.fieldType()
		p.expect(")")
		operand := p.unary()
		return &Cast{p.since(first.span), to, operand}
	}
	return p.postfix()
}

func (p *parser) startsCast() bool {
	name := p.peekSecond()
	return isTypeName(name) && p.scan(name.span.End).is(")", "(", "{", "[")
}

func (p *parser) postfix() Node {
	node := p.primary()
	for p.peek().is(".", "#") {
		defer p.deeper()()
		start := node.Where()
		switch {
		case p.take().is("#"):
			node = p.operation(start, "#", node, p.primary())
		case p.accept("("):
			fields := list(p, p.field)
			p.expect(")")
			node = &Member{p.since(start), node, fields}
		default:
			field := p.field()
			node = &Member{p.since(start), node, []Node{field}}
		}
	}
	return node
}

// field parses a field's name or position.
func (p *parser) field() Node {
	if p.peek().kind != positionToken {
		name := p.named(wordToken, "a field")
		if strings.EqualFold(name.Text, "group") {
			name.Text = "group"
		}
		return &name
	}
	position := p.take()
	index, err := strconv.ParseInt(position.text[1:], 10, 16)
	if err != nil {
		p.fail(position.span, "no tuple has so many fields")
	}
	return &Position{At{position.span}, int(index)}
}

func (p *parser) primary() Node {
	first := p.peek()
	at := At{first.span}
	switch {
	case first.kind == numberToken:
		return p.number(first.span, "")
	case first.kind == textToken:
		return &Literal{at, p.take().text, value.StringType}
	case p.accept("null"):
		return &Literal{At: at}
	case p.accept("true", "false"):
		return &Literal{at, first.is("true"), value.BooleanType}
	case p.accept("("):
		fields := listUntil(p, ")", p.column)
		if len(fields) == 1 {
			return fields[0]
		}
		return p.operation(first.span, "()", fields...)
	case p.accept("{"):
		return p.operation(first.span, "{}", listUntil(p, "}", p.expression)...)
	case p.accept("["):
		return p.mapLiteral(first.span)
	case p.accept("case"):
		return p.caseOf(first.span)
	case first.is("flatten"):
		p.fail(first.span, "FLATTEN must be a whole item of a GENERATE")
	case first.kind == wordToken && p.startsCall():
		name := p.dottedName()
		p.expect("(")
		args := listUntil(p, ")", p.column)
		return &Call{p.since(first.span), name, args}
	case first.kind != wordToken && first.kind != positionToken:
		p.expected("an expression")
	}
	return p.field()
}

// startsCall reports whether a name, perhaps with dots, and a parenthesis come next.
func (p *parser) startsCall() bool {
	for word := p.peek(); word.kind == wordToken; {
		after := p.scan(word.span.End)
		if !after.is(".") {
			return after.is("(")
		}
		word = p.scan(after.span.End)
	}
	return false
}

// caseOf parses a CASE into the conditionals that it stands for.
func (p *parser) caseOf(start source.Span) Node {
	var subject Node
	if !p.peek().is("when") {
		subject = p.expression()
	}
	p.expect("when")
	return p.branches(start, subject)
}

func (p *parser) branches(start source.Span, subject Node) Node {
	defer p.deeper()()
	condition := p.expression()
	if subject != nil {
		condition = p.operation(condition.Where(), "==", subject, condition)
	}
	p.expect("then")
	then := p.expression()
	if p.accept("when") {
		return p.operation(start, "?", condition, then, p.branches(start, subject))
	}
	var otherwise Node = &Literal{At: At{start}}
	if p.accept("else") {
		otherwise = p.expression()
	}
	p.expect("end")
	return p.operation(start, "?", condition, then, otherwise)
}
