package javaregex

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"udaflab/sim/lazy"
)

const (
	lineBreaks = `\n\r\u0085\u2028\u2029`
	anyRune    = `[\s\S]`
	maxDepth   = 200
)

// A translator consumes a Java pattern. Its first error ends the input.
type translator struct {
	rest  string
	flags string // the inline flags that are on
	depth int
	err   error
}

func translate(pattern string) (string, error) {
	t := translator{rest: unquote(pattern)}
	out := t.sequence()
	if t.rest != "" {
		t.fail(`a ) closes nothing; write \) for the character itself`)
	}
	return out, t.err
}

// unquote rewrites each \Q...\E as escaped characters.
func unquote(pattern string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(pattern, `\`)
		out.WriteString(before)
		switch {
		case !found:
			return out.String()
		case strings.HasPrefix(after, "Q"):
			var quoted string
			quoted, pattern, _ = strings.Cut(after[1:], `\E`)
			for _, r := range quoted {
				out.WriteString(literal(r))
			}
		default:
			escaped := min(1, len(after))
			out.WriteString(`\` + after[:escaped])
			pattern = after[escaped:]
		}
	}
}

// literal spells r so that it means itself in either dialect, inside a class or outside.
func literal(r rune) string { return fmt.Sprintf(`\x{%x}`, r) }

func (t *translator) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf(format, args...)
	}
	t.rest = ""
}

func (t *translator) accept(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) next() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) take(pattern func() *regexp.Regexp) string {
	found := pattern().FindString(t.rest)
	t.rest = t.rest[len(found):]
	return found
}

func (t *translator) has(flag rune) bool { return strings.ContainsRune(t.flags, flag) }

// nest counts one more open bracket, until the result is called.
func (t *translator) nest() func() {
	t.depth++
	if t.depth > maxDepth {
		t.fail("brackets nest more than %d deep", maxDepth)
	}
	return func() { t.depth-- }
}

var (
	quantifier  = lazy.Regexp(`^([*+?]|\{\d+(,\d*)?\})`)
	groupKind   = lazy.Regexp(`^\?([=!>]|<[=!]|<[a-zA-Z][a-zA-Z0-9]*>)`)
	inlineFlags = lazy.Regexp(`^\?[idmsuxU]*(-[idmsuxU]*)?[:)]`)
	comments    = lazy.Regexp(`^(\s|#.*)*`)
)

// sequence translates up to the ) that ends the current group.
func (t *translator) sequence() string {
	var out strings.Builder
	for t.skipComments(); t.rest != "" && t.rest[0] != ')'; t.skipComments() {
		if t.accept("|") {
			out.WriteByte('|')
			continue
		}
		atom := t.atom()
		t.skipComments()
		switch repeat := t.take(quantifier); {
		case repeat != "" && t.accept("+"):
			out.WriteString("(?>" + atom + repeat + ")")
		case repeat != "" && t.accept("?"):
			out.WriteString(atom + repeat + "?")
		default:
			out.WriteString(atom + repeat)
		}
	}
	return out.String()
}

func (t *translator) skipComments() {
	if t.has('x') {
		t.take(comments)
	}
}

func (t *translator) atom() string {
	switch r := t.next(); r {
	case '(':
		return t.group()
	case '[':
		return t.class()
	case '\\':
		return t.escapeOutsideClass()
	case '.':
		if t.has('s') {
			return anyRune
		}
		return "[^" + lineBreaks + "]"
	case '^':
		return "^"
	case '$':
		if t.has('m') {
			return `(?=[` + lineBreaks + `]|\z)`
		}
		return `(?=(?:\r\n|[` + lineBreaks + `])?\z)`
	case '*', '+', '?', '{':
		t.fail(`%c has nothing to repeat; write \%[1]c (in a string, '\\%[1]c') for the character itself`, r)
		return ""
	default:
		if r >= utf8.RuneSelf && t.has('i') && !t.has('u') && !t.has('U') {
			return "(?-i:" + literal(r) + ")" // Java ignores case only in ASCII unless asked
		}
		return literal(r)
	}
}

func (t *translator) group() string {
	defer t.nest()()
	outer, opening := t.flags, t.take(groupKind)
	if opening == "" && strings.HasPrefix(t.rest, "?") {
		opening = t.setFlags()
		if strings.HasSuffix(opening, ")") {
			return "(" + opening
		}
	}
	body := t.sequence()
	if !t.accept(")") {
		t.fail(`a ( is never closed; write \( (in a string, '\\(') for the character itself`)
	}
	t.flags = outer
	return "(" + opening + body + ")"
}

// setFlags reads ?i) or ?i:, and returns it with the flags that are left to the engine.
func (t *translator) setFlags() string {
	written := t.take(inlineFlags)
	if written == "" {
		t.fail("(? starts no known kind of group")
		return ""
	}
	end := len(written) - 1
	on, off, _ := strings.Cut(written[1:end], "-")
	t.flags = strings.Map(func(flag rune) rune {
		if strings.ContainsRune(off, flag) {
			return -1
		}
		return flag
	}, t.flags+on)
	on, off = "", "-x"
	for _, flag := range "im" {
		if t.has(flag) {
			on += string(flag)
		} else {
			off += string(flag)
		}
	}
	return "?" + on + off + written[end:]
}
