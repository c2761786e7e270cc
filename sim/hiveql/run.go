// Package hiveql runs HiveQL scripts.
//
// Run parses each statement with package syntax, and hands its query to the session through package analyze.
// Tables live only in the session: no statement writes to a file.
package hiveql

import (
	"context"
	"fmt"
	"time"

	"udaflab/sim/expr"
	"udaflab/sim/hiveql/analyze"
	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/lifecycle"
	"udaflab/sim/session"
	"udaflab/sim/source"
)

const defaultDatabase = "default"

// A script is what the statements so far have left behind.
type script struct {
	*session.Session
	database string
	// tables holds the script's own tables and views, and nil for a name that it dropped.
	tables    map[tableKey]*stored
	functions map[string]lifecycle.Function
	macros    map[string]*syntax.CreateMacro
	jars      []string
	// variables holds what SET has assigned, by name with its prefix.
	variables map[string]string
}

// Run runs the statements of file in order, and stops at the first that fails.
func Run(ctx context.Context, s *session.Session, file *source.File) error {
	run := &script{
		Session: s, database: defaultDatabase, tables: map[tableKey]*stored{}, variables: map[string]string{},
		functions: map[string]lifecycle.Function{}, macros: map[string]*syntax.CreateMacro{},
	}
	defer run.publishTables()
	for _, text := range syntax.Split(file) {
		if err := ctx.Err(); err != nil {
			return err
		}
		statement, err := syntax.Parse(text, run.variable)
		if err != nil {
			return err
		}
		if err := run.execute(ctx, statement); err != nil {
			return err
		}
	}
	run.noteUnreadLocations()
	return nil
}

func (s *script) execute(ctx context.Context, statement syntax.Statement) error {
	switch statement := statement.(type) {
	case *syntax.Query:
		return s.query(ctx, statement)
	case *syntax.Insert:
		return s.insert(ctx, statement)
	case *syntax.Load:
		return s.load(ctx, statement)
	case *syntax.CreateTable:
		return s.createTable(ctx, statement)
	case *syntax.CreateView:
		return s.createView(ctx, statement)
	case *syntax.CreateFunction:
		return s.createFunction(ctx, statement)
	case *syntax.CreateMacro:
		return s.createMacro(ctx, statement)
	case *syntax.DeleteRows:
		return s.deleteRows(ctx, statement)
	case *syntax.AddPartitions:
		return s.addPartitions(ctx, statement)
	case *syntax.AddColumns:
		return s.addColumns(ctx, statement)
	case *syntax.RenameTable:
		return s.renameTable(ctx, statement)
	case *syntax.DropDatabase:
		return s.dropDatabase(statement)
	case *syntax.ShowTables:
		return s.showTables(ctx, statement)
	case *syntax.Describe:
		return s.describe(ctx, statement)
	case *syntax.Set:
		return s.set(statement)
	case *syntax.AddResources:
		s.addResources(statement)
	case *syntax.DropTable:
		s.tables[s.key(statement.Name)] = nil
	case *syntax.DropFunction:
		delete(s.functions, statement.Name.Text)
		delete(s.macros, statement.Name.Text)
	case *syntax.Use:
		s.database = statement.Database.Text
	}
	return nil
}

func (s *script) query(ctx context.Context, q *syntax.Query) error {
	analysed, err := analyze.Query(ctx, s, s.options(), q)
	if err != nil {
		return err
	}
	return s.Query(ctx, analysed)
}

func (s *script) options() analyze.Options {
	byPosition := s.isSet("hive.groupby.position.alias", "true") ||
		s.isSet("hive.groupby.orderby.position.alias", "true")
	return analyze.Options{
		Statement:          expr.Statement{Started: time.Now(), Database: s.database},
		GroupByPosition:    byPosition,
		PushFilters:        !s.isSet("hive.optimize.ppd", "false"),
		PropagateConstants: !s.isSet("hive.optimize.constant.propagation", "false"),
	}
}

// storedOptions are for a query whose columns will be known by their names.
func (s *script) storedOptions() analyze.Options {
	options := s.options()
	options.HiveNames = true
	return options
}

// Notice implements analyze.Catalog.
func (s *script) Notice(at source.Span, format string, args ...any) {
	s.Notices = append(s.Notices, (&source.Error{Span: at, Message: fmt.Sprintf(format, args...)}).Error())
}
