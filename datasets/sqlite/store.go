// Package sqlite keeps the rows of tables in an in-memory SQLite database.
//
// SQLite cannot evaluate Hive's rules, so it never looks inside a row, and a
// SQL row for each row would cost several times the query. Instead store.go
// saves a page of rows as one blob, encode.go and decode.go give the blob its
// form, and cache.go keeps the pages that were read last.
package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	_ "modernc.org/sqlite" // the driver

	"udaflab/sim/table"
	"udaflab/sim/value"
)

// A Store is a table.Store. A page stays in it until nothing refers to its rows.
type Store struct {
	mu      sync.Mutex
	db      *sql.DB // nil until the first page is saved
	closed  bool
	recent  cache
	buffers sync.Pool // of *[]byte, for encoding
}

// New returns an empty store, which opens its database when first used.
func New() *Store {
	return &Store{buffers: sync.Pool{New: func() any { return new([]byte) }}}
}

// Close frees the database. Its rows can no longer be read.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.db == nil {
		return nil
	}
	return s.db.Close()
}

// use runs work on the database, one caller at a time.
func (s *Store) use(work func(*sql.DB) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errors.New("the table store is closed")
	}
	if s.db == nil {
		db, err := sql.Open("sqlite", ":memory:")
		if err != nil {
			return err
		}
		db.SetMaxOpenConns(1) // each connection would have a database of its own
		// AUTOINCREMENT never reuses an id, so the cache cannot mistake a new page for a deleted one.
		const schema = `PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA auto_vacuum = FULL;
			CREATE TABLE pages (id INTEGER PRIMARY KEY AUTOINCREMENT, cells BLOB NOT NULL)`
		if _, err := db.Exec(schema); err != nil {
			return errors.Join(err, db.Close())
		}
		s.db = db
	}
	return work(s.db)
}

// Save implements table.Store. It keeps no reference to rows.
func (s *Store) Save(_ string, _ []value.Field, rows []value.Row) (table.Rows, error) {
	var pages []table.Rows
	for some := range slices.Chunk(rows, table.PageRows) {
		p, err := s.savePage(some)
		if err != nil {
			return nil, fmt.Errorf("storing rows: %w", err)
		}
		pages = append(pages, p)
	}
	return table.Concat(pages...), nil
}

func (s *Store) savePage(rows []value.Row) (*page, error) {
	buffer := s.buffers.Get().(*[]byte)
	defer s.buffers.Put(buffer)
	blob, err := encodePage((*buffer)[:0], rows)
	if err != nil {
		return nil, err
	}
	*buffer = blob
	p := &page{store: s, length: len(rows)}
	err = s.use(func(db *sql.DB) error {
		result, err := db.Exec("INSERT INTO pages (cells) VALUES (?)", blob)
		if err == nil {
			p.id, err = result.LastInsertId()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	runtime.AddCleanup(p, s.deletePage, p.id)
	return p, nil
}

func (s *Store) deletePage(id int64) {
	_ = s.use(func(db *sql.DB) error { // a page that stays costs only memory, and a closed store has none
		_, err := db.Exec("DELETE FROM pages WHERE id = ?", id)
		return err
	})
}

// A page is the table.Rows of one blob.
type page struct {
	store  *Store
	id     int64
	length int
}

func (p *page) Len() int { return p.length }

func (p *page) Read(from, to int) ([]value.Row, error) {
	rows, found := p.store.recent.get(p.id)
	if !found {
		var blob string
		err := p.store.use(func(db *sql.DB) error {
			return db.QueryRow("SELECT cells FROM pages WHERE id = ?", p.id).Scan(&blob)
		})
		if err != nil {
			return nil, fmt.Errorf("reading stored rows: %w", err)
		}
		rows = decodePage(blob)
		p.store.recent.put(p.id, rows)
	}
	return rows[from:to:to], nil
}
