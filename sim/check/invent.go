package check

import (
	"math/rand/v2"
	"slices"
	"strings"

	"udaflab/sim/lazy"
	"udaflab/sim/value"
)

// The most rows of each sort that inputs are made from.
const (
	maxPlainRows   = 8
	maxDerivedRows = 24
	maxBrokenRows  = 96
	maxExtremeRows = 64
)

// A stock is the rows from which inputs are made.
type stock struct {
	plain  []Row // the user's own, without NULLs if there are such
	nulls  []Row
	nearby []Row // recombined or nudged
	// extreme has large numbers and special text, and shorter has text and binaries with their ends cut off.
	extreme, shorter []Row
	broken           []Row
}

func newStock(s *subject, random *rand.Rand) stock {
	given := distinctRows(s.givenRows())
	var k stock
	for _, row := range given {
		if row.hasNull() {
			k.nulls = append(k.nulls, row)
		} else {
			k.plain = append(k.plain, row)
		}
	}
	if len(k.plain) == 0 {
		k.plain, k.nulls = k.nulls, nil
	}
	if len(k.plain) == 0 {
		k.plain = guessRows(s.columns)
	}
	k.plain = sample(k.plain, maxPlainRows, random)
	for _, row := range k.plain {
		k.derive(s, row)
	}
	some := func(rows []Row, most int) []Row {
		return sample(distinctRows(slices.Concat(k.plain, rows))[len(k.plain):], most, random)
	}
	k.nulls, k.nearby = some(k.nulls, maxDerivedRows), some(k.nearby, maxDerivedRows)
	k.broken, k.shorter = some(k.broken, maxBrokenRows), some(k.shorter, maxDerivedRows)
	k.extreme = some(extremeRows(s, k.plain), maxExtremeRows)
	return k
}

// derive adds rows that differ from row in one argument, and the row of NULLs.
func (k *stock) derive(s *subject, row Row) {
	with := func(column int, origin Origin, values ...value.Value) (rows []Row) {
		for _, v := range values {
			rows = append(rows, row.with(column, v, origin))
		}
		return rows
	}
	k.nulls = append(k.nulls, Row{Args: make(value.Row, len(row.Args)), Origin: Invented})
	for i, column := range s.columns {
		k.nulls = append(k.nulls, with(i, Invented, nil)...)
		if s.isSetting(i) {
			continue
		}
		for _, other := range k.plain {
			k.nearby = append(k.nearby, with(i, Invented, other.Args[i])...)
		}
		k.nearby = append(k.nearby, with(i, Invented, nearby(row.Args[i], column.Type)...)...)
		k.shorter = append(k.shorter, with(i, Special, shorter(row.Args[i], column.Type)...)...)
		k.broken = append(k.broken, with(i, Malformed, cutShort(row.Args[i])...)...)
	}
}

func distinctRows(rows []Row) []Row {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool {
		key := string(value.AppendKey(nil, row.Args...))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// sample returns at most n of items, in their order.
func sample[T any](items []T, n int, random *rand.Rand) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, 0, n)
	for _, i := range slices.Sorted(slices.Values(random.Perm(len(items))[:n])) {
		picked = append(picked, items[i])
	}
	return picked
}

// nearby returns values that any source of v could also hold: they keep its form.
func nearby(v value.Value, t value.Type) []value.Value {
	switch v := v.(type) {
	case bool:
		return []value.Value{!v}
	case int64:
		return []value.Value{value.Wrap(-v, t), int64(0), v - v/max(v, -v, 1)}
	case float64:
		return []value.Value{0 - v, 0.0, v / 2}
	case float32:
		return []value.Value{0 - v, float32(0), v / 2}
	case value.Decimal:
		return []value.Value{v.Negated(), value.DecimalOf(0).Fit(t)}
	case value.Date:
		return []value.Value{v - 1}
	case value.Timestamp:
		return []value.Value{value.Timestamp{Time: v.AddDate(0, 0, -1)}}
	case string:
		// Lowering a digit above 1 keeps a date, a time or a code valid.
		if at := strings.LastIndexAny(v, "23456789"); at >= 0 {
			return []value.Value{v[:at] + string(v[at]-1) + v[at+1:]}
		}
	case value.Array:
		if len(v) > 1 {
			return []value.Value{slices.Concat(v[1:], v[:1])}
		}
	}
	return nil
}

// cutShort returns v with parts missing, which may break its form.
func cutShort(v value.Value) []value.Value {
	switch v := v.(type) {
	case string:
		return textCutShort(v)
	case value.Array:
		return arrayCutShort(v)
	case value.Map:
		half := len(v.Keys) / 2
		first := value.Map{Keys: v.Keys[:half], Values: v.Values[:half]}
		cut := []value.Value{value.Map{}, first, value.Map{Keys: v.Keys[half:], Values: v.Values[half:]}}
		if last := len(v.Keys) - 1; last > 0 {
			cut = append(cut, value.Map{Keys: v.Keys, Values: append(slices.Clone(v.Values[:last]), nil)})
		}
		return cut
	case value.Struct:
		var cut []value.Value
		for i := range v.Values {
			cut = append(cut, value.Struct{Names: v.Names, Values: slices.Replace(slices.Clone(v.Values), i, i+1, nil)})
		}
		return cut
	}
	return nil
}

// arrayCutShort drops elements, and parts of the last one.
func arrayCutShort(v value.Array) []value.Value {
	cut := []value.Value{value.Array{}, v[:len(v)/2]}
	ends := []value.Value{nil}
	if len(v) > 1 {
		parts := cutShort(v[len(v)-1])
		ends = append(ends, parts[:min(len(parts), fewRows)]...)
	}
	for _, end := range ends {
		cut = append(cut, append(slices.Clone(v[:max(len(v)-1, 0)]), end))
	}
	return cut
}

// textCutShort ends text at each of its separators, and spoils each of its words, as a missing key would.
func textCutShort(text string) []value.Value {
	const most = 16
	words := wordPattern().FindAllStringIndex(text, -1)
	if len(words) > most {
		words = slices.Delete(words, most/2, len(words)-most/2)
	}
	cut := []value.Value{""}
	for _, word := range words {
		cut = append(cut, text[:word[1]], text[:word[0]]+"x"+text[word[1]:])
	}
	return cut
}

var wordPattern = lazy.Regexp(`[\pL\pN]+`)

// guessRows stands in where no row reached the function.
func guessRows(columns []value.Field) []Row {
	rows := make([]Row, 3)
	for i := range rows {
		rows[i] = Row{Args: value.Row{}, Origin: Malformed}
		for _, column := range columns {
			rows[i].Args = append(rows[i].Args, guess(int64(i+1), column.Type))
		}
	}
	return distinctRows(rows)
}

func guess(n int64, t value.Type) value.Value {
	switch t.Kind {
	case value.KindArray:
		return value.Array{guess(n, *t.Elem)}
	case value.KindMap:
		return value.Map{Keys: []value.Value{guess(n, *t.Key)}, Values: []value.Value{guess(n, *t.Elem)}}
	case value.KindStruct:
		fields := value.Struct{Names: value.Names(t.Fields)}
		for _, field := range t.Fields {
			fields.Values = append(fields.Values, guess(n, field.Type))
		}
		return fields
	case value.KindDate:
		return value.Date(n)
	case value.KindBinary:
		return value.Binary(value.Text(n))
	}
	return value.Cast(n, value.IntType, t)
}
