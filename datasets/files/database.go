package files

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"udaflab/datasets/cell"
	"udaflab/datasets/sqlite"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// SplitPath separates the file from the table in file.db#table. A path that exists is never split.
func SplitPath(path string) (file, member string) {
	at := strings.LastIndexByte(path, '#')
	if _, err := os.Stat(path); err == nil || at < 0 {
		return path, ""
	}
	if _, err := os.Stat(path[:at]); err != nil {
		return path, ""
	}
	return path[:at], path[at+1:]
}

func isDatabase(path string) bool {
	const magic = "SQLite format 3\x00"
	return firstBytes(path, len(magic)) == magic
}

// firstBytes returns what it can of the start of a file. It leaves a pipe alone, since that can be read only once.
func firstBytes(path string, n int) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, int64(n)))
	return string(start)
}

// Members lists the tables and views of a SQLite file. Any other file has none.
func Members(ctx context.Context, path string) ([]string, error) {
	if !isDatabase(path) {
		return nil, nil
	}
	db, err := openReadOnly(path)
	if err != nil {
		return nil, pathError(path, err)
	}
	defer func() { _ = db.Close() }()
	names, err := queryTexts(ctx, db, listTables)
	if err != nil {
		return nil, pathError(path, err)
	}
	return names, nil
}

const listTables = `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name`

func openReadOnly(path string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "mode=ro&_pragma=busy_timeout(2000)"}
	if _, err := os.Stat(absolute + "-wal"); err != nil && usesLog(absolute) {
		address.RawQuery += "&immutable=1" // or SQLite would leave the files of a log beside it
	}
	return sql.Open("sqlite", address.String())
}

// openDatabase copies one table or view of a SQLite file.
func (l *loader) openDatabase(in input) (*sheet, error) {
	db, err := openReadOnly(in.path)
	if err != nil {
		return nil, pathError(in.path, err)
	}
	defer func() { _ = db.Close() }()
	name, err := l.chooseTable(db, in)
	if err != nil {
		return nil, pathError(in.path, err)
	}
	s, err := l.copyTable(db, in.path, name)
	if err != nil {
		return nil, pathError(in.path, err)
	}
	return s, nil
}

// usesLog reports whether a database's header asks for a write-ahead log.
func usesLog(path string) bool {
	const versionAt, logVersion = 18, 2
	header := firstBytes(path, versionAt+1)
	return len(header) > versionAt && header[versionAt] == logVersion
}

func (l *loader) chooseTable(db *sql.DB, in input) (string, error) {
	names, err := queryTexts(l.ctx, db, listTables)
	wanted := in.member
	if wanted == "" {
		wanted = l.Name
	}
	switch at := cell.Find(names, wanted, 0); {
	case err != nil:
		return "", err
	case at >= 0:
		return names[at], nil
	case len(names) == 0:
		return "", problem(in.path, "it has no tables")
	case len(names) == 1 && in.member == "":
		return names[0], nil
	}
	return "", problem(in.path, "it has no table %s, but has %s", wanted, listed(names)).WithHint(fmt.Sprintf("choose one as in %s#%s", in.path, names[0]))
}

func queryTexts(ctx context.Context, db *sql.DB, query string, args ...any) (texts []string, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	err = sqlite.Scan(rows, 1, func(row value.Row) error {
		texts = append(texts, value.Text(row[0]))
		return nil
	})
	return texts, err
}

func (l *loader) copyTable(db *sql.DB, path, name string) (*sheet, error) {
	const describe = "SELECT %s FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid"
	names, err := queryTexts(l.ctx, db, fmt.Sprintf(describe, "name"), name)
	if err != nil {
		return nil, err
	}
	declared, err := queryTexts(l.ctx, db, fmt.Sprintf(describe, "type"), name)
	if err != nil {
		return nil, err
	}
	columns, selected := make([]storedColumn, len(names)), make([]string, len(names))
	for i := range names {
		// The + hides a column's declared type, by which the driver would turn text into times.
		columns[i], selected[i] = newStoredColumn(declared[i]), "+"+sqlite.Quote(names[i])
	}
	rows, err := db.QueryContext(l.ctx, "SELECT "+strings.Join(selected, ", ")+" FROM "+sqlite.Quote(name))
	if err != nil {
		return nil, err
	}
	var copied table.Slice
	err = sqlite.Scan(rows, len(columns), func(row value.Row) error {
		for i, v := range row {
			columns[i].observe(v)
		}
		copied = append(copied, row)
		return l.room.spendRow(path, row)
	})
	if err != nil {
		return nil, err
	}
	s := &sheet{path: path, layout: Layout{Format: "sqlite"}, names: nameColumns(cell.All(names), new(remarks))}
	for i, c := range columns {
		s.types = append(s.types, c.narrowest())
		if c.misfit != nil {
			s.remarks.add(source.Span{}, fmt.Sprintf("%s: the column %s is read as %s, because it holds %s", path, names[i], s.types[i], c.misfit.Describe()), "")
		}
	}
	s.blocks = storedBlocks(copied, s.types)
	return s, nil
}
