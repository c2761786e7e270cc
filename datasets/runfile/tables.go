package runfile

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"udaflab/datasets/sqlite"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

func splitEntries(splits []table.Split) []splitEntry {
	return mapped(splits, func(s table.Split) splitEntry { return splitEntry{s.Name, s.Rows.Len()} })
}

// storedName returns a name for an input table that neither SQLite, the run file nor an earlier table has.
func storedName(name string, taken map[string]bool) string {
	lower := strings.ToLower(name)
	if name == "" || strings.HasPrefix(lower, "sqlite_") || strings.HasPrefix(lower, "udaflab_") {
		name = "_" + name
	}
	for taken[strings.ToLower(name)] {
		name += "_"
	}
	taken[strings.ToLower(name)] = true
	return name
}

// writeTables gives each of the run's tables a SQL table, if SQLite can hold it.
func (w *writer) writeTables(ctx context.Context) error {
	taken := map[string]bool{"calls": true, "json_each": true}
	for _, t := range w.run.Tables {
		entry := tableEntry{Listed: true}
		if len(t.Columns) > 0 && len(t.Columns) <= sqlite.MaxColumns {
			entry.Stored = storedName(t.Name, taken)
			stored, err := sqlite.Create(w.db, entry.Stored, t.Columns)
			if err == nil {
				_, err = stored.Insert(watchedRows{t.Rows(), func(from int) error {
					w.report("writing "+t.Name, from, t.Len())
					return ctx.Err()
				}})
			}
			if err != nil {
				return err
			}
		}
		w.addTable(t, entry)
	}
	return nil
}

// watchedRows tells of each read, which that may stop.
type watchedRows struct {
	table.Rows
	before func(from int) error
}

func (r watchedRows) Read(from, to int) ([]value.Row, error) {
	if err := r.before(from); err != nil {
		return nil, err
	}
	return r.Rows.Read(from, to)
}

func (w *writer) addTable(t *table.Table, entry tableEntry) {
	entry.Name, entry.Columns, entry.Splits = t.Name, packed((*encoder).fields, t.Columns), splitEntries(t.Splits)
	w.tables, w.manifest.Tables = append(w.tables, t), append(w.manifest.Tables, entry)
}

// writeOtherRows keeps the tables that have no SQL table, such as the lines that Pig loads.
// A stage's splits are its table's rows in order, so those need only their lengths.
func (w *writer) writeOtherRows(ctx context.Context, list *listWriter) error {
	for _, stage := range w.trace.Plan.Stages {
		if stage.Table != nil && !slices.Contains(w.tables, stage.Table) {
			w.addTable(stage.Table, tableEntry{})
		}
	}
	for i, t := range w.tables {
		if w.manifest.Tables[i].Stored != "" {
			continue
		}
		w.manifest.Tables[i].After = list.last
		err := table.Each(t.Rows(), func(_ int, row value.Row) error {
			list.row(row)
			list.next()
			return cmp.Or(list.err, ctx.Err())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *restorer) table(e tableEntry) *table.Table {
	t, length := &table.Table{Name: e.Name, Columns: r.over(e.Columns).fields()}, 0
	for _, split := range e.Splits {
		if r.require(split.Rows >= 0, "a table") && r.spend(split.Rows/8) { // for the list of its pages
			length += split.Rows
		}
	}
	if e.Stored == "" {
		t.Splits = r.splits(r.file.listedRows(e.After, length, len(t.Columns)), e.Splits)
	} else if r.require(len(t.Columns) > 0 && len(t.Columns) <= sqlite.MaxColumns, "a table") {
		stored := sqlite.Open(r.file.db, e.Stored, t.Columns)
		r.fail(stored.Verify())
		t.Splits = r.splits(stored.First(length), e.Splits)
	}
	return t
}

// splits divides rows as the manifest says.
func (r *restorer) splits(rows table.Rows, entries []splitEntry) (splits []table.Split) {
	from := 0
	for _, e := range entries {
		if !r.require(e.Rows >= 0 && e.Rows <= rows.Len()-from, "a split") {
			return nil
		}
		splits = append(splits, table.Split{Name: e.Name, Rows: table.Part(rows, from, from+e.Rows)})
		from += e.Rows
	}
	return splits
}

// listedRows returns rows of the list of rows, which are read when needed.
func (f *File) listedRows(after, length, width int) table.Rows {
	var pages []table.Rows
	for from := 0; from < length; from += table.PageRows {
		count := min(table.PageRows, length-from)
		pages = append(pages, f.rows.Page(count, func() (rows []value.Row, _ error) {
			list := f.newReading().list(rowsList)
			for i := 0; i < count && list.need(after+from+i+1); i++ {
				rows = append(rows, list.rowOf(width))
			}
			return rows, f.damaged(list.err)
		}))
	}
	return table.Concat(pages...)
}

func (d *decoder) rowOf(width int) value.Row {
	row := d.row()
	if len(row) != width {
		d.fail(errMalformed)
	}
	return row
}
