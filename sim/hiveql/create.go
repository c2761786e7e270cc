package hiveql

import (
	"context"
	"slices"

	"udaflab/sim/hiveql/analyze"
	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

func (s *script) createTable(ctx context.Context, create *syntax.CreateTable) error {
	key := s.key(create.Name)
	if s.tables[key] != nil {
		return alreadyExists(create.Name, create.IfNotExists)
	}
	t := &stored{storage: create.Storage, location: create.Location}
	t.Table = &table.Table{Name: key.String(), Columns: slices.Concat(create.Columns, create.Partitions)}
	t.Partitions = len(create.Partitions)
	var err error
	switch {
	case create.As != nil:
		err = s.fillFromQuery(ctx, t, create.As)
	case create.Like != nil:
		err = s.copyLayout(ctx, t, *create.Like)
	}
	if err == nil && create.As == nil {
		err = s.attachRows(ctx, t, create)
	}
	if err == nil {
		s.tables[key] = t
	}
	return err
}

func alreadyExists(name syntax.TableName, tolerated bool) error {
	if tolerated {
		return nil
	}
	return source.Errorf(name.Span(), "%s already exists", name).WithHint("DROP it first, or write IF NOT EXISTS")
}

func (s *script) fillFromQuery(ctx context.Context, t *stored, as *syntax.Query) error {
	q, err := analyze.Query(ctx, s, s.storedOptions(), as)
	if err != nil {
		return err
	}
	if err := checkColumns(q.Columns, as.Span()); err != nil {
		return err
	}
	rows, err := s.Rows(ctx, q)
	if err != nil {
		return err
	}
	t.Table.Columns = q.Columns
	return s.store(t, "CREATE TABLE AS", s.throughText(t, rows, as.Span()))
}

// checkColumns refuses columns that a query can give but a table cannot have.
func checkColumns(columns []value.Field, at source.Span) error {
	for i, column := range columns {
		if column.Type.Kind == value.KindVoid {
			return source.Errorf(at, "the column %s is a bare NULL, which has no type", column.Name).
				WithHint("write CAST(NULL AS STRING)")
		}
		if slices.Contains(value.Names(columns[:i]), column.Name) {
			return source.Errorf(at, "a table cannot have two columns called %s", column.Name).
				WithHint("give one of them an alias")
		}
	}
	return nil
}

func (s *script) copyLayout(ctx context.Context, t *stored, like syntax.TableName) error {
	model, err := s.lookup(ctx, like)
	if err != nil {
		return err
	}
	if t.storage == (syntax.Storage{}) {
		t.storage = model.storage
	}
	t.Partitions = model.Partitions
	t.Table.Columns, err = s.columnsOf(ctx, model, like)
	return err
}

// columnsOf returns the columns of a table or view.
func (s *script) columnsOf(ctx context.Context, t *stored, name syntax.TableName) ([]value.Field, error) {
	if t.View == nil {
		return t.Table.Columns, nil
	}
	from := &syntax.TableRef{TableName: name, Alias: syntax.Name{At: name.At, Text: name.Table}}
	all := &syntax.Select{Items: []syntax.Item{{Expr: &syntax.Star{}}}, From: from}
	q, err := analyze.Query(ctx, s, s.storedOptions(), &syntax.Query{Body: all})
	if err != nil {
		return nil, err
	}
	return q.Columns, nil
}

func (s *script) createView(ctx context.Context, view *syntax.CreateView) error {
	key := s.key(view.Name)
	if old := s.tables[key]; old != nil && (!view.Replace || old.View == nil) {
		return alreadyExists(view.Name, view.IfNotExists)
	}
	s.tables[key] = &stored{Source: analyze.Source{View: view, Database: s.database}}
	_, err := s.columnsOf(ctx, s.tables[key], view.Name)
	return err
}

func (s *script) renameTable(ctx context.Context, rename *syntax.RenameTable) error {
	to := s.key(rename.To)
	if s.tables[to] != nil {
		return source.Errorf(rename.To.Span(), "%s already exists", rename.To)
	}
	err := s.change(ctx, rename.From, func(t *stored) error {
		t.Table.Name, s.tables[to] = to.String(), t
		return nil
	})
	if err == nil {
		s.tables[s.key(rename.From)] = nil
	}
	return err
}

func (s *script) addColumns(ctx context.Context, add *syntax.AddColumns) error {
	return s.change(ctx, add.Name, func(t *stored) error {
		at := len(t.dataColumns())
		t.Table.Columns = slices.Concat(t.dataColumns(), add.Columns, t.partitionColumns())
		if err := checkColumns(t.Table.Columns, add.Span()); err != nil {
			return err
		}
		old := t.Table.Splits
		t.Table.Splits = nil
		return s.storeSplits(t, old, func(row value.Row) value.Row {
			return slices.Concat(row[:at], make(value.Row, len(add.Columns)), row[at:])
		})
	})
}

func (s *script) dropDatabase(drop *syntax.DropDatabase) error {
	for _, key := range s.keys() {
		if key.database != drop.Name.Text {
			continue
		}
		if !drop.Cascade {
			return source.Errorf(drop.Span(), "the database still holds %s", key.table).WithHint("add CASCADE")
		}
		s.tables[key] = nil
	}
	return nil
}
