package pigvalue

import (
	"strings"

	"udaflab/sim/value"
)

var brackets = map[value.Kind]string{value.KindStruct: "()", value.KindArray: "{}", value.KindMap: "[]"}

// scan reads one level of a tuple, bag or map as DUMP prints it. The members are still bytearrays.
func scan(text string, t value.Type) (value.Value, bool) {
	inside, opens := strings.CutPrefix(strings.TrimSpace(text), brackets[t.Kind][:1])
	inside, closes := strings.CutSuffix(inside, brackets[t.Kind][1:])
	if !opens || !closes {
		return nil, false
	}
	parts := splitMembers(inside)
	switch {
	case t.Kind == value.KindStruct:
		return Tuple(bytesOf(parts)...), true
	case inside == "":
		parts = nil
	}
	if t.Kind == value.KindArray {
		return value.Array(bytesOf(parts)), true
	}
	return scanEntries(parts)
}

func scanEntries(entries []string) (value.Value, bool) {
	var m value.Map
	for _, entry := range entries {
		key, text, found := strings.Cut(entry, "#")
		if !found || key == "" {
			return nil, false
		}
		m = Put(m, key, Bytes(text))
	}
	return m, true
}

// Put sets an entry of a map that is still being built.
func Put(m value.Map, key string, v value.Value) value.Map {
	for i, known := range m.Keys {
		if known == key {
			m.Values[i] = v
			return m
		}
	}
	return value.Map{Keys: append(m.Keys, key), Values: append(m.Values, v)}
}

// splitMembers cuts text at the commas that are outside all brackets.
func splitMembers(text string) []string {
	var parts []string
	depth, start := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth = max(depth-1, 0)
		case ',':
			if depth == 0 {
				parts, start = append(parts, text[start:i]), i+1
			}
		}
	}
	return append(parts, text[start:])
}

func bytesOf(texts []string) []value.Value {
	values := make([]value.Value, len(texts))
	for i, text := range texts {
		values[i] = Bytes(text)
	}
	return values
}

// Bytes returns a field of text as a bytearray. An empty field is null.
func Bytes(text string) value.Value {
	if text == "" {
		return nil
	}
	return value.Binary(text)
}
