package sqlite

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"udaflab/sim/value"
)

// sqlType returns a column's declared type. With TEXT in it, SQLite does not round a decimal to a double.
func sqlType(t value.Type) string {
	switch {
	case !t.IsPrimitive():
		return "JSON TEXT"
	case t.Kind == value.KindDecimal:
		return fmt.Sprintf("DECIMAL TEXT(%d,%d)", t.Precision, t.Scale)
	case t.Kind == value.KindString:
		return "TEXT"
	case t.Kind == value.KindBinary:
		return "BLOB"
	}
	return strings.ToUpper(t.String())
}

// encode returns what SQLite keeps for v. docs/tables.md lists the forms.
func encode(v value.Value) (any, error) {
	switch v := v.(type) {
	case nil, bool, int64, string:
		return v, nil
	case float32:
		return encode(float64(v))
	case float64:
		if math.IsNaN(v) || v == 0 && math.Signbit(v) {
			return []byte(value.Text(v)), nil // SQLite would make NULL and 0 of these
		}
		return v, nil
	case value.Binary:
		return []byte(v), nil
	case value.Decimal:
		return value.Text(v), nil
	case value.Date:
		return v.Time().Format(time.DateOnly), nil
	case value.Timestamp:
		return v.Format(time.DateTime + ".999999999"), nil
	case value.Array, value.Map, value.Struct:
		text, err := json.Marshal(nested{v})
		return string(text), err
	}
	return nil, fmt.Errorf("a table cannot hold a %T", v)
}

// nested writes JSON that, unlike value.JSON, keeps every byte and the types of a map's keys.
type nested struct{ value.Value }

func (n nested) MarshalJSON() ([]byte, error) {
	items := []nested{}
	switch v := n.Value.(type) {
	case value.Array:
		for _, item := range v {
			items = append(items, nested{item})
		}
	case value.Map:
		for i, key := range v.Keys {
			items = append(items, nested{value.Array{key, v.Values[i]}})
		}
	case value.Struct:
		return nested{value.Array(v.Values)}.MarshalJSON()
	case value.Binary:
		return json.Marshal([][]byte{[]byte(v)})
	case float32, float64:
		return value.JSON(v), nil
	default:
		if text, ok := v.(string); ok && !utf8.ValidString(text) {
			return nested{value.Binary(text)}.MarshalJSON()
		}
		plain, err := encode(v)
		return value.JSON(plain), err
	}
	return json.Marshal(items)
}
