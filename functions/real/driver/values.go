package driver

import (
	"encoding/base64"
	"fmt"

	"udaflab/sim/value"
)

// encode returns v as null, a primitive's text, or a list. A map is a list of pairs, and binary is Base64.
func encode(v value.Value) any {
	switch v := v.(type) {
	case nil:
		return nil
	case value.Binary:
		return []byte(v)
	case value.Array:
		return encodeAll(v)
	case value.Struct:
		return encodeAll(v.Values)
	case value.Map:
		pairs := make([]any, len(v.Keys))
		for i, key := range v.Keys {
			pairs[i] = []any{encode(key), encode(v.Values[i])}
		}
		return pairs
	default:
		return value.Text(v)
	}
}

func encodeAll(values []value.Value) []any {
	encoded := make([]any, len(values))
	for i, v := range values {
		encoded[i] = encode(v)
	}
	return encoded
}

func decode(encoded any, t value.Type) value.Value {
	members, isList := encoded.([]any)
	switch {
	case encoded == nil:
		return nil
	case !isList || t.IsPrimitive():
		return decodePrimitive(fmt.Sprint(encoded), t)
	case t.Kind == value.KindStruct:
		return value.Struct{Names: value.Names(t.Fields), Values: decodeFields(members, t.Fields)}
	case t.Kind == value.KindMap:
		var m value.Map
		for _, member := range members {
			pair := member.([]any)
			m.Keys, m.Values = append(m.Keys, decode(pair[0], *t.Key)), append(m.Values, decode(pair[1], *t.Elem))
		}
		return m
	}
	array := make(value.Array, len(members))
	for i, member := range members {
		array[i] = decode(member, *t.Elem)
	}
	return array
}

func decodeFields(members []any, fields []value.Field) []value.Value {
	values := make([]value.Value, len(fields))
	for i, field := range fields {
		values[i] = decode(members[i], field.Type)
	}
	return values
}

// decodePrimitive keeps text that it cannot read, so that it shows as a difference.
func decodePrimitive(text string, t value.Type) value.Value {
	if t.Kind == value.KindBinary {
		if data, err := base64.StdEncoding.DecodeString(text); err == nil {
			return value.Binary(data)
		}
	}
	if v, ok := value.Parse(text, t); ok {
		return v
	}
	return text
}
