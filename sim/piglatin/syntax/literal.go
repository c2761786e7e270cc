package syntax

import (
	"strconv"
	"strings"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

func (p *parser) number(start source.Span, sign string) Node {
	text := sign + strings.ToLower(p.take().text)
	literal := &Literal{At: p.since(start)}
	var err error
	switch {
	case strings.HasSuffix(text, "bd") || strings.HasSuffix(text, "bi"):
		p.unsupported(literal.Span, "a bigdecimal or biginteger")
	case strings.HasSuffix(text, "l"):
		literal.Type = value.BigIntType
		literal.Value, err = strconv.ParseInt(text[:len(text)-1], 10, 64)
	case strings.HasSuffix(text, "f"):
		var f float64
		f, err = strconv.ParseFloat(text[:len(text)-1], 32)
		literal.Type, literal.Value = value.FloatType, float32(f)
	case strings.ContainsAny(text, ".e"):
		literal.Type = value.DoubleType
		literal.Value, err = strconv.ParseFloat(text, 64)
	default:
		literal.Type = value.IntType
		literal.Value, err = strconv.ParseInt(text, 10, 32)
	}
	if err != nil {
		panic(source.Errorf(literal.Span, "%s is not a number of its type", literal.Span.Text()).
			WithHint("a long ends in L, and a float in F"))
	}
	return literal
}

func (p *parser) mapLiteral(start source.Span) Node {
	var operands []Node
	listUntil(p, "]", func() bool {
		key := p.primary()
		if !p.accept(",") {
			p.expect("#")
		}
		operands = append(operands, key, p.expression())
		return true
	})
	return p.operation(start, "[]", operands...)
}
