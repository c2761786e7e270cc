package queries

import (
	"slices"
	"strings"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/table"
	"udaflab/sim/value"
	"udaflab/ui/text"
)

// A suggestion is one way to finish a word.
type suggestion struct {
	name, insert string
	kind, about  string
}

// A completion is the suggestions for the bytes [from, to) of a text, the likeliest first.
type completion struct {
	from, to    int
	suggestions []suggestion
	// invited is set where they are worth showing unasked: after some letters, a dot, or a word such as FROM.
	invited bool
}

// A completer knows the text around a word.
type completer struct {
	vocabulary
	language      Language
	before, after []syntax.Token
}

// complete suggests what could stand at the caret.
func complete(v vocabulary, language Language, statements string, caret int) completion {
	c := completer{vocabulary: v, language: language}
	word := syntax.Token{Kind: syntax.WordToken, Start: caret, End: caret}
	for _, token := range syntax.Tokenize(statements) {
		switch {
		case holds(token, caret):
			word = token
		case token.Kind == syntax.CommentToken:
		case token.End <= caret:
			c.before = append(c.before, token)
		default:
			c.after = append(c.after, token)
		}
	}
	if word.Unclosed { // it has swallowed the rest, where the tables may be named
		word.End, c.after = caret, codeTokens(statements[caret:])
	}
	all, expected := c.candidates(word.Kind)
	typed := strings.TrimLeft(statements[word.Start:caret], "`'")
	found := completion{from: word.Start, to: word.End, suggestions: matching(all, typed)}
	found.invited = expected || typed != ""
	if rest := statements[word.End:]; strings.HasPrefix(rest, "(") {
		for i := range found.suggestions {
			found.suggestions[i].insert = strings.TrimSuffix(found.suggestions[i].insert, "(")
		}
	}
	return found
}

// holds reports whether a letter typed at the caret would become part of a token.
func holds(token syntax.Token, caret int) bool {
	if caret != token.End {
		return token.Start < caret && caret < token.End && token.Kind != syntax.SymbolToken
	}
	isWord := token.Kind == syntax.WordToken || token.Kind == syntax.NumberToken
	return token.Start < caret && (isWord || token.Unclosed || strings.HasPrefix(token.Text, "--"))
}

// candidates also reports whether the place calls for one kind of name.
func (c completer) candidates(kind syntax.TokenKind) (all []suggestion, expected bool) {
	switch previous := strings.ToUpper(c.back(1)); {
	case c.language == PigLatin && previous == "LOAD" && (kind == syntax.StringToken || kind == syntax.WordToken):
		return c.loadable(), true
	case kind != syntax.WordToken && kind != syntax.QuotedToken:
		return nil, false
	case previous == ".":
		return c.members(c.back(2)), true
	case c.language == HiveQL && among(previous, "FROM JOIN TABLE INTO"):
		return slices.Concat(c.tableNames(), c.ownWords(true)), true
	case kind == syntax.QuotedToken:
		return c.columns(c.mentioned()), true
	case len(c.before) == 0 || previous == ";" || c.language == PigLatin && previous == "=":
		return slices.Concat(c.keywords(), c.ownWords(false)), false
	case c.language == PigLatin && among(previous, takeRelations) && !c.generating():
		return c.ownWords(true), true
	case c.followsValue():
		return c.keywords(), false
	}
	return slices.Concat(c.columns(c.mentioned()), c.functionNames(), c.keywords(), c.ownWords(false)), false
}

// back returns the name or symbol that stands some tokens before the word.
func (c completer) back(tokens int) string {
	if tokens > len(c.before) {
		return ""
	}
	return unquoted(c.before[len(c.before)-tokens])
}

// generating tells Pig's field called group from the operator.
func (c completer) generating() bool { return c.back(1) == "group" && c.back(2) != "=" }

// followsValue reports whether the word comes straight after an operand, where only a keyword can.
func (c completer) followsValue() bool {
	last := c.before[len(c.before)-1]
	switch last.Kind {
	case syntax.WordToken:
		isKeyword := syntax.IsKeyword(last.Text) || slices.Contains(keywords[c.language], strings.ToUpper(last.Text))
		return !isKeyword || c.isColumn(last.Text)
	case syntax.SymbolToken:
		return last.Text == ")" || last.Text == "]" || last.Text == "*" && strings.EqualFold(c.back(2), "SELECT")
	}
	return true
}

func (c completer) isColumn(name string) bool {
	named := func(s suggestion) bool { return strings.EqualFold(s.insert, name) }
	return slices.ContainsFunc(c.columns(c.mentioned()), named)
}

func unquoted(token syntax.Token) string {
	if token.Kind == syntax.QuotedToken || token.Kind == syntax.StringToken {
		return strings.Trim(token.Text, "`'\"")
	}
	return token.Text
}

// mentioned returns the tables that the text names, or else the run's own.
func (c completer) mentioned() []*table.Table {
	var tables []*table.Table
	for _, token := range slices.Concat(c.before, c.after) {
		if t := c.table(unquoted(token)); t != nil && !slices.Contains(tables, t) {
			tables = append(tables, t)
		}
	}
	if tables == nil {
		return c.tables[:c.own]
	}
	return tables
}

// members returns what can follow a name and a dot: the columns of a table or its alias, or the fields of a struct.
func (c completer) members(owner string) []suggestion {
	isAs := func(t syntax.Token) bool { return strings.EqualFold(t.Text, "AS") }
	tokens := slices.DeleteFunc(slices.Concat(c.before, c.after), isAs)
	for i, token := range tokens {
		t := c.table(unquoted(token))
		aliased := i+1 < len(tokens) && strings.EqualFold(unquoted(tokens[i+1]), owner)
		if t != nil && (aliased || strings.EqualFold(t.Name, owner)) {
			return c.columns([]*table.Table{t})
		}
	}
	for _, t := range c.mentioned() {
		if fields := fieldsOf(t.Columns, owner); fields != nil {
			return c.columns([]*table.Table{{Name: owner, Columns: fields}})
		}
	}
	return slices.Concat(c.columns(c.mentioned()), c.ownWords(false))
}

// fieldsOf finds a struct, or an array of them, by its name at any depth.
func fieldsOf(fields []value.Field, name string) []value.Field {
	for _, field := range fields {
		t := field.Type
		for t.Elem != nil {
			t = *t.Elem
		}
		if strings.EqualFold(field.Name, name) {
			return t.Fields
		}
		if inner := fieldsOf(t.Fields, name); inner != nil {
			return inner
		}
	}
	return nil
}

// matching keeps the names that start with typed, and then those that have a word which does, each once.
func matching(all []suggestion, typed string) []suggestion {
	typed = strings.ToLower(typed)
	var first, later []suggestion
	seen := map[string]bool{}
	for _, s := range all {
		name := strings.ToLower(s.name)
		switch key := strings.ToLower(s.insert); {
		case seen[key] || s.kind == ownWord && (seen[key+"("] || name == typed):
		case name == typed && s.kind != "function":
			first, seen[key] = slices.Insert(first, 0, s), true
		case strings.HasPrefix(name, typed):
			first, seen[key] = append(first, s), true
		case len(typed) > 1 && s.kind != "keyword" && strings.Contains(strings.Map(separator, name), " "+typed):
			later, seen[key] = append(later, s), true
		}
	}
	return append(first, later...)
}

func separator(r rune) rune {
	if r == '_' || !text.IsWordRune(r) {
		return ' '
	}
	return r
}
