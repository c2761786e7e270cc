package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"udaflab/sim/lazy"
	"udaflab/sim/source"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	numberToken
	textToken
	positionToken
	symbolToken
)

type token struct {
	kind tokenKind
	text string // of a textToken, without its quotes and escapes
	span source.Span
}

var patterns = []struct {
	kind    tokenKind
	matches func() *regexp.Regexp
}{
	{wordToken, lazy.Regexp(`^[A-Za-z](::[A-Za-z]|\w)*`)},
	{numberToken, lazy.Regexp(`^(\d+\.\d+|\d+|\.\d+)([eE][-+]?\d+)?[A-Za-z]*`)},
	{positionToken, lazy.Regexp(`^\$\d+`)},
	{textToken, lazy.Regexp(`^'([^'\\\n]|\\.)*'`)},
	{symbolToken, lazy.Regexp("^(==|!=|<=|>=|\\.\\.|[-+*/%<>=(){}\\[\\],;:.#?@`])")},
}

// skipBlanks returns the offset of the first thing from at that is no blank or comment.
func (p *parser) skipBlanks(at int) int {
	for {
		rest := strings.TrimLeftFunc(p.file.Text[at:], unicode.IsSpace)
		at = len(p.file.Text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "--"):
			line, _, _ := strings.Cut(rest, "\n")
			at += len(line)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				p.fail(p.span(at, at+2), "this comment is never closed")
			}
			at += len(comment) + 4
		default:
			return at
		}
	}
}

// scan returns the first token from an offset.
func (p *parser) scan(from int) token {
	at := p.skipBlanks(from)
	rest := p.file.Text[at:]
	if rest == "" {
		return token{span: p.span(from, from)}
	}
	for _, pattern := range patterns {
		if text := pattern.matches().FindString(rest); text != "" {
			found := token{pattern.kind, text, p.span(at, at+len(text))}
			if found.kind == textToken {
				found.text = unquote(text)
			}
			return found
		}
	}
	stray, size := utf8.DecodeRuneInString(rest)
	span := p.span(at, at+size)
	switch stray {
	case '\'':
		p.fail(span, "this text has no closing quote")
	case '"':
		p.fail(span, "Pig Latin writes text in single quotes")
	default:
		p.fail(span, "unexpected %q", stray)
	}
	return token{}
}

var escapes = map[byte]byte{'t': '\t', 'n': '\n', 'r': '\r', 'b': '\b', 'f': '\f', '\\': '\\', '\'': '\'', '"': '"'}

// unquote undoes the escapes of a quoted text. One that Java lacks stays as it is written.
func unquote(quoted string) string {
	var text strings.Builder
	for rest := quoted[1 : len(quoted)-1]; rest != ""; {
		length := 1
		switch {
		case rest[0] == '\\' && escapes[rest[1]] != 0:
			text.WriteByte(escapes[rest[1]])
			length = 2
		case strings.HasPrefix(rest, `\u`) && len(rest) >= 6 && strings.Trim(rest[2:6], "0123456789abcdefABCDEF") == "":
			code, _ := strconv.ParseUint(rest[2:6], 16, 16)
			text.WriteRune(rune(code))
			length = 6
		default:
			text.WriteByte(rest[0])
		}
		rest = rest[length:]
	}
	return text.String()
}
