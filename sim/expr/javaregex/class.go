package javaregex

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"udaflab/sim/lazy"
)

// class translates what follows a [. Java's nested classes and && become alternatives and look-aheads.
func (t *translator) class() string {
	defer t.nest()()
	negated := t.accept("^")
	members, nested := t.union()
	if len(nested) == 0 && t.accept("]") {
		if negated {
			return "[^" + members + "]"
		}
		return "[" + members + "]"
	}
	matcher := alternatives(members, nested)
	for t.accept("&&") {
		matcher = "(?:(?=" + matcher + ")" + alternatives(t.union()) + ")"
	}
	if !t.accept("]") {
		t.fail(`a [ is never closed; write \[ (in a string, '\\[') for the character itself`)
	}
	if negated {
		return complement(matcher)
	}
	return matcher
}

func complement(matcher string) string { return "(?:(?!" + matcher + ")" + anyRune + ")" }

func alternatives(members string, nested []string) string {
	if members != "" {
		nested = append(nested, "["+members+"]")
	}
	return "(?:" + strings.Join(nested, "|") + ")"
}

// union reads up to a ] or &&. members can stand between brackets; nested cannot.
func (t *translator) union() (members string, nested []string) {
	for first := true; t.rest != "" && (first || t.rest[0] != ']' && !strings.HasPrefix(t.rest, "&&")); first = false {
		if t.accept("[") {
			nested = append(nested, t.class())
		} else if set, negated := t.namedSet(); negated {
			nested = append(nested, "[^"+set+"]")
		} else if set != "" {
			members += set
		} else {
			members += t.span()
		}
	}
	return members, nested
}

// span reads a character of a class, or a range of them.
func (t *translator) span() string {
	low := literal(t.character())
	if strings.HasPrefix(t.rest, "-]") || strings.HasPrefix(t.rest, "-[") || !t.accept("-") {
		return low
	}
	return low + "-" + literal(t.character())
}

func (t *translator) character() rune {
	if t.accept(`\`) {
		return t.escapedCharacter()
	}
	return t.next()
}

var (
	setEscape     = lazy.Regexp(`^\\([dDsSwWhHvV]|[pP](\{[^}]*\}|\w))`)
	engineEscape  = lazy.Regexp(`^([bBAGzZ]|[1-9]|k<\w+>)`)
	numericEscape = lazy.Regexp(
		`^(x(\{[[:xdigit:]]{1,6}\}|[[:xdigit:]]{2})|u[[:xdigit:]]{4}|0([0-3][0-7]{2}|[0-7]{1,2}))`)
)

func (t *translator) escapeOutsideClass() string {
	if t.accept("R") {
		return `(?:\r\n|[\v\f` + lineBreaks + `])`
	}
	if same := t.take(engineEscape); same != "" {
		return `\` + same
	}
	t.rest = `\` + t.rest
	switch set, negated := t.namedSet(); {
	case negated:
		return "[^" + set + "]"
	case set != "":
		return "[" + set + "]"
	}
	return literal(t.character())
}

func (t *translator) escapedCharacter() rune {
	if code := t.take(numericEscape); code != "" {
		base := 16
		if code[0] == '0' {
			base = 8
		}
		n, _ := strconv.ParseInt(strings.Trim(code[1:], "{}"), base, 32)
		if utf16.IsSurrogate(rune(n)) && n < 0xdc00 && strings.HasPrefix(strings.ToLower(t.rest), `\ud`) {
			return utf16.DecodeRune(rune(n), t.character())
		}
		return rune(n)
	}
	if t.rest == "" {
		t.fail("the last backslash escapes nothing")
	}
	r := t.next()
	if control := strings.IndexRune("tnrfae", r); control >= 0 {
		return rune("\t\n\r\f\a\x1b"[control])
	}
	if r == 'c' {
		return t.next() ^ 64
	}
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		t.fail(`\%c is not an escape`, r)
	}
	return r
}

// namedSet reads such as \d or \P{Alpha}, if one is next, and returns the members of its positive form.
func (t *translator) namedSet() (members string, negated bool) {
	escape := t.take(setEscape)
	if escape == "" {
		return "", false
	}
	letter, negated := strings.ToLower(escape[1:2]), escape[1] < 'a'
	if letter != "p" {
		if t.has('U') && strings.ContainsAny(letter, "dsw") {
			return `\` + letter, negated
		}
		return knownSets[letter], negated
	}
	name := strings.Trim(escape[2:], "{}")
	if members = knownSets[name]; members != "" {
		return members, negated
	}
	for _, prefix := range []string{"Is", "script=", "sc=", "gc=", "general_category="} {
		name = strings.TrimPrefix(name, prefix)
	}
	return `\p{` + name + `}`, negated
}

// knownSets are the sets that Java limits to ASCII, or names in its own way.
var knownSets = map[string]string{
	"d": `0-9`, "Digit": `0-9`, "w": `a-zA-Z0-9_`, "s": ` \t-\r`, "Space": ` \t-\r`,
	"h": ` \t\u00a0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`, "v": `\v\f` + lineBreaks,
	"Lower": `a-z`, "Upper": `A-Z`, "Alpha": `a-zA-Z`, "Alnum": `a-zA-Z0-9`, "XDigit": `a-fA-F0-9`,
	"Punct": `!-/:-@\x5b-\x60{-~`, "Graph": `!-~`, "Print": ` -~`, "Blank": ` \t`, "Cntrl": `\x00-\x1f\x7f`,
	"ASCII": `\x00-\x7f`, "InBasicLatin": `\x00-\x7f`, "IsAlphabetic": `\p{L}`, "IsLetter": `\p{L}`,
	"InCJKUnifiedIdeographs": `\u4e00-\u9fff`, "InCJK_Unified_Ideographs": `\u4e00-\u9fff`,
}
