package check

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"udaflab/sim/value"
)

// largeNumbers are past what a float, an int and a double hold exactly, and where two overflow an int.
var largeNumbers = []string{
	"16777217", "2000000000", "-2000000000", "5000000001", "-5000000001", "9007199254740993",
}

// specialEndings are added to text: the usual delimiters, the rarer ones together, other alphabets, and length.
var specialEndings = []string{
	",0", "|0", ";0", ":0", "=0", " 0", "\t0", "\x010", "_0-0/0", "#0&0@0~0^0", "\"0'0\\0", "\n0",
	"é", "北京", "😀", strings.Repeat("0", 300),
}

// extremeRows returns rows with one extreme value each.
func extremeRows(s *subject, plain []Row) (rows []Row) {
	bases := plain[:1]
	if len(s.columns) > 1 { // another column may make the function pass over a row
		bases = []Row{plain[0], plain[len(plain)-1]}
	}
	for _, base := range bases {
		for i, column := range s.columns {
			if s.isSetting(i) {
				continue
			}
			for _, v := range variations(base.Args[i], column.Type, large) {
				rows = append(rows, base.with(i, v, Large))
			}
			for _, v := range variations(base.Args[i], column.Type, special) {
				rows = append(rows, base.with(i, v, Special))
			}
		}
	}
	return rows
}

// variations returns v changed in each way that change has for it, or for one primitive in it.
func variations(v value.Value, t value.Type, change func(value.Value, value.Type) []value.Value) (all []value.Value) {
	replaced := func(values []value.Value, at int, t value.Type) (lists [][]value.Value) {
		if at < len(values) {
			for _, part := range variations(values[at], t, change) {
				lists = append(lists, slices.Replace(slices.Clone(values), at, at+1, part))
			}
		}
		return lists
	}
	switch v := v.(type) {
	case nil:
	case value.Array:
		for _, elements := range replaced(v, 0, *t.Elem) {
			all = append(all, value.Array(elements))
		}
	case value.Map:
		for _, values := range replaced(v.Values, 0, *t.Elem) {
			all = append(all, value.Map{Keys: v.Keys, Values: values})
		}
		for _, keys := range replaced(v.Keys, 0, *t.Key) {
			if _, taken := v.Get(keys[0]); !taken {
				all = append(all, value.Map{Keys: keys, Values: v.Values})
			}
		}
	case value.Struct:
		for i, field := range t.Fields {
			for _, values := range replaced(v.Values, i, field.Type) {
				all = append(all, value.Struct{Names: v.Names, Values: values})
			}
		}
	default:
		return change(v, t)
	}
	return all
}

// parsed returns those of texts that are values of a type.
func parsed(t value.Type, texts ...string) (values []value.Value) {
	for _, text := range texts {
		if v, fits := value.Parse(text, t); fits && v != nil {
			values = append(values, v)
		}
	}
	return values
}

func large(_ value.Value, t value.Type) []value.Value {
	switch {
	case t.Kind == value.KindDate:
		return parsed(t, "1960-01-01", "2100-01-01")
	case t.Kind == value.KindTimestamp:
		return parsed(t, "1960-01-01 00:00:00", "2100-01-01 23:59:59.125")
	case !t.IsNumeric():
		return nil
	}
	values := parsed(t, largeNumbers...)
	if len(values) == 0 {
		values = parsed(t, "120", "-120", "30000", "-30000")
	}
	return values
}

func special(v value.Value, t value.Type) (values []value.Value) {
	switch v := v.(type) {
	case string:
		for _, ending := range specialEndings {
			values = append(values, value.Cast(strings.TrimRight(v, " ")+ending, value.StringType, t))
		}
	case value.Binary:
		values = []value.Value{v + "\x00", v + "\xff\x80", v + ",|\n"}
	}
	return values
}

// shorter returns text or a binary without its second half, and without its first.
func shorter(v value.Value, t value.Type) []value.Value {
	switch v := v.(type) {
	case string:
		if runes := []rune(v); len(runes) > 1 && t.Kind != value.KindChar {
			return []value.Value{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}
		}
	case value.Binary:
		if len(v) > 1 {
			return []value.Value{v[:len(v)/2], v[len(v)/2:]}
		}
	}
	return nil
}

// nth returns the nth of many values that start from v.
func nth(n int) func(value.Value, value.Type) []value.Value {
	return func(v value.Value, t value.Type) []value.Value {
		switch v := v.(type) {
		case string:
			return []value.Value{value.Cast(strings.TrimRight(v, " ")+strconv.Itoa(n), value.StringType, t)}
		case value.Binary:
			return []value.Value{v + value.Binary(strconv.Itoa(n))}
		case value.Date:
			return []value.Value{v + value.Date(n)}
		case value.Timestamp:
			return []value.Value{value.Timestamp{Time: v.AddDate(0, 0, n)}}
		case int64:
			return []value.Value{value.Wrap(v+int64(n), t)}
		}
		if x, isNumber := numberOf(v); isNumber {
			return parsed(t, strconv.FormatFloat(math.Floor(x)+float64(n), 'f', 0, 64))
		}
		return nil
	}
}
