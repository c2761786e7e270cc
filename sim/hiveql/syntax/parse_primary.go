package syntax

import (
	"strings"

	"udaflab/sim/value"
)

func (p *parser) primary() Expr {
	first := p.peek()
	if literal := p.literal(); literal != nil {
		return p.maybeInterval(first, literal)
	}
	switch {
	case p.atSubquery():
		query := p.subquery()
		return &Subquery{At: p.since(first), Kind: ScalarSubquery, Query: query}
	case p.at("("):
		exprs := enclosed(p, p.expr)
		if len(exprs) == 1 {
			return p.maybeInterval(first, exprs[0])
		}
		return p.builtIn(first, "struct", exprs...)
	case p.accept("EXISTS"):
		query := p.subquery()
		return &Subquery{At: p.since(first), Kind: ExistsSubquery, Query: query}
	case p.accept("CASE"):
		return p.caseExpr(first)
	case p.clause("CAST", "("):
		of := p.expr()
		p.expect("AS")
		to := p.dataType()
		p.expect(")")
		return &Cast{p.since(first), of, to}
	case p.atInterval():
		return p.interval()
	case p.at("EXTRACT", "(") && strings.EqualFold(p.ahead(3).Text, "FROM"):
		return p.extract()
	}
	return p.named()
}

// named parses a column or a call.
func (p *parser) named() Expr {
	first := p.peek()
	isCall := p.ahead(1).Text == "(" && classOf(first.Text) != grammarWord
	needsNoParentheses := p.at("CURRENT_DATE") || p.at("CURRENT_TIMESTAMP")
	if !p.atName() && !isCall && !needsNoParentheses {
		p.expectedName("an expression", classOf(first.Text) == reservedWord)
	}
	name := p.anyName("an expression")
	switch {
	case isCall:
		return p.call(first, name)
	case needsNoParentheses:
		return p.builtIn(first, name.Text)
	}
	return &name
}

// builtIn returns the call that some special syntax stands for.
func (p *parser) builtIn(first Token, function string, args ...Expr) *Call {
	return &Call{At: p.since(first), Name: Name{p.placeOf(first), function}, Args: args}
}

func (p *parser) call(first Token, name Name) *Call {
	call := &Call{Name: name}
	p.expect("(")
	call.Distinct = p.acceptAny("DISTINCT", "ALL") == "DISTINCT"
	call.AllColumns = !call.Distinct && p.accept("*")
	if !call.AllColumns && (call.Distinct || !p.at(")")) {
		call.Args = list(p, p.expr)
	}
	if name.Text == "floor" && p.accept("TO") {
		call.Name.Text += "_" + p.timeField()
	}
	p.nullTreatment(call)
	p.expect(")")
	p.nullTreatment(call)
	if p.accept("OVER") {
		call.Over = p.window()
	}
	call.At = p.since(first)
	return call
}

// nullTreatment turns IGNORE NULLS into the second argument by which Hive 2.3 says the same.
func (p *parser) nullTreatment(call *Call) {
	first := p.peek()
	if call.Name.Text != "first_value" && call.Name.Text != "last_value" || p.accept("RESPECT", "NULLS") {
		return
	}
	if p.accept("IGNORE", "NULLS") {
		call.Args = append(call.Args, &Literal{At: p.since(first), Value: true, Type: value.BooleanType})
	}
}

func (p *parser) caseExpr(first Token) Expr {
	c := &Case{}
	if !p.at("WHEN") {
		c.Operand = p.expr()
	}
	p.expect("WHEN")
	for more := true; more; more = p.accept("WHEN") {
		c.Whens = append(c.Whens, p.expr())
		p.expect("THEN")
		c.Thens = append(c.Thens, p.expr())
	}
	if p.accept("ELSE") {
		c.Else = p.expr()
	}
	p.expect("END")
	c.At = p.since(first)
	return c
}

func (p *parser) extract() Expr {
	first := p.peek()
	p.expect("EXTRACT", "(")
	function := p.timeField()
	if function == "week" {
		function = "weekofyear"
	}
	p.expect("FROM")
	from := p.expr()
	p.expect(")")
	return p.builtIn(first, function, from)
}

func (p *parser) timeField() string {
	field := p.acceptAny("YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DAYOFWEEK", "HOUR", "MINUTE", "SECOND")
	if field == "" {
		p.expected("a part of a date, such as MONTH")
	}
	return strings.ToLower(field)
}

func (p *parser) atInterval() bool {
	amount := p.ahead(1)
	return p.at("INTERVAL") && (amount.Kind == StringToken || amount.Kind == NumberToken || amount.Text == "(")
}

func (p *parser) interval() Expr {
	first := p.next()
	var amount Expr
	if p.accept("(") {
		amount = p.expr()
		p.expect(")")
	} else {
		amount = p.literal()
	}
	unit := p.intervalUnit()
	if unit == "" {
		p.expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND")
	}
	return &Interval{p.since(first), amount, unit}
}

// maybeInterval reads d + 3 DAYS, in which Hive needs no INTERVAL. Elsewhere the unit would be an alias.
func (p *parser) maybeInterval(first Token, amount Expr) Expr {
	before := p.tokenBefore(first).Text
	if _, isLiteral := amount.(*Literal); isLiteral && (before == "+" || before == "-") {
		if unit := p.intervalUnit(); unit != "" {
			return &Interval{p.since(first), amount, unit}
		}
	}
	return amount
}

func (p *parser) tokenBefore(token Token) Token {
	for i := p.position - 1; i >= 0; i-- {
		if p.tokens[i].Start < token.Start {
			return p.tokens[i]
		}
	}
	return Token{}
}

func (p *parser) intervalUnit() string {
	switch {
	case p.accept("YEAR", "TO", "MONTH"):
		return "year to month"
	case p.accept("DAY", "TO", "SECOND"):
		return "day to second"
	}
	switch unit := strings.TrimSuffix(strings.ToLower(p.peek().Text), "s"); unit {
	case "year", "month", "day", "hour", "minute", "second":
		p.next()
		return unit
	}
	return ""
}
