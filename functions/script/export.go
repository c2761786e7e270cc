package script

import (
	"iter"
	"slices"

	"github.com/cockroachdb/apd/v3"
	"go.starlark.net/starlark"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// How many values one copy may hold. A list that holds one list twice, 40 levels
// deep, takes no room in a script, but has a million million values when copied.
const (
	maxBriefValues = 50 * lifecycle.BriefLength
	maxWholeValues = 10_000_000
)

// maxWalk is the longest dict or set that a brief look walks through to show its end.
const maxWalk = 10 * lifecycle.BriefLength

// An exporter copies a script's values, and changes none. What has no Hive value becomes value.Opaque.
type exporter struct {
	look   lifecycle.Look
	room   int              // how many more values may be copied
	path   []starlark.Value // the collections being copied; nil for one that cannot hold itself
	tuples bool             // a tuple becomes one of Pig's, and not an array
}

func newExporter(look lifecycle.Look) *exporter {
	if look == lifecycle.LookBrief {
		return &exporter{look: look, room: maxBriefValues}
	}
	return &exporter{look: look, room: maxWholeValues}
}

// exportResult copies a value for the engine, which then reads it with the declared type.
func exportResult(v starlark.Value) (value.Value, error) {
	if primitive, ok := exportPrimitive(v); ok {
		return primitive, nil
	}
	return newExporter(lifecycle.LookWhole).result(v)
}

func (e *exporter) result(v starlark.Value) (value.Value, error) {
	result := e.export(v)
	if e.room < 0 {
		return nil, plain.OverLimit("a result may hold at most %d values", maxWholeValues)
	}
	return result, nil
}

func exportPrimitive(v starlark.Value) (value.Value, bool) {
	switch v := v.(type) {
	case starlark.NoneType:
		return nil, true
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			return n, true
		}
		return value.Decimal{Decimal: apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(v.BigInt()), 0)}, true
	case starlark.Float:
		return float64(v), true
	case starlark.String:
		return string(v), true
	case starlark.Bool:
		return bool(v), true
	case starlark.Bytes:
		return value.Binary(v), true
	}
	return nil, false
}

// fields copies named values, each with room of its own.
func (e *exporter) fields(names []string, get func(i int) starlark.Value) value.Struct {
	if len(names) == 0 {
		return value.Struct{}
	}
	room, values := e.room, make([]value.Value, len(names))
	for i := range values {
		e.room = room
		values[i] = e.export(get(i))
	}
	return value.Struct{Names: slices.Clone(names), Values: values}
}

func (e *exporter) export(v starlark.Value) value.Value {
	e.room--
	if primitive, ok := exportPrimitive(v); ok {
		return primitive
	}
	var identity starlark.Value
	switch v.(type) {
	case *starlark.List, *starlark.Dict:
		identity = v
	}
	switch {
	case identity != nil && slices.Contains(e.path, identity):
		return value.Opaque("<a " + v.Type() + " that holds itself>")
	case len(e.path) == value.MaxDepth || e.room < 0:
		return value.Opaque("<a " + v.Type() + ", not shown>")
	}
	e.path = append(e.path, identity)
	exported := e.exportObject(v)
	e.path = e.path[:len(e.path)-1]
	return exported
}

func (e *exporter) exportObject(v starlark.Value) value.Value {
	switch v := v.(type) {
	case *starlark.Dict:
		return e.exportEntries(v.Len(), v.Entries())
	case *starlark.Set:
		return value.Array(e.exportEntries(v.Len(), func(yield func(key, v starlark.Value) bool) {
			v.Elements()(func(element starlark.Value) bool { return yield(element, starlark.None) })
		}).Keys)
	case starlark.Indexable:
		elements := plain.Sample(v.Len(), e.look, func(i int) value.Value { return e.export(v.Index(i)) })
		if _, isTuple := v.(starlark.Tuple); isTuple && e.tuples {
			return pigvalue.Tuple(elements...)
		}
		return value.Array(elements)
	case starlark.HasAttrs:
		if v.Type() == "struct" { // a param, or the resolver's info
			names := v.AttrNames()
			return e.fields(names, func(i int) starlark.Value {
				attribute, _ := v.Attr(names[i])
				return attribute
			})
		}
	}
	return value.Opaque(v.String())
}

// exportEntries is plain.Sample for n entries that can only be walked from the first.
func (e *exporter) exportEntries(n int, entries iter.Seq2[starlark.Value, starlark.Value]) value.Map {
	head, tail := plain.Ends(n, e.look)
	if n > maxWalk {
		tail = 0
	}
	size := min(n, head+1+tail)
	m := value.Map{Keys: make([]value.Value, 0, size), Values: make([]value.Value, 0, size)}
	i := 0
	for key, v := range entries {
		switch {
		case i < head || i >= n-tail:
			m.Keys, m.Values = append(m.Keys, e.export(key)), append(m.Values, e.export(v))
		case i == head:
			m.Keys, m.Values = append(m.Keys, value.Elided(n-head-tail)), append(m.Values, nil)
		case tail == 0:
			return m
		}
		i++
	}
	return m
}
