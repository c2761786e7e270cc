package sqlite

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"udaflab/sim/value"
)

// decode reverses encode, for a cell or a part of its JSON. A file may hold anything, so it trusts nothing.
func decode(cell any, t value.Type) (value.Value, error) {
	switch cell := cell.(type) {
	case nil:
		return nil, nil
	case int64:
		if t.Kind == value.KindBoolean {
			return cell != 0, nil
		}
		if t.IsInteger() {
			return cell, nil
		}
	case float64:
		if t.Kind == value.KindFloat {
			return float32(cell), nil
		}
		if t.Kind == value.KindDouble {
			return cell, nil
		}
	case []any:
		return decodeList(cell, t)
	case string:
		return decodeText(cell, t)
	}
	return decodeText(fmt.Sprint(cell), t)
}

func decodeText(text string, t value.Type) (v value.Value, err error) {
	ok := true
	switch {
	case t.IsText():
		return text, nil
	case t.IsTime():
		// Hive's own parsers stop at the year 9999, and its arithmetic does not.
		var year, month, day int
		date, clock, _ := strings.Cut(text, " ")
		_, err = fmt.Sscanf(date, "%d-%d-%d", &year, &month, &day)
		v = value.DateOf(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC))
		if err == nil && t.Kind == value.KindTimestamp {
			var moment time.Time
			moment, err = time.Parse(time.TimeOnly, clock)
			v = value.Timestamp{Time: moment.AddDate(year, month-1, day-1)}
		}
	case t.Kind == value.KindDecimal:
		v, ok = value.ParseDecimal(text)
	case t.IsPrimitive():
		v, ok = value.Parse(text, t)
	default:
		var items []any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err = decoder.Decode(&items); err == nil {
			return decodeList(items, t)
		}
	}
	if !ok || err != nil {
		return nil, fmt.Errorf("%.40q is not %s", text, t)
	}
	return v, nil
}

// decodeList decodes items in place.
func decodeList(items []any, t value.Type) (_ value.Value, err error) {
	typeOf := func(i int) value.Type { return t.Fields[i].Type }
	switch {
	case t.Kind == value.KindArray:
		typeOf = func(int) value.Type { return *t.Elem }
	case t.Kind == value.KindMap:
		return decodeMap(items, t)
	case t.IsPrimitive() && len(items) == 1:
		data, err := base64.StdEncoding.DecodeString(fmt.Sprint(items[0]))
		if err != nil {
			return nil, err
		}
		return decodeText(string(data), t)
	case t.IsPrimitive() || len(items) != len(t.Fields):
		return nil, fmt.Errorf("a list of %d is not %s", len(items), t)
	}
	for i := 0; i < len(items) && err == nil; i++ {
		items[i], err = decode(items[i], typeOf(i))
	}
	if t.Kind == value.KindArray {
		return value.Array(items), err
	}
	return value.Struct{Names: value.Names(t.Fields), Values: items}, err
}

func decodeMap(entries []any, t value.Type) (m value.Map, err error) {
	pair := value.StructOf(value.Field{Name: "key", Type: *t.Key}, value.Field{Name: "value", Type: *t.Elem})
	for _, entry := range entries {
		items, _ := entry.([]any)
		if _, err := decodeList(items, pair); err != nil {
			return m, err
		}
		m.Keys, m.Values = append(m.Keys, items[0]), append(m.Values, items[1])
	}
	return m, nil
}
