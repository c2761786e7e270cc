package cell

import (
	"slices"
	"strings"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

// Typed returns c as a value of type t, or an error at the part of c that does not fit.
// Text stands for an array, map or struct if it is JSON.
func (c *Cell) Typed(t value.Type) (value.Value, *source.Error) {
	switch {
	case c.Kind == Null:
		return nil, nil
	case t.IsPrimitive() && (c.Kind == Text || c.Text != ""):
		if v, ok := Exact(c.Text, t); ok {
			return v, nil
		}
	case c.Kind == Text:
		if v, ok := fromJSON(c.Text, t); ok {
			return v, nil
		}
	case c.Kind == List && t.Kind == value.KindArray:
		items, err := typedAll(c.Items, *t.Elem)
		return value.Array(items), err
	case c.Kind == Mapping && t.Kind == value.KindMap:
		return c.typedMap(t)
	case c.Kind != Null && t.Kind == value.KindStruct:
		return c.typedStruct(t)
	}
	return nil, source.Errorf(c.Span, "%s does not fit the type %s", c.Describe(), t)
}

func fromJSON(text string, t value.Type) (value.Value, bool) {
	reader := NewJSONReader(source.Span{File: &source.File{Text: text}, End: len(text)})
	c, err := reader.Read()
	if err != nil || reader.More() || c.Kind == Text {
		return nil, false
	}
	v, misfit := c.Typed(t)
	return v, misfit == nil
}

func typedAll(cells []Cell, t value.Type) ([]value.Value, *source.Error) {
	values := make([]value.Value, len(cells))
	for i := range cells {
		var err *source.Error
		if values[i], err = cells[i].Typed(t); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (c *Cell) typedMap(t value.Type) (value.Value, *source.Error) {
	keys, err := typedAll(c.Keys, *t.Key)
	if err != nil {
		return nil, err
	}
	seen := make(map[string]bool, len(keys))
	for i, key := range keys {
		shown := value.Show(key)
		if seen[shown] {
			return nil, source.Errorf(c.Keys[i].Span, "the map has the key %s twice", shown)
		}
		seen[shown] = true
	}
	values, err := typedAll(c.Items, *t.Elem)
	return value.Map{Keys: keys, Values: values}, err
}

// typedStruct takes a list by position, and a mapping by name with NULL for what it leaves out.
func (c *Cell) typedStruct(t value.Type) (value.Value, *source.Error) {
	s := value.Struct{Names: value.Names(t.Fields), Values: make([]value.Value, len(t.Fields))}
	if c.Kind == List && len(c.Items) != len(t.Fields) {
		return nil, source.Errorf(c.Span, "a list of %d does not fit the type %s", len(c.Items), t)
	}
	for i := range c.Items {
		field := i
		if c.Kind == Mapping {
			key := c.Keys[i]
			if field = Find(s.Names, key.Text, i); field < 0 {
				return nil, source.Errorf(key.Span, "%s has no field %q", t, key.Text).
					WithHint(source.Suggest(key.Text, s.Names))
			}
		}
		var err *source.Error
		if s.Values[field], err = c.Items[i].Typed(t.Fields[field].Type); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Find returns the position of name in names, ignoring case, or -1. It looks first at the likely one.
func Find(names []string, name string, likely int) int {
	if likely < len(names) && names[likely] == name {
		return likely
	}
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}
