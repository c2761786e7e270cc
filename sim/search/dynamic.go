package search

import (
	"slices"
	"strings"

	"udaflab/sim/value"
)

// A function's state has no declared types, and a snapshot of a long collection has only
// its ends. So a condition reaches into values itself, and leaves the rest to package expr.

// member returns v.name, and whether there is any such thing.
func (c *call) member(v value.Value, name string) (value.Value, bool) {
	switch v := v.(type) {
	case value.Struct:
		if i := slices.IndexFunc(v.Names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
			return v.Values[i], true
		}
	case value.Map:
		return c.entry(v, func(key value.Value) bool {
			text, isText := key.(string)
			return isText && strings.EqualFold(text, name)
		})
	}
	return nil, false
}

func (c *call) entry(m value.Map, matches func(key value.Value) bool) (value.Value, bool) {
	if i := slices.IndexFunc(m.Keys, matches); i >= 0 {
		return m.Values[i], true
	}
	c.noteGap(m.Keys)
	return nil, false
}

// element returns v[index]. A struct, as Pig's tuples are, takes a position or a name.
func (c *call) element(v, index value.Value) value.Value {
	position, isPosition := index.(int64)
	switch v := v.(type) {
	case value.Map:
		found, _ := c.entry(v, func(key value.Value) bool { return alike(key, index) })
		return found
	case value.Struct:
		if name, isName := index.(string); isName {
			found, _ := v.Get(name)
			return found
		} else if isPosition {
			return c.at(v.Values, int(position))
		}
	case value.Array:
		if isPosition {
			return c.at(v, int(position))
		}
	}
	return nil
}

func (c *call) at(elements []value.Value, position int) value.Value {
	for _, element := range elements {
		count, elided := element.(value.Elided)
		switch {
		case position < 0:
			return nil
		case !elided && position == 0:
			return element
		case elided && position < int(count):
			c.abridged = true
			return nil
		}
		position -= max(int(count), 1)
	}
	return nil
}

// size is Hive's, but NULL for what has none, so that size(buf.x) < 3 passes over the calls that have no buffer.
func size(v value.Value) value.Value {
	switch v := v.(type) {
	case value.Array:
		return int64(value.Length(v))
	case value.Map:
		return int64(value.Length(v.Keys))
	case value.Struct:
		return int64(len(v.Values))
	}
	return nil
}

// contains is array_contains, for elements of any type.
func (c *call) contains(v, wanted value.Value) value.Value {
	elements, isArray := v.(value.Array)
	if !isArray {
		return nil
	}
	if slices.ContainsFunc(elements, func(element value.Value) bool { return alike(element, wanted) }) {
		return true
	}
	c.noteGap(elements)
	return false
}

func (c *call) noteGap(elements []value.Value) {
	c.abridged = c.abridged || slices.ContainsFunc(elements, isElided)
}

func isElided(v value.Value) bool {
	_, elided := v.(value.Elided)
	return elided
}

// alike is value.Equal, but across the types of numbers, and between text and what it spells.
func alike(a, b value.Value) bool {
	if value.Equal(a, b) || a == nil || b == nil || isElided(a) {
		return value.Equal(a, b)
	}
	a, aType := scalar(a)
	b, bType := scalar(b)
	switch {
	case aType.Kind == bType.Kind:
		return value.Equal(a, b)
	case aType.IsNumeric() && bType.IsNumeric():
		common, _ := value.Common(aType, bType)
		return value.Equal(value.Cast(a, aType, common), value.Cast(b, bType, common))
	}
	return bType.IsText() && aType.IsTime() && value.Text(a) == b
}

// scalar gives a value that is no collection a type. Whatever Hive cannot compare with text becomes text.
func scalar(v value.Value) (value.Value, value.Type) {
	switch v := v.(type) {
	case nil:
		return nil, value.VoidType
	case value.Decimal:
		scale := max(-int(v.Exponent), 0)
		if digits := max(int(v.NumDigits())+max(int(v.Exponent), 0), scale); digits <= value.MaxPrecision {
			return v, value.DecimalType(digits, scale)
		}
		approximate, _ := v.Float64()
		return approximate, value.DoubleType
	case value.Binary:
		return string(v), value.StringType
	case value.Type:
		return v.String(), value.StringType
	}
	if kind := value.KindOf(v); kind != value.KindVoid {
		return v, value.Type{Kind: kind}
	}
	return value.Text(v), value.StringType
}

// typed returns v as a value of the type that it also returns.
func (c *call) typed(v value.Value) (value.Value, value.Type) {
	switch v := v.(type) {
	case value.Array:
		elements, of := c.uniform(v, v)
		return value.Array(elements), value.ArrayOf(of)
	case value.Map:
		keys, keyType := c.uniform(v.Keys, v.Keys)
		values, valueType := c.uniform(v.Values, v.Keys)
		return value.Map{Keys: keys, Values: values}, value.MapOf(keyType, valueType)
	case value.Struct:
		values, fields := make([]value.Value, len(v.Values)), make([]value.Field, len(v.Values))
		for i, member := range v.Values {
			fields[i].Name = v.Names[i]
			values[i], fields[i].Type = c.typed(member)
		}
		return value.Struct{Names: v.Names, Values: values}, value.StructOf(fields...)
	}
	return scalar(v)
}

// uniform brings elements to one type, which is string if they share no other.
// It drops those that marks says are elided.
func (c *call) uniform(elements, marks []value.Value) (values []value.Value, common value.Type) {
	var types []value.Type
	mixed := false
	for i, element := range elements {
		if isElided(marks[i]) {
			c.abridged = true
			continue
		}
		v, t := c.typed(element)
		wider, fits := value.Common(common, t)
		values, types, common, mixed = append(values, v), append(types, t), wider, mixed || !fits
	}
	if mixed || common.Kind == value.KindVoid {
		common = value.StringType
	}
	for i, v := range values {
		switch {
		case v == nil || types[i].Equal(common):
		case mixed:
			values[i] = value.Text(v)
		default:
			values[i] = value.Cast(v, types[i], common)
		}
	}
	return values, common
}
