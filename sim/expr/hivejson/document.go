// Package hivejson reads JSON as Hive's get_json_object and json_tuple do.
//
// It is not encoding/json because Hive's answers depend on the habits of its
// parser: keys keep their order, text after the first value is ignored, any
// character may be escaped or left unescaped, and fractions are respelled as Java doubles.
package hivejson

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"udaflab/sim/lazy"
	"udaflab/sim/value"
)

const maxDepth = 1000

// An Object is a parsed JSON object. Its members are strings, bools, numbers, Arrays, Structs and NULLs.
type Object value.Struct

// ParseObject reads the object that text starts with.
func ParseObject(text string) (Object, bool) {
	object, ok := parse(text).(value.Struct)
	return Object(object), ok
}

// Field returns a member as json_tuple gives it: a string, or NULL.
func (o Object) Field(name string) value.Value {
	member, _ := value.Struct(o).Get(name)
	return spell(member)
}

func spell(v value.Value) value.Value {
	if v == nil {
		return nil
	}
	return value.Text(v)
}

// parse gives NULL for text that is not JSON.
func parse(text string) value.Value {
	p := parser{rest: text}
	v := p.value(0)
	if p.failed {
		return nil
	}
	return v
}

type parser struct {
	rest   string
	failed bool
}

func (p *parser) fail() { p.rest, p.failed = "", true }

func (p *parser) accept(token string) (found bool) {
	for p.rest != "" && strings.IndexByte(" \t\r\n", p.rest[0]) >= 0 {
		p.rest = p.rest[1:]
	}
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail()
	}
}

func (p *parser) value(depth int) value.Value {
	switch {
	case depth > maxDepth:
		p.fail()
	case p.accept(`"`):
		return p.text()
	case p.accept("{"):
		return p.object(depth + 1)
	case p.accept("["):
		array := value.Array{}
		p.list("]", func() { array = append(array, p.value(depth+1)) })
		return array
	case p.accept("true"):
		return true
	case p.accept("false"):
		return false
	case !p.accept("null"):
		return p.number()
	}
	return nil
}

func (p *parser) list(end string, element func()) {
	if p.accept(end) {
		return
	}
	for element(); p.accept(","); {
		element()
	}
	p.expect(end)
}

// object keeps the first place and the last value of a repeated key.
func (p *parser) object(depth int) value.Struct {
	var object value.Struct
	p.list("}", func() {
		p.expect(`"`)
		name := p.text()
		p.expect(":")
		member := p.value(depth)
		if earlier := slices.Index(object.Names, name); earlier >= 0 {
			object.Values[earlier] = member
			return
		}
		object.Names, object.Values = append(object.Names, name), append(object.Values, member)
	})
	return object
}

// text reads up to the closing quote.
func (p *parser) text() string {
	var unescaped strings.Builder
	for {
		end := strings.IndexAny(p.rest, `"\`)
		if end < 0 {
			p.fail()
			return ""
		}
		plain, closed := p.rest[:end], p.rest[end] == '"'
		p.rest = p.rest[end+1:]
		if closed {
			return unescaped.String() + plain
		}
		unescaped.WriteString(plain)
		unescaped.WriteString(p.escape())
	}
}

// escape reads what follows a backslash.
func (p *parser) escape() string {
	if p.rest == "" {
		return ""
	}
	letter := p.rest[:1]
	p.rest = p.rest[1:]
	if control := strings.Index("bfnrt", letter); control >= 0 {
		return "\b\f\n\r\t"[control : control+1]
	}
	if letter != "u" {
		return letter
	}
	units := []uint16{p.codeUnit()}
	for strings.HasPrefix(p.rest, `\u`) && p.accept(`\u`) {
		units = append(units, p.codeUnit())
	}
	return string(utf16.Decode(units))
}

func (p *parser) codeUnit() uint16 {
	unit, err := strconv.ParseUint(p.rest[:min(4, len(p.rest))], 16, 16)
	if err != nil || len(p.rest) < 4 {
		p.fail()
		return 0
	}
	p.rest = p.rest[4:]
	return uint16(unit)
}

var numeral = lazy.Regexp(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?`)

func (p *parser) number() value.Value {
	digits := numeral().FindString(p.rest)
	p.rest = p.rest[len(digits):]
	kind := value.DecimalType(value.MaxPrecision, 0)
	if strings.ContainsAny(digits, ".eE") {
		kind = value.DoubleType
	}
	number, ok := value.Parse(digits, kind)
	if !ok {
		p.fail()
	}
	return number
}
