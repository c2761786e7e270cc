package search

import (
	"slices"
	"sync"

	"udaflab/sim/expr"
	"udaflab/sim/hiveql/analyze"
	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A formula is a tree of Hive's operators and functions over values that are read from a call.
// It is compiled once for each set of types that those values turn out to have.
type formula struct {
	tree    syntax.Expr
	inputs  []syntax.Expr
	readers []reader
	typings sync.Map // from the types, spelt out, to a typing
}

type typing struct {
	expr.Expr
	err error
}

func (c compiler) typed(e syntax.Expr) (_ reader, err error) {
	f := &formula{tree: e}
	syntax.Inspect([]syntax.Expr{e}, func(node syntax.Expr) bool {
		if err == nil {
			err = checkAllowed(node)
		}
		if isInput(node) {
			f.inputs = append(f.inputs, node)
		}
		return !isInput(node)
	})
	if err == nil {
		f.readers, err = c.compileAll(f.inputs)
	}
	return f.read, err
}

func isInput(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Name, *syntax.Member:
		return true
	}
	return reaching(e) != nil
}

func checkAllowed(e syntax.Expr) error {
	switch e := e.(type) {
	case *syntax.Subquery, *syntax.Star:
		return source.Errorf(e.Span(), "a condition sees one call, and no tables")
	case *syntax.Call:
		name := e.Name.Text
		if expr.IsRandom(name) || e.Over != nil {
			return source.Errorf(e.Span(),
				"a condition cannot use %s: it must give the same answer for a call each time", name)
		}
		if !expr.Has(name) {
			_, err := expr.Statement{}.Call(name, nil)
			return source.Errorf(e.Name.Span(), "%v", err).
				WithHint("a condition can use the built-in scalar functions only")
		}
	}
	return nil
}

func (f *formula) read(at *call) (value.Value, error) {
	const few = 4
	row, types, spelt := make(value.Row, len(f.readers)), make([]value.Type, 0, few), make([]byte, 0, 4*few)
	for i, read := range f.readers {
		v, err := read(at)
		if err != nil {
			return nil, err
		}
		v, t := at.typed(v)
		row[i], types, spelt = v, append(types, t), append(spelt, byte(t.Kind), byte(t.Precision), byte(t.Scale))
		if !t.IsPrimitive() {
			spelt = append(spelt, t.String()...)
		}
	}
	known, found := f.typings.Load(string(spelt))
	if !found {
		known = f.compile(slices.Clone(types))
		f.typings.Store(string(spelt), known)
	}
	if compiled := known.(typing); compiled.Expr != nil {
		return compiled.Eval(nil, row)
	}
	return nil, known.(typing).err
}

// compile gives neither an expression nor an error where a function refuses a NULL for having no type.
func (f *formula) compile(types []value.Type) typing {
	columns := map[syntax.Expr]expr.Column{}
	for i, input := range f.inputs {
		columns[input] = expr.Column{Index: i, Of: types[i]}
	}
	compiled, err := analyze.Standalone(f.tree, columns)
	switch {
	case err == nil:
		return typing{Expr: compiled}
	case slices.ContainsFunc(types, func(t value.Type) bool { return t.Kind == value.KindVoid }):
		return typing{}
	}
	return typing{err: err}
}
