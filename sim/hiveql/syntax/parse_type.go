package syntax

import (
	"errors"
	"strings"

	"udaflab/sim/value"
)

// dataType finds where a type ends, and leaves its meaning to value.ParseType.
func (p *parser) dataType() value.Type {
	first := p.peek()
	if first.Kind != WordToken {
		p.expected("a type")
	}
	if p.accept("DOUBLE", "PRECISION") {
		return value.DoubleType
	}
	var words []string
	for open := 0; len(words) == 0 || open > 0 || p.at("(") || p.at("<"); {
		p.refuse("UNIONTYPE")
		if p.comment() {
			continue
		}
		switch p.peek().Text {
		case "(", "<":
			open++
		case ")", ">":
			open--
		case "":
			p.expected("the rest of the type")
		}
		words = append(words, strings.ToLower(p.next().Text))
	}
	t, err := value.ParseType(strings.Join(words, " "))
	if mistake, failed := errors.AsType[*value.TypeError](err); failed {
		p.fail(p.since(first), mistake.Problem, "")
	}
	return t
}

// columnDefinitions parses a list of typed columns, none of which may repeat a name in earlier.
func (p *parser) columnDefinitions(earlier []value.Field) []value.Field {
	seen := map[string]bool{}
	for _, column := range earlier {
		seen[column.Name] = true
	}
	return enclosed(p, func() value.Field {
		if p.at("PRIMARY", "KEY") || p.at("FOREIGN", "KEY") || p.at("CONSTRAINT") {
			p.unsupported("constraints")
		}
		name := p.columnName()
		if seen[name.Text] {
			p.fail(name.At, "the column "+name.Text+" is declared twice", "")
		}
		seen[name.Text] = true
		column := value.Field{Name: name.Text, Type: p.dataType()}
		p.comment()
		return column
	})
}

// comment skips a COMMENT clause, and reports whether there was one.
func (p *parser) comment() bool {
	if p.ahead(1).Kind != StringToken || !p.accept("COMMENT") {
		return false
	}
	p.stringText("a comment")
	return true
}
