package scenariofile

import (
	"strings"
	"unicode"

	"udaflab/sim/source"
)

// query returns the statements in c, with their lines numbered as in the scenario.
func (d *decoder) query(c Cell) *source.File {
	text, written := d.text(c), c.Span.Text()
	line, _ := c.Span.Position()
	if strings.HasPrefix(written, "|") || strings.HasPrefix(written, ">") {
		_, written, _ = strings.Cut(written, "\n")
		line++
	}
	text = strings.TrimRight(unfold(text, written), blanks)
	return &source.File{Name: c.Span.File.Name, Path: c.Span.File.Path, Text: text, LineOffset: line - 1}
}

// unfold puts back the line breaks of written that YAML folded into the spaces
// of text. One inside a string literal is put off until the literal has ended.
func unfold(text, written string) string {
	if len(strings.Fields(text)) != len(strings.Fields(written)) {
		return text // escapes have made or hidden blanks
	}
	var out strings.Builder
	var quote byte
	owed := 0
	for text != "" {
		var gap, word, writtenGap string
		gap, word, text = nextWord(text)
		writtenGap, _, written = nextWord(written)
		owed += strings.Count(writtenGap, "\n") - strings.Count(gap, "\n")
		if owed > 0 && quote == 0 {
			out.WriteString(strings.Repeat("\n", owed))
			gap, owed = strings.TrimLeft(gap, " "), 0
		}
		out.WriteString(gap + word)
		quote = openQuote(quote, word)
	}
	return out.String()
}

func nextWord(text string) (gap, word, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(rest, unicode.IsSpace)
	if end < 0 {
		end = len(rest)
	}
	return text[:len(text)-len(rest)], rest[:end], rest[end:]
}

// openQuote returns the quote that is open after word, given the one open before it, or 0.
func openQuote(quote byte, word string) byte {
	for i := 0; i < len(word); i++ {
		switch b := word[i]; {
		case b == '\\':
			i++
		case b == quote:
			quote = 0
		case quote == 0 && (b == '\'' || b == '"' || b == '`'):
			quote = b
		}
	}
	return quote
}
