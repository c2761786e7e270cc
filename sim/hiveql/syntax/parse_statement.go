package syntax

import "strings"

var statementWords = strings.Fields(`SELECT WITH FROM INSERT CREATE DROP ALTER LOAD SET ADD USE SHOW DESCRIBE
	TRUNCATE MSCK ANALYZE`)

func (p *parser) statement() Statement {
	first := p.peek()
	p.refuse("EXPLAIN", "UPDATE", "DELETE", "MERGE", "EXPORT", "IMPORT", "GRANT", "REVOKE", "LOCK", "UNLOCK", "DFS",
		"SOURCE", "RESET", "LIST", "COMPILE")
	switch {
	case first.Kind == EndToken:
		return &Ignored{p.here()}
	case p.at("!"):
		p.unsupported("shell commands")
	case p.accept("CREATE"):
		return p.create(first)
	case p.accept("DROP"):
		return p.drop(first)
	case p.accept("ALTER"):
		return p.alter(first)
	case p.clause("LOAD", "DATA"):
		return p.load(first)
	case p.accept("USE"):
		name := p.name("a database name")
		return &Use{p.since(first), name}
	case p.accept("SHOW"):
		return p.show(first)
	case p.acceptAny("DESCRIBE", "DESC") != "":
		return p.describe(first)
	case p.accept("TRUNCATE"):
		p.accept("TABLE")
		target := p.target()
		return &DeleteRows{p.since(first), []Target{target}}
	case p.accept("MSCK"):
		p.accept("REPAIR")
		p.expect("TABLE")
		name := p.tableName()
		return &AddPartitions{At: p.since(first), Name: name}
	case p.clause("ANALYZE", "TABLE"), p.accept("RELOAD"):
		return p.ignoreRest(first)
	case p.at("SELECT"), p.at("WITH"), p.at("FROM"), p.at("INSERT"), p.at("("):
		return p.queryOrInsert()
	}
	p.tried = append(p.tried, statementWords...)
	p.expected("a statement, such as SELECT")
	return nil
}

func (p *parser) ignoreRest(first Token) Statement {
	for p.peek().Kind != EndToken {
		p.next()
	}
	return &Ignored{p.since(first)}
}

// unsupportedKind fails at the word that says what kind of thing a statement acts on.
func (p *parser) unsupportedKind(verb, kinds string) Statement {
	if p.peek().Kind != WordToken || p.misspelling() != "" {
		p.expected(kinds)
	}
	p.unsupported(verb + " " + strings.ToUpper(p.peek().Text))
	return nil
}

func (p *parser) drop(first Token) Statement {
	p.accept("TEMPORARY")
	kind := p.acceptAny("TABLE", "VIEW", "FUNCTION", "MACRO", "DATABASE", "SCHEMA")
	p.clause("IF", "EXISTS")
	switch kind {
	case "TABLE", "VIEW":
		name := p.tableName()
		p.accept("PURGE")
		return &DropTable{p.since(first), name}
	case "FUNCTION", "MACRO":
		name := p.functionName()
		return &DropFunction{p.since(first), name}
	case "DATABASE", "SCHEMA":
		name := p.name("a database name")
		cascade := p.acceptAny("CASCADE", "RESTRICT") == "CASCADE"
		return &DropDatabase{p.since(first), name, cascade}
	}
	return p.unsupportedKind("DROP", "TABLE, VIEW, FUNCTION or DATABASE")
}

func (p *parser) alter(first Token) Statement {
	if p.accept("VIEW") {
		return p.createView(first, true)
	}
	if !p.accept("TABLE") {
		return p.unsupportedKind("ALTER", "TABLE")
	}
	name := p.tableName()
	switch {
	case p.accept("RENAME", "TO"):
		to := p.tableName()
		return &RenameTable{p.since(first), name, to}
	case p.accept("ADD", "COLUMNS"):
		columns := p.columnDefinitions(nil)
		p.acceptAny("CASCADE", "RESTRICT")
		return &AddColumns{p.since(first), name, columns}
	case p.accept("ADD"):
		return p.addPartitions(first, name)
	case p.accept("DROP"):
		p.clause("IF", "EXISTS")
		targets := list(p, func() Target { return Target{name, p.partition()} })
		p.accept("PURGE")
		return &DeleteRows{p.since(first), targets}
	}
	return p.unsupportedKind("ALTER TABLE …", "ADD, DROP or RENAME")
}

func (p *parser) addPartitions(first Token, name TableName) Statement {
	add := &AddPartitions{Name: name}
	p.clause("IF", "NOT", "EXISTS")
	for more := true; more; more = p.at("PARTITION") {
		add.Partitions = append(add.Partitions, NewPartition{p.partition(), p.location()})
	}
	add.At = p.since(first)
	return add
}

func (p *parser) show(first Token) Statement {
	if !p.accept("TABLES") {
		return p.unsupportedKind("SHOW", "TABLES")
	}
	show := &ShowTables{Pattern: "*"}
	if p.acceptAny("IN", "FROM") != "" {
		show.Database = p.name("a database name").Text
	}
	if p.accept("LIKE") || p.peek().Kind == StringToken {
		show.Pattern = p.stringText("a pattern")
	}
	show.At = p.since(first)
	return show
}

func (p *parser) describe(first Token) Statement {
	if kind := p.acceptAny("FUNCTION", "DATABASE", "SCHEMA", "FORMATTED", "EXTENDED"); kind != "" {
		p.position--
		p.unsupported("DESCRIBE " + kind)
	}
	name := p.tableName()
	return &Describe{p.since(first), name}
}
