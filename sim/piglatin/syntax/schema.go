package syntax

import (
	"maps"
	"slices"
	"strings"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

var simpleTypes = map[string]value.Type{
	"boolean": value.BooleanType, "int": value.IntType, "long": value.BigIntType, "float": value.FloatType,
	"double": value.DoubleType, "chararray": value.StringType, "bytearray": value.BinaryType,
}

// ParseSchema reads the fields of a schema as a function declares it, such as
// "long" or "n:int, words:{(word:chararray)}". A field need not have a name.
func ParseSchema(text string) ([]value.Field, error) {
	return parse(&source.File{Name: "schema", Text: text}, func(p *parser) []value.Field {
		if p.peek().kind == endToken {
			return nil
		}
		fields := list(p, p.schemaField)
		if p.peek().kind != endToken {
			p.expected("a comma")
		}
		return Plain(fields)
	})
}

// Plain returns fields without the note of whether their types were declared.
func Plain(fields []Field) []value.Field {
	var plain []value.Field
	for _, field := range fields {
		plain = append(plain, field.Field)
	}
	return plain
}

// schema parses what follows AS: one field, or several in parentheses.
func (p *parser) schema() []Field {
	if !p.accept("(") {
		return []Field{p.schemaField()}
	}
	if p.peek().is(")") {
		p.expected("a field")
	}
	return p.fieldsUntil(")")
}

func (p *parser) fieldsUntil(closing string) []Field {
	seen := map[string]bool{}
	return listUntil(p, closing, func() Field {
		start := p.peek().span
		field := p.schemaField()
		if field.Name != "" && seen[field.Name] {
			p.fail(start, "the schema has two fields called %s", field.Name)
		}
		seen[field.Name] = true
		return field
	})
}

func (p *parser) schemaField() Field {
	if first := p.peek(); first.is("(", "{", "[") || isTypeName(first) && !p.peekSecond().is(":") {
		return Field{value.Field{Type: p.fieldType()}, true}
	}
	field := Field{Field: value.Field{Name: p.named(wordToken, "a field").Text, Type: value.BinaryType}}
	field.Typed = p.accept(":")
	if field.Typed {
		field.Type = p.fieldType()
	} else if next := p.peek(); isTypeName(next) {
		p.fail(next.span, "a colon goes between a field and its type: %s:%s", field.Name, next.text)
	}
	return field
}

func isTypeName(t token) bool {
	_, simple := simpleTypes[strings.ToLower(t.text)]
	return t.kind == wordToken && simple || t.is("tuple", "bag", "map", "datetime", "biginteger", "bigdecimal")
}

func (p *parser) fieldType() value.Type {
	defer p.deeper()()
	first := p.peek()
	p.accept("tuple", "bag", "map")
	switch {
	case first.is("tuple", "("):
		if !p.accept("(") {
			return value.StructOf()
		}
		return value.StructOf(Plain(p.fieldsUntil(")"))...)
	case first.is("bag", "{"):
		return value.ArrayOf(p.bagTuple())
	case first.is("map", "["):
		values := value.BinaryType
		if p.accept("[") && !p.accept("]") {
			values = p.fieldType()
			p.expect("]")
		}
		return value.MapOf(value.StringType, values)
	case first.is("datetime", "biginteger", "bigdecimal"):
		p.unsupported(first.span, "the type "+first.text)
	}
	name := p.named(wordToken, "a type")
	simple, known := simpleTypes[strings.ToLower(name.Text)]
	if !known {
		panic(source.Errorf(name.Span, "Pig has no type %s", name.Text).WithHint(typeHint(name.Text)))
	}
	return simple
}

// bagTuple parses the braces of a bag. The name of the tuple inside is dropped.
func (p *parser) bagTuple() value.Type {
	if !p.accept("{") {
		return value.StructOf()
	}
	fields := p.fieldsUntil("}")
	if len(fields) == 1 && fields[0].Type.Kind == value.KindStruct {
		return fields[0].Type
	}
	return value.StructOf(Plain(fields)...)
}

func typeHint(name string) string {
	fromHive := map[string]string{"string": "chararray", "bigint": "long", "binary": "bytearray"}
	if pigs := fromHive[strings.ToLower(name)]; pigs != "" {
		return "Pig calls it " + pigs
	}
	return source.Suggest(name, slices.Sorted(maps.Keys(simpleTypes)))
}
