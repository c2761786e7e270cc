package syntax

import "udaflab/sim/source"

// operator parses what stands to the right of a relation's alias.
func (p *parser) operator() Node {
	defer p.deeper()()
	start := p.peek().span
	switch {
	case p.accept("load"):
		return p.load(start)
	case p.accept("group", "cogroup"):
		return p.group(start)
	case p.accept("foreach"):
		return p.forEach(start)
	}
	if shared := p.bagOperator(p.relation); shared != nil {
		p.parallel() // one reducer sorts, and the rest need none
		return shared
	}
	if p.peek().kind == wordToken && p.peekSecond().is(";") {
		return p.relation()
	}
	p.refuseUnknown("an operator", operators)
	return nil
}

// bagOperator parses an operator that works both on a relation and inside a FOREACH, or returns nil.
func (p *parser) bagOperator(input func() Node) Node {
	start := p.peek().span
	switch {
	case p.accept("filter"):
		from := input()
		p.expect("by")
		by := p.expression()
		return &Filter{p.since(start), from, by}
	case p.accept("order"):
		from := input()
		p.expect("by")
		keys := list(p, p.sortKey)
		if next := p.peek(); next.is("using") {
			p.unsupported(next.span, "ORDER with USING")
		}
		return &Order{p.since(start), from, keys}
	case p.accept("limit"):
		from := input()
		count := p.count("a number of tuples")
		return &Limit{p.since(start), from, count}
	case p.accept("distinct"):
		from := input()
		return &Distinct{p.since(start), from}
	}
	return nil
}

// relation parses an alias, or an operator in parentheses.
func (p *parser) relation() Node {
	if p.accept("(") {
		inline := p.operator()
		p.expect(")")
		return inline
	}
	alias := p.named(wordToken, "an alias")
	return &alias
}

func (p *parser) load(start source.Span) Node {
	load := &Load{Path: p.named(textToken, "a quoted path"), Using: p.using()}
	if p.accept("as") {
		load.Schema = p.schema()
	}
	load.At = p.since(start)
	return load
}

func (p *parser) group(start source.Span) Node {
	group := &Group{Input: p.relation()}
	if !p.accept("all") {
		if !p.accept("by") {
			p.expected("BY or ALL")
		}
		group.Keys = []Node{p.column()}
		if tuple, ok := group.Keys[0].(*Operation); ok && tuple.Operator == "()" {
			group.Keys = tuple.Operands
		}
	}
	switch next := p.peek(); {
	case next.is(","):
		panic(unsupported(start.To(next.span), "COGROUP of several relations").
			WithHint("to group by several fields, put them in parentheses"))
	case next.is("using", "partition", "inner", "outer"):
		p.unsupported(next.span, "GROUP with "+next.text)
	}
	group.Parallel = p.parallel()
	group.At = p.since(start)
	return group
}

func (p *parser) parallel() int {
	if !p.accept("parallel") {
		return 0
	}
	return p.count("a number of reducers")
}

func (p *parser) sortKey() SortKey {
	key := SortKey{Field: p.column()}
	key.Descending = !p.accept("asc") && p.accept("desc")
	return key
}

func (p *parser) forEach(start source.Span) Node {
	forEach := &ForEach{Input: p.relation()}
	block := p.accept("{")
	for block && !p.peek().is("generate") {
		forEach.Nested = append(forEach.Nested, p.assignment(p.nestedOperator))
		p.expect(";")
	}
	p.expect("generate")
	forEach.Items = list(p, p.item)
	if block {
		p.accept(";")
		p.expect("}")
	}
	forEach.At = p.since(start)
	return forEach
}

func (p *parser) nestedOperator() Node {
	if next := p.peek(); next.is("foreach", "cross") {
		p.unsupported(next.span, "a nested "+upper(next))
	}
	if operator := p.bagOperator(p.postfix); operator != nil {
		return operator
	}
	return p.expression()
}

func (p *parser) item() Item {
	start := p.peek().span
	item := Item{Flatten: p.accept("flatten")}
	if item.Flatten {
		p.expect("(")
		item.Expr = p.column()
		p.expect(")")
	} else {
		item.Expr = p.column()
	}
	if p.accept("as") {
		item.As = p.schema()
	}
	item.At = p.since(start)
	return item
}
