package hivejson

import (
	"math"
	"strconv"
	"strings"

	"udaflab/sim/lazy"
	"udaflab/sim/value"
)

// A Path is a compiled path such as $.items[*].sku. One that Hive cannot read selects nothing.
type Path struct {
	valid     bool
	fromArray bool // the document must be an array, rather than an object
	steps     []step
}

type step struct {
	key     string // empty only at the root
	indexes []int
}

const everyIndex = -1

var (
	keyPattern   = lazy.Regexp(`^[\w\-:\s]+`)
	indexPattern = lazy.Regexp(`\[(\d+|\*)\]`)
)

// CompilePath reads a path. As in Hive, a key ends at its first character that
// is not an ASCII letter, a digit, a blank or one of _ - :.
func CompilePath(text string) Path {
	if text == "$" {
		return Path{valid: true}
	}
	path := Path{valid: true, fromArray: strings.HasPrefix(text, "$[") || strings.HasPrefix(text, "$.[")}
	if !path.fromArray && !strings.HasPrefix(text, "$.") {
		return Path{}
	}
	for i, part := range strings.Split(strings.TrimPrefix(text[1:], "."), ".") {
		next := step{key: keyPattern().FindString(part)}
		if next.key == "" && (i > 0 || !path.fromArray) {
			return Path{}
		}
		for _, match := range indexPattern().FindAllStringSubmatch(part, -1) {
			next.indexes = append(next.indexes, parseIndex(match[1]))
		}
		path.steps = append(path.steps, next)
	}
	return path
}

func parseIndex(text string) int {
	if text == "*" {
		return everyIndex
	}
	index, err := strconv.Atoi(text)
	if err != nil {
		return math.MaxInt
	}
	return index
}

// Get returns what the path selects in a document, as a string, or NULL.
func (p Path) Get(document string) value.Value {
	if !p.valid {
		return nil
	}
	v := parse(document)
	_, isArray := v.(value.Array)
	_, isObject := v.(value.Struct)
	if !isArray && !isObject || len(p.steps) > 0 && isArray != p.fromArray {
		return nil
	}
	for _, step := range p.steps {
		if step.key != "" {
			v = member(v, step.key)
		}
		if len(step.indexes) > 0 {
			v = elements(v, step.indexes)
		}
	}
	return spell(v)
}

// member looks key up in an object, or in each object of an array, whose finds it flattens.
func member(v value.Value, key string) value.Value {
	array, isArray := v.(value.Array)
	if !isArray {
		return lookUp(v, key)
	}
	var found value.Array
	for _, element := range array {
		switch find := lookUp(element, key).(type) {
		case nil:
		case value.Array:
			found = append(found, find...)
		default:
			found = append(found, find)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return found
}

func lookUp(v value.Value, key string) value.Value {
	object, _ := v.(value.Struct)
	found, _ := object.Get(key)
	return found
}

// elements applies indexes in turn. A single find is not wrapped in an array.
func elements(v value.Value, indexes []int) value.Value {
	found := value.Array{v}
	for _, index := range indexes {
		var next value.Array
		for _, candidate := range found {
			array, _ := candidate.(value.Array)
			if index == everyIndex {
				next = append(next, array...)
			} else if index < len(array) {
				next = append(next, array[index])
			}
		}
		found = next
	}
	switch len(found) {
	case 0:
		return nil
	case 1:
		return found[0]
	}
	return found
}
