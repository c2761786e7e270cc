package scene

import (
	"encoding/json"
	"strings"

	"udaflab/sim/value"
)

const (
	longestJSON  = 1 << 16 // bytes of text that are read as a tree
	mostBranches = 200     // of one node
)

// A Node is a value as a tree, with what a call did to it. Text that holds a JSON array or object has branches too.
type Node struct {
	Name string // of a field
	// Keyed is set for an entry of a map, which has a Key.
	Keyed         bool
	Key           value.Value
	Fate          Fate
	Before, After value.Value
}

// Tree returns a field as the root of a tree.
func (f Field) Tree() Node {
	n := Node{Name: f.Name, Before: f.Before, After: f.After}
	if f.Changed() {
		n.Fate = Altered
	}
	return n
}

// Value returns what the node holds, or held until it was removed.
func (n Node) Value() value.Value {
	if n.Fate == Removed {
		return n.Before
	}
	return n.After
}

// Branches returns the node's fields or elements, and counts those left out. Fields that only hold machinery,
// such as inspectors, are left out unless they changed.
func (n Node) Branches() (branches []Node, more int) {
	now, _ := Parsed(n.Value())
	then := now
	if n.Fate == Altered {
		then, _ = Parsed(n.Before)
	}
	if _, named := now.(value.Struct); named {
		for _, field := range Fields(then, now) {
			if isIdleMachinery(field) {
				more++
			} else {
				branches = append(branches, field.Tree())
			}
		}
		return branches, more
	}
	_, keyed := now.(value.Map)
	total := Length(now)
	if n.Fate != Altered {
		now = head(now)
		then = now
	}
	for _, e := range Entries(then, now) {
		branches = append(branches, Node{Keyed: keyed, Key: e.Key, Fate: e.Fate, Before: e.Before, After: e.After})
		if e.Fate != Removed {
			total--
		}
	}
	return branches, total
}

// IsMachinery reports whether v holds none of the user's data.
func IsMachinery(v value.Value) bool {
	_, opaque := v.(value.Opaque)
	return opaque
}

// Length returns the number of elements of an array or a map, and 0 for any other value.
func Length(v value.Value) int {
	all, _ := v.(value.Array)
	if m, keyed := v.(value.Map); keyed {
		all = m.Keys
	}
	if len(all) > mostBranches { // too long to be a snapshot's, so none is elided
		return len(all)
	}
	return value.Length(all)
}

func head(v value.Value) value.Value {
	switch v := v.(type) {
	case value.Array:
		return v[:min(len(v), mostBranches)]
	case value.Map:
		count := min(len(v.Keys), mostBranches)
		return value.Map{Keys: v.Keys[:count], Values: v.Values[:count]}
	}
	return v
}

// Parsed returns the array or object that a text holds as JSON, or else v itself.
func Parsed(v value.Value) (parsed value.Value, isJSON bool) {
	s, _ := v.(string)
	if len(s) < 2 || len(s) > longestJSON || s[0] != '[' && s[0] != '{' || !json.Valid([]byte(s)) {
		return v, false
	}
	decoder := json.NewDecoder(strings.NewReader(s))
	decoder.UseNumber()
	return nextJSON(decoder), true
}

// nextJSON reads a value from valid JSON, and keeps its fields in their order.
func nextJSON(d *json.Decoder) value.Value {
	token, _ := d.Token()
	if number, is := token.(json.Number); is {
		if whole, err := number.Int64(); err == nil {
			return whole
		}
		fraction, _ := number.Float64() // too large a one is infinite
		return fraction
	}
	open, nested := token.(json.Delim)
	if !nested {
		return token
	}
	all := value.Struct{Values: []value.Value{}}
	for d.More() {
		if open == '{' {
			name, _ := nextJSON(d).(string)
			all.Names = append(all.Names, name)
		}
		all.Values = append(all.Values, nextJSON(d))
	}
	_, _ = d.Token() // the closing bracket
	if open == '[' {
		return value.Array(all.Values)
	}
	return all
}
