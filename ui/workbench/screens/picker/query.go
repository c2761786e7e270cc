package picker

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/value"
	"udaflab/ui/text"
)

// FirstQuery returns a query that has something to step through: the average of
// the table's last number, or else a count, for each value of its first text.
func FirstQuery(t *table.Table) *source.File {
	// Hive substitutes ${...} before it looks at any quotes.
	columns := slices.DeleteFunc(slices.Clone(t.Columns), func(c value.Field) bool {
		return strings.Contains(c.Name, "${") || strings.ContainsFunc(c.Name, unicode.IsControl)
	})
	call := "count(*)"
	for _, column := range columns {
		if column.Type.IsNumeric() {
			call = "avg(" + syntax.Quote(column.Name) + ")"
		}
	}
	query := fmt.Sprintf("SELECT %s FROM %s", call, syntax.Quote(t.Name))
	if at := slices.IndexFunc(columns, func(c value.Field) bool { return c.Type.IsText() }); at >= 0 {
		key := syntax.Quote(columns[at].Name)
		query = fmt.Sprintf("SELECT %s, %s FROM %s GROUP BY %[1]s", key, call, syntax.Quote(t.Name))
	}
	return &source.File{Name: "query", Text: query}
}

// nameFor makes a table's name of a file's: "Sales 2024.csv.gz" gives sales_2024.
func nameFor(path string) string {
	stem := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".gz")
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	name := strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return !text.IsWordRune(r) }), "_")
	switch {
	case name == "":
		return "t"
	case syntax.Quote(name) != name && syntax.Quote("t_"+name) == "t_"+name:
		return "t_" + name
	}
	return name
}
