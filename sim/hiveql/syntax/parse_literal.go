package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"udaflab/sim/value"
)

// literal parses a constant, if one comes next.
func (p *parser) literal() *Literal {
	first := p.peek()
	literal := &Literal{}
	switch {
	case first.Kind == NumberToken:
		literal = p.number(p.next().Text, first)
	case first.Text == "." && p.ahead(1).Kind == NumberToken:
		literal = p.number("0"+p.next().Text+p.next().Text, first)
	case first.Kind == StringToken:
		literal.Value, literal.Type = p.stringText("a string"), value.StringType
	case p.ahead(1).Kind == StringToken && (p.at("DATE") || p.at("TIMESTAMP")):
		literal = p.timeLiteral()
	case p.at("TRUE") || p.at("FALSE"):
		literal.Value, literal.Type = strings.EqualFold(p.next().Text, "TRUE"), value.BooleanType
	case !p.accept("NULL"):
		return nil
	}
	literal.At = p.since(first)
	return literal
}

func (p *parser) timeLiteral() *Literal {
	t, form := value.DateType, "yyyy-MM-dd"
	if strings.EqualFold(p.next().Text, "TIMESTAMP") {
		t, form = value.TimestampType, "yyyy-MM-dd HH:mm:ss"
	}
	at := p.here()
	v, ok := value.Parse(p.stringText("a string"), t)
	if !ok {
		p.fail(at, "this is no "+t.String(), "write it as '"+form+"'")
	}
	return &Literal{Value: v, Type: t}
}

// number gives a literal the narrowest type that Hive would: 1 is an int, 1.5 a decimal and 1e3 a double.
func (p *parser) number(written string, first Token) *Literal {
	digits := strings.TrimRight(strings.ToUpper(written), "BDLSY")
	suffix := strings.ToUpper(written[len(digits):])
	literal := &Literal{Written: written}
	whole, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case suffix == "L" || suffix == "S" || suffix == "Y":
		literal.Value = whole
		types := map[string]value.Type{"L": value.BigIntType, "S": value.SmallIntType, "Y": value.TinyIntType}
		literal.Type = types[suffix]
		if err != nil || value.Wrap(whole, literal.Type) != whole {
			p.fail(p.since(first), written+" does not fit in a "+literal.Type.String(), "")
		}
	case suffix == "" && err == nil:
		literal.Value, literal.Type = whole, value.IntType
		if whole > math.MaxInt32 {
			literal.Type = value.BigIntType
		}
	case suffix == "BD" || suffix == "" && !strings.Contains(digits, "E"):
		literal.Value, literal.Type = decimalLiteral(digits)
		if literal.Value != nil || suffix == "BD" {
			break
		}
		fallthrough
	default:
		literal.Value, _ = strconv.ParseFloat(digits, 64) // out of range is infinity, as in Java
		literal.Type = value.DoubleType
	}
	return literal
}

// decimalLiteral drops trailing zeros, as Hive does, and gives NULL for more digits than a decimal holds.
func decimalLiteral(digits string) (value.Value, value.Type) {
	d, ok := value.ParseDecimal(digits)
	if !ok {
		return nil, value.DecimalType(1, 0)
	}
	t := d.Trimmed().Type()
	return d.Fit(t), t
}

// stringText parses one string, or several side by side, which Hive joins.
func (p *parser) stringText(what string) string {
	if p.peek().Kind != StringToken {
		p.expected(what)
	}
	var text strings.Builder
	for p.peek().Kind == StringToken {
		quoted := p.next().Text
		unescape(&text, quoted[1:len(quoted)-1])
	}
	return text.String()
}

func unescape(out *strings.Builder, text string) {
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return
		}
		meaning, length := escape(rest)
		out.WriteString(meaning)
		text = rest[length:]
	}
}

// escape returns what a backslash means before text, and how much of text it takes.
func escape(text string) (string, int) {
	if r, ok := codeUnit(text); ok {
		if low, ok := codeUnit(strings.TrimPrefix(text[5:], `\`)); ok && text[5] == '\\' && utf16.IsSurrogate(r) {
			return string(utf16.DecodeRune(r, low)), 11
		}
		return string(r), 5
	}
	if len(text) >= 3 {
		if code, err := strconv.ParseUint(text[:3], 8, 7); err == nil {
			return string(rune(code)), 3
		}
	}
	if i := strings.IndexByte("0bnrtZ", text[0]); i >= 0 {
		return "\x00\b\n\r\t\x1a"[i : i+1], 1
	}
	if text[0] == '%' || text[0] == '_' { // LIKE needs to see these backslashes
		return `\` + text[:1], 1
	}
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], size
}

// codeUnit reads the u0041 that text may start with.
func codeUnit(text string) (rune, bool) {
	if len(text) < 5 || text[0] != 'u' {
		return 0, false
	}
	code, err := strconv.ParseUint(text[1:5], 16, 16)
	return rune(code), err == nil
}
