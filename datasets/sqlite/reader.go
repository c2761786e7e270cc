package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"

	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"udaflab/sim/value"
)

// largestAnswer bounds, in bytes, one value and all the rows of an answer.
const largestAnswer = 256 << 20

// A Reader runs a user's own queries on a database that was opened read-only. They can reach no other file.
type Reader struct {
	mutex sync.Mutex
	conn  *sql.Conn
}

// NewReader takes a database's connection, after running setup on it.
func NewReader(db *sql.DB, setup string) (*Reader, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	_, err = conn.ExecContext(context.Background(), setup+"; PRAGMA query_only = 1")
	_, attachErr := driver.Limit(conn, sqlite3.SQLITE_LIMIT_ATTACHED, 0)
	_, lengthErr := driver.Limit(conn, sqlite3.SQLITE_LIMIT_LENGTH, largestAnswer)
	if err = errors.Join(err, attachErr, lengthErr); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &Reader{conn: conn}, nil
}

// Close waits for any query, and gives the connection back.
func (r *Reader) Close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_ = r.conn.Close() // it only read
}

// A Listing is a table's name with those of its columns.
type Listing struct {
	Name    string
	Columns []string
}

// Tables lists the database's tables, in the order in which they were made.
func (r *Reader) Tables(ctx context.Context) (all []Listing, err error) {
	const query = `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.rootpage > 0 ORDER BY t.rowid, c.cid`
	err = Each(ctx, r.conn, query, nil, func(row value.Row) error {
		if len(all) == 0 || all[len(all)-1].Name != value.Text(row[0]) {
			all = append(all, Listing{Name: value.Text(row[0])})
		}
		last := &all[len(all)-1]
		last.Columns = append(last.Columns, value.Text(row[1]))
		return nil
	})
	return all, err
}

// An Answer is the rows of a query. A column that holds only numbers has a numeric type.
type Answer struct {
	Columns []value.Field
	Rows    []value.Row
	// More is set if rows were left out.
	More bool
}

var errEnough = errors.New("the answer is full")

// Select returns at most limit rows of one SELECT. It ends soon after ctx does.
func (r *Reader) Select(ctx context.Context, text string, limit int) (a Answer, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	inner := "SELECT * FROM (\n" + strings.TrimRight(text, "; \t\r\n") + "\n) LIMIT "
	names, err := r.columns(ctx, inner+"0")
	if err != nil {
		return a, plainError(err)
	}
	aliases := make([]string, len(names))
	for i := range names {
		aliases[i] = fmt.Sprint("c", i)
	}
	// The driver heeds ctx only until the first row, so all the work is done before that.
	query := fmt.Sprintf("WITH udaflab_answer (%s) AS MATERIALIZED (%s%d) %s FROM udaflab_answer",
		strings.Join(aliases, ", "), inner, limit+1, SelectStored(aliases))
	size := 0
	err = Each(ctx, r.conn, query, nil, func(row value.Row) error {
		if len(a.Rows) == limit || size > largestAnswer {
			return errEnough
		}
		a.Rows, size = append(a.Rows, row), size+value.Size(value.Array(row))
		return nil
	})
	a.More = errors.Is(err, errEnough)
	if err != nil && !a.More {
		return Answer{}, plainError(err)
	}
	for i, name := range names {
		a.Columns = append(a.Columns, value.Field{Name: name, Type: typeOfColumn(a.Rows, i)})
	}
	return a, nil
}

func (r *Reader) columns(ctx context.Context, query string) ([]string, error) {
	rows, err := r.conn.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	return rows.Columns()
}

// plainError drops the kind and the number that the driver puts around SQLite's own words.
func plainError(err error) error {
	if fault, is := errors.AsType[*driver.Error](err); is && fault.Code() == sqlite3.SQLITE_ERROR {
		return errors.New(strings.TrimSuffix(strings.TrimPrefix(fault.Error(), "SQL logic error: "), " (1)"))
	}
	return err
}

func typeOfColumn(rows []value.Row, column int) value.Type {
	for _, row := range rows {
		switch row[column].(type) {
		case string, value.Binary:
			return value.StringType
		}
	}
	return value.DoubleType
}
