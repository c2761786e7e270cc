package queries

import (
	"slices"
	"strings"
	"unicode"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// ownWord is the kind of a name that is known only from the text, such as an alias.
const ownWord = "name"

func (c completer) quoted(name string) string {
	switch {
	case c.language == PigLatin:
		return name
	case strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }):
		// Hive's own lexer takes such a name only in quotes.
		return value.Backticked(name)
	}
	return syntax.Quote(name)
}

func columnNames(t *table.Table) string { return strings.Join(value.Names(t.Columns), ", ") }

func (c completer) tableNames() (all []suggestion) {
	for _, t := range c.tables {
		all = append(all, suggestion{t.Name, c.quoted(t.Name), "table", columnNames(t)})
	}
	return all
}

// loadable returns what Pig's LOAD can name.
func (c completer) loadable() (all []suggestion) {
	quote := func(name string) string { return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(name) + "'" }
	for _, file := range c.files {
		all = append(all, suggestion{file, quote(file), "file", ""})
	}
	for _, t := range c.tables {
		all = append(all, suggestion{t.Name, quote(t.Name), "table", columnNames(t)})
	}
	return all
}

func (c completer) columns(tables []*table.Table) (all []suggestion) {
	for _, t := range tables {
		for _, column := range t.Columns {
			about := column.Type.String() + " in " + t.Name
			all = append(all, suggestion{column.Name, c.quoted(column.Name), "column", about})
		}
	}
	return all
}

// functionNames puts the user's own first, and the samples last.
func (c completer) functionNames() (all []suggestion) {
	var samples []suggestion
	for _, f := range c.functions {
		s := suggestion{f.Name, f.Name + "(", "function", f.Doc}
		if strings.Contains(f.Usage, "(") {
			s.about = f.Usage + "  " + f.Doc
		}
		switch {
		case f.Group == "Samples" && c.language == HiveQL:
			samples = append(samples, s)
		case f.Group == ownGroup || (f.Group == "Pig") == (c.language == PigLatin):
			all = append(all, s)
		}
	}
	return append(all, samples...)
}

func (c completer) keywords() (all []suggestion) {
	for _, word := range keywords[c.language] {
		all = append(all, suggestion{word, word, "keyword", ""})
	}
	return all
}

// ownWords returns the names in the text, or only those of relations: Pig's "name =" and HiveQL's "name AS (".
func (c completer) ownWords(relations bool) (all []suggestion) {
	tokens := slices.Concat(c.before, c.after, make([]syntax.Token, 2))
	for i, token := range tokens[:len(tokens)-2] {
		assigned := c.language == PigLatin && tokens[i+1].Text == "="
		defined := assigned || strings.EqualFold(tokens[i+1].Text, "AS") && tokens[i+2].Text == "("
		if token.Kind == syntax.WordToken && (defined || !relations && !syntax.IsKeyword(token.Text)) {
			all = append(all, suggestion{token.Text, token.Text, ownWord, ""})
		}
	}
	if relations {
		slices.Reverse(all) // the last one defined is the likeliest
	}
	return all
}
