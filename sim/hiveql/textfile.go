package hiveql

import (
	"cmp"
	"slices"
	"strings"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

// How Hive's text files spell NULL and part fields, unless a table says otherwise.
const (
	defaultNull      = `\N`
	defaultDelimiter = '\x01'
)

// throughText changes rows as writing them to a text table and reading them back would.
// A value that holds a delimiter, which Hive would cut in two, is kept whole, with a notice.
func (s *script) throughText(t *stored, rows []value.Row, at source.Span) []value.Row {
	if t.storage.Other != "" && t.storage.Other != "SEQUENCEFILE" { // whose rows are text too
		return rows
	}
	format, null := t.storage.Text, defaultNull
	if format.Null != nil {
		null = *format.Null
	}
	delimiters, broken := "\n\r", ""
	if format.Escape == 0 {
		delimiters += string(rune(cmp.Or(format.Fields, defaultDelimiter)))
	}
	for r, row := range rows {
		for i, column := range t.dataColumns() {
			if read, changed := readBack(row[i], null); changed {
				rows[r] = slices.Clone(rows[r])
				rows[r][i] = read
			} else if text, isText := read.(string); isText && strings.ContainsAny(text, delimiters) {
				broken = column.Name
			}
		}
	}
	if broken != "" {
		s.Notice(at, "a value of %s holds a line break or the table's delimiter; "+
			"Hive would cut it there, and udaflab keeps it whole", broken)
	}
	return rows
}

// readBack returns the other value that is written just as v is, if there is one.
func readBack(v value.Value, null string) (read value.Value, changed bool) {
	elements, _ := v.(value.Array)
	switch {
	case v == null:
		return nil, true
	case len(elements) == 1 && elements[0] == "":
		return value.Array{}, true
	}
	return v, false
}
