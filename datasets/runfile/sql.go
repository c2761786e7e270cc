package runfile

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"udaflab/datasets/sqlite"
	"udaflab/sim/lab"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A SQL answers queries over a run's calls and input tables, in SQLite's dialect. It can change nothing.
type SQL struct {
	// Tables describes what can be queried, starting with calls.
	Tables []sqlite.Listing
	// Notices say what calls leaves out.
	Notices []string

	reader *sqlite.Reader
	free   func()
}

// OpenSQL queries a run file in place. It first copies the calls and tables of a live run to a temporary file.
func OpenSQL(ctx context.Context, run *lab.Run, options Options) (*SQL, error) {
	t, err := run.Subject()
	if err != nil {
		return nil, err
	}
	s := &SQL{}
	db, err := s.connect(ctx, run, t.File, options)
	if err == nil { // the file's own view of that name could say anything
		s.reader, err = sqlite.NewReader(db, "CREATE TEMP "+callsView)
	}
	if err == nil {
		s.Tables, err = s.reader.Tables(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.Tables = slices.DeleteFunc(s.Tables, func(t sqlite.Listing) bool { return strings.HasPrefix(t.Name, "udaflab_") })
	s.Tables = slices.Insert(s.Tables, 0, sqlite.Listing{Name: "calls", Columns: callColumns})
	return s, nil
}

func (s *SQL) connect(ctx context.Context, run *lab.Run, path string, options Options) (*sql.DB, error) {
	if path == "" {
		w := &writer{run: run, options: options}
		err := w.build(ctx)
		s.Notices, s.free = w.notices, w.discard
		return w.reader, err
	}
	f, err := connect(path)
	if err != nil {
		return nil, err
	}
	s.free = func() { _ = f.Close() } // it was only read
	return f.db, nil
}

// Close frees the database, once any query has ended.
func (s *SQL) Close() {
	if s.reader != nil {
		s.reader.Close()
	}
	if s.free != nil {
		s.free()
	}
}

// Query answers one SELECT, with at most limit rows.
func (s *SQL) Query(ctx context.Context, text string, limit int) (sqlite.Answer, error) {
	answer, err := s.reader.Select(ctx, text, limit)
	if err == nil || ctx.Err() != nil {
		return answer, ctx.Err()
	}
	names := mapped(s.Tables, func(t sqlite.Listing) string { return t.Name })
	const hint = "a query is one SELECT in SQLite's dialect, over the tables %s"
	return answer, &source.Error{Message: err.Error(), Hint: fmt.Sprintf(hint, strings.Join(names, ", ")), Cause: err}
}

// StepOf returns the step that a row of an answer names in its first column called step, or 0.
func StepOf(answer sqlite.Answer, row value.Row) int {
	at := slices.IndexFunc(answer.Columns, func(c value.Field) bool { return strings.EqualFold(c.Name, "step") })
	if at < 0 {
		return 0
	}
	step, _ := row[at].(int64)
	return int(step)
}
