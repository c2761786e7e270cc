package syntax

import (
	"strconv"
	"strings"

	"udaflab/sim/source"
)

// maxDepth is how deeply expressions, types and operators may nest.
const maxDepth = 500

// A parser scans on demand, because a path or a setting need not be made of tokens.
// It fails by panicking with a *source.Error, which parse returns.
type parser struct {
	file  *source.File
	at    int // the end of the last token taken
	depth int
}

func parse[T any](file *source.File, rule func(*parser) T) (result T, err error) {
	defer source.Catch(&err)
	return rule(&parser{file: file}), nil
}

func (p *parser) span(start, end int) source.Span {
	return source.Span{File: p.file, Start: start, End: end}
}

// since returns the place from start to the last token taken.
func (p *parser) since(start source.Span) At { return At{p.span(start.Start, p.at)} }

func (p *parser) fail(span source.Span, format string, args ...any) {
	panic(source.Errorf(span, format, args...))
}

func (p *parser) expected(what string) {
	found := p.peek()
	if found.kind == endToken {
		p.fail(found.span, "expected %s, but the script ends", what)
	}
	p.fail(found.span, "expected %s, not %s", what, found.span.Text())
}

// deeper counts a level of nesting, until the function that it returns is called.
func (p *parser) deeper() func() {
	p.depth++
	if p.depth > maxDepth {
		p.fail(p.peek().span, "this nests more than %d deep", maxDepth)
	}
	return func() { p.depth-- }
}

func (p *parser) peek() token { return p.scan(p.at) }

func (p *parser) peekSecond() token { return p.scan(p.peek().span.End) }

func (p *parser) take() token {
	next := p.peek()
	p.at = next.span.End
	return next
}

// is reports whether the token is one of the keywords or symbols, which are given in lower case.
func (t token) is(spellings ...string) bool {
	for _, spelling := range spellings {
		if (t.kind == wordToken || t.kind == symbolToken) && strings.EqualFold(t.text, spelling) {
			return true
		}
	}
	return false
}

func (p *parser) accept(spellings ...string) bool {
	found := p.peek().is(spellings...)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(spelling string) {
	if !p.accept(spelling) {
		p.expected(strings.ToUpper(spelling))
	}
}

func (p *parser) named(kind tokenKind, what string) Name {
	if p.peek().kind != kind {
		p.expected(what)
	}
	found := p.take()
	return Name{At{found.span}, found.text}
}

func (p *parser) count(what string) int {
	digits := p.named(numberToken, what)
	n, err := strconv.ParseInt(strings.TrimRight(digits.Text, "lL"), 10, 32)
	if err != nil {
		p.fail(digits.Span, "expected %s, not %s", what, digits.Text)
	}
	return int(n)
}

// bare takes a quoted text, or else everything up to a blank or a semicolon.
func (p *parser) bare(what string) Name {
	start := p.skipBlanks(p.at)
	rest := p.file.Text[start:]
	length := strings.IndexAny(rest+";", "; \t\r\n")
	if length == 0 || rest[0] == '\'' {
		return p.named(textToken, what)
	}
	p.at = start + length
	return Name{At{p.span(start, p.at)}, rest[:length]}
}

// list parses items with commas between them.
func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// listUntil parses a list that may be empty, and the bracket that closes it.
func listUntil[T any](p *parser, closing string, item func() T) []T {
	if p.accept(closing) {
		return nil
	}
	items := list(p, item)
	p.expect(closing)
	return items
}
