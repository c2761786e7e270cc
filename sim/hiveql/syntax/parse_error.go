package syntax

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"udaflab/sim/source"
	"udaflab/sim/words"
)

// Unsupported returns the error for a construct that Hive has and udaflab does not.
func Unsupported(span source.Span, construct string) *source.Error {
	return source.Errorf(span, "udaflab cannot run %s", construct)
}

func (p *parser) fail(at At, message, hint string) {
	panic(&source.Error{Span: at.Span(), Message: message, Hint: hint})
}

// refuse fails if one of words comes next, and names it as a construct that udaflab lacks.
func (p *parser) refuse(words ...string) {
	for _, word := range words {
		if strings.EqualFold(p.peek().Text, word) {
			p.unsupported(word)
		}
	}
}

func (p *parser) unsupported(construct string) { panic(Unsupported(p.here().Span(), construct)) }

func (p *parser) expected(what string) { p.expectedName(what, false) }

// expectedName is expected where a reserved word, if meantAsName, would have done in backticks.
func (p *parser) expectedName(what string, meantAsName bool) {
	found, previous := p.peek(), p.ahead(-min(p.position, 1))
	hint := p.misspelling()
	switch {
	case classOf(found.Text) < reservedWord:
	case previous.Text == "," && strings.EqualFold(found.Text, "FROM"):
		hint = "remove the comma before it"
	case meantAsName:
		hint = reservedHint(found.Text)
	}
	p.fail(p.here(), "expected "+what+", found "+describeToken(found), hint)
}

// failAtLeftover explains a token that follows a whole statement.
func (p *parser) failAtLeftover() {
	found := p.peek()
	hint := p.misspelling()
	if word := strings.ToUpper(found.Text); slices.Contains(statementWords, word) {
		hint = "is a semicolon missing before it?"
	} else if slices.Contains(clauseOrder, word) {
		hint = "the order of the clauses is FROM, LATERAL VIEW, WHERE, GROUP BY, HAVING, WINDOW, ORDER BY, LIMIT"
	} else if classOf(word) == reservedWord {
		hint = reservedHint(found.Text)
	}
	p.fail(p.here(), "unexpected "+describeToken(found), hint)
}

func reservedHint(word string) string {
	return "Hive reserves that word, so as a name it is written " + Quote(word)
}

var clauseOrder = strings.Fields("LATERAL WHERE GROUP HAVING WINDOW ORDER SORT DISTRIBUTE CLUSTER LIMIT")

// misspelling suggests a keyword for the next word, or for the one before it, which may have passed for an alias.
func (p *parser) misspelling() string {
	if word := nearWord(p.peek(), p.tried); word != "" {
		return "did you mean " + word + "?"
	}
	for back := 1; back <= min(2, p.position); back++ {
		previous := p.ahead(-back)
		if word := nearWord(previous, append([]string{"FROM", "JOIN", "UNION"}, clauseOrder...)); word != "" {
			return "did you mean " + word + " for " + previous.Text + "?"
		}
	}
	return ""
}

// nearWord returns the one of words that token is a slip of the fingers away from.
func nearWord(token Token, words []string) string {
	if token.Kind != WordToken || IsKeyword(token.Text) || len(token.Text) < 3 {
		return ""
	}
	written := strings.ToUpper(token.Text)
	for _, word := range words {
		distance := levenshtein.ComputeDistance(written, word)
		if len(word) > 3 && (distance == 1 || distance == 2 && len(word) == len(written) && word[0] == written[0]) {
			return word
		}
	}
	return ""
}

func describeToken(token Token) string {
	if token.Kind == EndToken {
		return "the end of the statement"
	}
	return describeWord(words.Cut(token.Text, 30))
}

func describeWord(word string) string {
	if scan(word, 0).Kind == SymbolToken {
		return `"` + word + `"`
	}
	return word
}
