package pigvalue

import (
	"strings"

	"udaflab/sim/value"
	"udaflab/sim/words"
)

// Text returns v as DUMP prints it: (a,1), {(a),(b)}, [k#v], and nothing for null.
func Text(v value.Value) string {
	var text strings.Builder
	write(&text, v)
	return text.String()
}

func write(text *strings.Builder, v value.Value) {
	switch v := v.(type) {
	case nil:
	case value.Binary:
		text.WriteString(string(v))
	case value.Array:
		writeList(text, "{}", len(v), func(i int) { write(text, v[i]) })
	case value.Map:
		order := HashOrder(v)
		writeList(text, "[]", len(order), func(i int) {
			write(text, v.Keys[order[i]])
			text.WriteByte('#')
			write(text, v.Values[order[i]])
		})
	case value.Struct:
		writeList(text, "()", len(v.Values), func(i int) {
			if !IsTuple(v) {
				text.WriteString(v.Names[i] + ": ")
			}
			write(text, v.Values[i])
		})
	default:
		text.WriteString(value.Text(v))
	}
}

func writeList(text *strings.Builder, brackets string, length int, element func(int)) {
	text.WriteByte(brackets[0])
	for i := range length {
		if i > 0 {
			text.WriteByte(',')
		}
		element(i)
	}
	text.WriteByte(brackets[1])
}

// Schema returns fields as DESCRIBE prints them, without the outer braces.
func Schema(fields []value.Field) string {
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = Type(field.Type)
		if field.Name != "" {
			texts[i] = field.Name + ": " + texts[i]
		}
	}
	return strings.Join(texts, ",")
}

// Type returns t as DESCRIBE prints it.
func Type(t value.Type) string {
	switch t.Kind {
	case value.KindStruct:
		return "(" + Schema(t.Fields) + ")"
	case value.KindArray:
		return "{" + Type(*t.Elem) + "}"
	case value.KindMap:
		if IsBytes(*t.Elem) {
			return "map[]"
		}
		return "map[" + Type(*t.Elem) + "]"
	}
	return KindName(t)
}

var kindNames = map[value.Kind]string{
	value.KindVoid: "bytearray", value.KindBinary: "bytearray", value.KindBigInt: "long",
	value.KindString: "chararray", value.KindStruct: "tuple", value.KindArray: "bag",
}

// KindName returns Pig's word for t, leaving out what is inside it.
func KindName(t value.Type) string {
	if name, differs := kindNames[t.Kind]; differs {
		return name
	}
	return t.Kind.String()
}

// Describe names a value and its type, for a message.
func Describe(v value.Value) string {
	return "the " + KindName(TypeOf(v)) + " " + words.Cut(Text(v), 48)
}
