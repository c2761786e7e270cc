package value

import (
	"fmt"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"

	"udaflab/sim/source"
)

// MaxDepth is how deeply types and values may nest.
const MaxDepth = 64

// A TypeError is a mistake in the text of a type or a column list.
type TypeError struct{ Text, Problem string }

func (e *TypeError) Error() string { return fmt.Sprintf("in %q: %s", e.Text, e.Problem) }

// ParseType reads a Hive type, such as "map<string,array<int>>". Its error is a *TypeError.
func ParseType(text string) (Type, error) {
	p := newTypeParser(text)
	t := p.parseType(0)
	p.expect("")
	return t, p.err
}

// ParseColumns reads a column list, such as "k string, `unit price` decimal(10,2)".
func ParseColumns(text string) ([]Field, error) {
	p := newTypeParser(text)
	columns := p.parseFields(0)
	p.expect("")
	return columns, p.err
}

// FormatColumns writes columns so that ParseColumns reads them back, whatever their names hold.
func FormatColumns(columns []Field) string { return spellFields(columns, " ", ", ", QuoteName) }

// QuoteName returns a name as a column list must write it.
func QuoteName(name string) string {
	if name != "" && strings.TrimFunc(name, IsNameRune) == "" {
		return name
	}
	return Backticked(name)
}

// IsNameRune reports whether r can be part of a name that has no backticks.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Backticked quotes a name, whatever it holds.
func Backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

var kindsByName = func() map[string]Kind {
	kinds := map[string]Kind{"integer": KindInt, "numeric": KindDecimal}
	for kind, name := range kindNames {
		kinds[name] = Kind(kind)
	}
	return kinds
}()

// A typeParser keeps its first error, and from then on sees the end of the text.
type typeParser struct {
	scanner scanner.Scanner
	text    string
	token   string
	err     error
}

func newTypeParser(text string) *typeParser {
	p := &typeParser{text: text}
	p.scanner.Init(strings.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanRawStrings
	p.scanner.IsIdentRune = func(r rune, _ int) bool { return r > ' ' && !strings.ContainsRune("<>(),:`", r) }
	p.scanner.Error = func(_ *scanner.Scanner, message string) { p.fail("%s", message) }
	p.next()
	return p
}

// next moves past the current token.
func (p *typeParser) next() {
	p.scanner.Scan()
	if p.err == nil {
		p.token = p.scanner.TokenText()
	}
}

func (p *typeParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = &TypeError{p.text, fmt.Sprintf(format, args...)}
	}
	p.token = ""
}

func (p *typeParser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.next()
	return true
}

func (p *typeParser) expect(token string) {
	if !p.accept(token) {
		p.fail("expected %s, found %s", describeToken(token), describeToken(p.token))
	}
}

func describeToken(token string) string {
	if token == "" {
		return "the end"
	}
	return strconv.Quote(token)
}

func (p *typeParser) parseFields(depth int) []Field {
	var fields []Field
	for more := true; more; more = p.accept(",") {
		if p.token == "" || strings.ContainsAny(p.token[:1], "<>(),:") {
			p.fail("expected a name, found %s", describeToken(p.token))
		}
		name := p.parseName()
		for _, earlier := range fields {
			if strings.EqualFold(earlier.Name, name) {
				p.fail("%q is named twice", name)
			}
		}
		p.accept(":")
		fields = append(fields, Field{name, p.parseType(depth)})
	}
	return fields
}

// parseName reads a word, or text in backticks, in which a backtick is doubled.
func (p *typeParser) parseName() string {
	name := strings.Trim(p.token, "`")
	for strings.HasPrefix(p.token, "`") && p.scanner.Peek() == '`' {
		p.next()
		name += "`" + strings.Trim(p.token, "`")
	}
	p.next()
	return name
}

func (p *typeParser) parseType(depth int) Type {
	kind, known := kindsByName[strings.ToLower(p.token)]
	switch {
	case depth > MaxDepth:
		p.fail("types nest more than %d deep", MaxDepth)
	case !known:
		hint := source.Suggest(p.token, kindNames[:])
		p.fail("%s", strings.TrimSuffix("expected a type, found "+describeToken(p.token)+"; "+hint, "; "))
	}
	p.next()
	if p.err != nil {
		return VoidType
	}
	switch kind {
	case KindDecimal:
		return p.parseDecimal()
	case KindVarchar, KindChar:
		p.expect("(")
		defer p.expect(")")
		return Type{Kind: kind, Precision: p.parseNumber("a length", 1, 65535)}
	case KindArray, KindMap, KindStruct:
		p.expect("<")
		defer p.expect(">")
		return p.parseMembers(kind, depth+1)
	default:
		return Type{Kind: kind}
	}
}

func (p *typeParser) parseMembers(kind Kind, depth int) Type {
	if kind == KindStruct {
		return StructOf(p.parseFields(depth)...)
	}
	first := p.parseType(depth)
	if kind == KindArray {
		return ArrayOf(first)
	}
	if !first.IsPrimitive() {
		p.fail("a map's key cannot be %s", first)
	}
	p.expect(",")
	return MapOf(first, p.parseType(depth))
}

func (p *typeParser) parseDecimal() Type {
	t := DecimalType(10, 0)
	if p.accept("(") {
		t.Precision = p.parseNumber("a precision", 1, MaxPrecision)
		if p.accept(",") {
			t.Scale = p.parseNumber("a scale", 0, t.Precision)
		}
		p.expect(")")
	}
	return t
}

func (p *typeParser) parseNumber(what string, least, most int) int {
	number, err := strconv.Atoi(p.token)
	if err != nil || number < least || number > most {
		p.fail("expected %s from %d to %d, found %s", what, least, most, describeToken(p.token))
	}
	p.next()
	return number
}
