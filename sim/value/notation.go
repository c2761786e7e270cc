package value

import (
	"fmt"
	"math"
	"unicode"
)

// JSON returns v as valid JSON. A map's keys become strings, and so do NaN and the infinities.
func JSON(v Value) []byte { return strictJSON.append(nil, v) }

// Show returns v on one line for a person: text is quoted, with its control
// characters escaped, and a struct reads {count 2, sum 18.0}.
func Show(v Value) string { return string(forPeople.append(nil, v)) }

// A notation is a way to write nested values.
type notation struct {
	null, comma, colon string
	strict             bool // valid JSON
	plain              bool // only text is quoted
}

var (
	hiveJSON   = notation{null: "null", comma: ",", colon: ":"}
	strictJSON = notation{null: "null", comma: ",", colon: ":", strict: true}
	forPeople  = notation{null: "NULL", comma: ", ", colon: ": ", plain: true}
)

func (n notation) append(out []byte, v Value) []byte {
	switch v := v.(type) {
	case nil:
		return append(out, n.null...)
	case Array:
		return n.list(out, "[]", len(v), func(out []byte, i int) []byte { return n.append(out, v[i]) })
	case Map:
		entry := func(out []byte, i int) []byte { return n.entry(out, v.Keys[i], v.Values[i]) }
		return n.list(out, "{}", len(v.Keys), entry)
	case Struct:
		field := func(out []byte, i int) []byte { return n.field(out, v.Names[i], v.Values[i]) }
		return n.list(out, "{}", len(v.Names), field)
	}
	if n == hiveJSON {
		switch v := v.(type) {
		case Decimal:
			return append(out, Text(v.Trimmed())...)
		case Binary, YearMonth, DayTime:
			return append(out, Text(v)...)
		}
	}
	if n.quotes(v) {
		return append(n.escape(append(out, '"'), Text(v)), '"')
	}
	return n.escape(out, Text(v))
}

func (n notation) quotes(v Value) bool {
	switch v := v.(type) {
	case string, Binary:
		return true
	case bool, int64, Decimal:
		return false
	case float32:
		return n.quotes(float64(v))
	case float64:
		return n.strict && (math.IsNaN(v) || math.IsInf(v, 0))
	default:
		return !n.plain
	}
}

func (n notation) list(out []byte, brackets string, length int, element func([]byte, int) []byte) []byte {
	out = append(out, brackets[0])
	for i := range length {
		if i > 0 {
			out = append(out, n.comma...)
		}
		out = element(out, i)
	}
	return append(out, brackets[1])
}

func (n notation) entry(out []byte, key, v Value) []byte {
	if _, elided := key.(Elided); elided && n.plain {
		return n.append(out, key)
	}
	if n.strict {
		key = Text(key)
	}
	return n.append(append(n.append(out, key), n.colon...), v)
}

func (n notation) field(out []byte, name string, v Value) []byte {
	if !n.plain {
		return n.entry(out, name, v)
	}
	return n.append(append(n.escape(out, name), ' '), v)
}

var shortEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func (n notation) escape(out []byte, text string) []byte {
	for _, r := range text {
		hidden := r < ' ' || r >= 0x7f && n != hiveJSON && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
		switch {
		case !hidden && r != '"' && r != '\\':
			out = append(out, string(r)...)
		case shortEscapes[r] != "":
			out = append(out, shortEscapes[r]...)
		default:
			out = fmt.Appendf(out, `\u%04x`, r)
		}
	}
	return out
}
