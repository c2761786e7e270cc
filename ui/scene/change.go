package scene

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Field is a named part of a function's state, before and after a call.
type Field struct {
	Name          string // empty where the state has no named parts
	Before, After value.Value
}

// Changed reports whether the call changed the field.
func (f Field) Changed() bool { return !value.Equal(f.Before, f.After) }

// Fields splits state into its named parts. A part that was not there before counts as having been NULL.
func Fields(before, after value.Value) []Field {
	now, named := after.(value.Struct)
	if !named {
		return []Field{{Before: before, After: after}}
	}
	then, _ := before.(value.Struct)
	fields := make([]Field, len(now.Names))
	for i, name := range now.Names {
		old, _ := then.Get(name)
		fields[i] = Field{name, old, now.Values[i]}
	}
	return fields
}

// Made reports whether the step made a buffer.
func (s *Scene) Made(b trace.Buffer) bool {
	return b.ID == s.Buffer && s.Method.Plays(lifecycle.MakesBuffer)
}

// BufferFields returns the parts of a live buffer. Being made is no change.
func (s *Scene) BufferFields(b trace.Buffer) []Field {
	if s.Made(b) {
		return Fields(b.Value, b.Value)
	}
	return Fields(b.Before, b.Value)
}

// EvaluatorFields returns the evaluator's own fields.
func (s *Scene) EvaluatorFields() []Field { return Fields(s.Before.Fields, s.After.Fields) }

// Statics returns the function's statics. Being loaded is no change.
func (s *Scene) Statics() []Field {
	if s.Number == s.Task.First || len(s.Before.Statics.Names) == 0 {
		return Fields(s.After.Statics, s.After.Statics)
	}
	return Fields(s.Before.Statics, s.After.Statics)
}

// A Fate is what a call did to an element of a collection.
type Fate uint8

// The fates.
const (
	Kept Fate = iota
	Added
	Altered
	Removed
)

// An Entry is an element of a map, or of an array, whose key is then its index.
type Entry struct {
	Fate               Fate
	Key, Before, After value.Value
}

// Entries compares two states of a collection, as far as their snapshots tell. Those removed come last.
func Entries(before, after value.Value) []Entry {
	old, now := elementsOf(before), elementsOf(after)
	gone := make(map[string]value.Value, len(old.kept))
	for _, e := range old.kept {
		gone[e.id] = e.value
	}
	entries := make([]Entry, 0, len(now.kept))
	for _, e := range now.kept {
		was, known := gone[e.id]
		delete(gone, e.id)
		entry := Entry{Kept, e.key, was, e.value}
		if !known && old.lacks(e) {
			entry.Fate = Added
		} else if known && !value.Equal(was, e.value) {
			entry.Fate = Altered
		}
		entries = append(entries, entry)
	}
	for _, e := range old.kept {
		if _, left := gone[e.id]; left && now.lacks(e) {
			entries = append(entries, Entry{Removed, e.key, e.value, nil})
		}
	}
	return entries
}

// elements are those of a collection that a snapshot kept.
type elements struct {
	kept   []element
	length int // with those elided
}

type element struct {
	id         string // of the key
	position   int
	key, value value.Value
}

func elementsOf(v value.Value) (all elements) {
	m, keyed := v.(value.Map)
	if array, isArray := v.(value.Array); isArray {
		m = value.Map{Keys: array, Values: array}
	}
	for i, key := range m.Keys {
		if count, elided := key.(value.Elided); elided {
			all.length += int(count)
			continue
		}
		if !keyed {
			key = int64(all.length)
		}
		all.kept = append(all.kept, element{string(value.AppendKey(nil, key)), all.length, key, m.Values[i]})
		all.length++
	}
	return all
}

// lacks reports whether the collection surely has no such element as e, which is not among those kept.
func (all elements) lacks(e element) bool {
	return len(all.kept) == all.length || e.position >= all.length
}
