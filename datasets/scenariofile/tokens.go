package scenariofile

import (
	"strings"

	"github.com/goccy/go-yaml/token"

	"udaflab/sim/source"
)

const blanks = " \t\r\n"

// locate finds the bytes of each token. The lexer's own positions drift after
// tags, escapes and scalars of several lines, and it gives no ends; but tokens
// cover all of a file except its blanks, so they can be matched up in order.
func locate(file *source.File, tokens token.Tokens) map[*token.Token]source.Span {
	spans := make(map[*token.Token]source.Span, len(tokens))
	text, at := file.Text, 0
	for _, t := range tokens {
		start, marks := at, countMarks(t.Origin)
		if marks > 0 {
			start = skipMarks(text, at, 1) - 1
		}
		switch t.Type {
		case token.SingleQuoteType, token.DoubleQuoteType:
			at = endOfQuoted(text, start)
		default:
			at = skipMarks(text, start, marks)
		}
		spans[t] = source.Span{File: file, Start: start, End: at}
	}
	return spans
}

// countMarks counts the bytes of text that are not blank.
func countMarks(text string) (marks int) {
	for i := range len(text) {
		if strings.IndexByte(blanks, text[i]) < 0 {
			marks++
		}
	}
	return marks
}

// skipMarks returns the offset after the next n bytes that are not blank.
func skipMarks(text string, at, n int) int {
	for ; n > 0 && at < len(text); at++ {
		n -= countMarks(text[at : at+1])
	}
	return at
}

func endOfQuoted(text string, start int) int {
	quote := text[start]
	for at := start + 1; at < len(text); at++ {
		switch {
		case quote == '"' && text[at] == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == quote:
			return at + 1
		}
	}
	return len(text)
}
