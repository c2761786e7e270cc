package pigvalue

import "udaflab/sim/value"

// TypeFromHive returns the type that Pig gives a table's column.
// A decimal becomes a double, and dates and times become text.
func TypeFromHive(t value.Type) value.Type {
	switch t.Kind {
	case value.KindBoolean, value.KindInt, value.KindBigInt, value.KindFloat, value.KindDouble, value.KindBinary:
		return t
	case value.KindTinyInt, value.KindSmallInt:
		return value.IntType
	case value.KindDecimal:
		return value.DoubleType
	case value.KindMap:
		return value.MapOf(value.StringType, TypeFromHive(*t.Elem))
	case value.KindArray:
		if t.Elem.Kind == value.KindStruct {
			return value.ArrayOf(TypeFromHive(*t.Elem))
		}
		return value.ArrayOf(value.StructOf(value.Field{Name: "innerfield", Type: TypeFromHive(*t.Elem)}))
	case value.KindStruct:
		fields := make([]value.Field, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = value.Field{Name: field.Name, Type: TypeFromHive(field.Type)}
		}
		return value.StructOf(fields...)
	}
	return value.StringType
}

// FromHive converts a value of the Hive type t to one of TypeFromHive(t).
func FromHive(v value.Value, t value.Type) value.Value {
	switch converted := mapMembers(v, t, FromHive).(type) {
	case nil, int64, float32, float64, bool, value.Binary, value.Struct:
		return converted
	case value.Array:
		for i := 0; t.Elem.Kind != value.KindStruct && i < len(converted); i++ {
			converted[i] = Tuple(converted[i])
		}
		return converted
	case value.Map:
		keys := make([]value.Value, len(converted.Keys))
		for i, key := range converted.Keys {
			keys[i] = value.Text(key)
		}
		return value.Map{Keys: keys, Values: converted.Values}
	}
	return value.Cast(v, t, TypeFromHive(t))
}
