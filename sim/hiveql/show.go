package hiveql

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/query"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

func (s *script) showTables(ctx context.Context, show *syntax.ShowTables) error {
	var rows []value.Row
	patterns := strings.Split(strings.ToLower(show.Pattern), "|")
	for _, name := range slices.Sorted(slices.Values(s.tableNames(cmp.Or(show.Database, s.database)))) {
		matches := func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		}
		if slices.ContainsFunc(patterns, matches) {
			rows = append(rows, value.Row{name})
		}
	}
	return s.answer(ctx, show.Span(), rows, "tab_name")
}

func (s *script) describe(ctx context.Context, describe *syntax.Describe) error {
	t, err := s.lookup(ctx, describe.Name)
	if err != nil {
		return err
	}
	columns, err := s.columnsOf(ctx, t, describe.Name)
	if err != nil {
		return err
	}
	rows := make([]value.Row, len(columns))
	for i, column := range columns {
		rows[i] = value.Row{column.Name, column.Type.String()}
	}
	return s.answer(ctx, describe.Span(), rows, "col_name", "data_type")
}

// answer gives rows of text as the result of a query.
func (s *script) answer(ctx context.Context, at source.Span, rows []value.Row, names ...string) error {
	t := &table.Table{Name: "metastore", Splits: []table.Split{{Name: "metastore", Rows: table.Slice(rows)}}}
	for _, name := range names {
		t.Columns = append(t.Columns, value.Field{Name: name, Type: value.StringType})
	}
	return s.Query(ctx, &query.Query{Root: &query.Scan{Table: t}, Columns: t.Columns, Ordered: true, Span: at})
}
