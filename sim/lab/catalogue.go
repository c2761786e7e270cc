package lab

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"udaflab/datasets/scenario"
	"udaflab/functions/builtin"
	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
)

// A FunctionEntry describes a function that any query can call.
type FunctionEntry struct{ Name, Group, Usage, Doc string }

// Functions lists the sample functions and the built-ins, group by group.
func Functions() []FunctionEntry {
	var entries []FunctionEntry
	for _, name := range slices.Sorted(maps.Keys(bundledFunctions())) {
		f := bundledFunctions()[name]
		entry := FunctionEntry{name, "Samples", f.Name, "In Java; see the scenario " + f.scenario.Name + "."}
		if filepath.Ext(f.Where) == ".star" {
			if loaded, err := loadSample(f.Where); err == nil {
				entry.Doc = loaded.Info().Doc
			}
		}
		entries = append(entries, entry)
	}
	for _, group := range []struct {
		kind lifecycle.Kind
		name string
	}{{lifecycle.Aggregate, "Aggregates"}, {lifecycle.Generator, "Table functions"}} {
		for _, name := range builtin.Names() {
			if function, _ := builtin.Lookup(name); function.Info().Kind == group.kind {
				entries = append(entries, FunctionEntry{name, group.name, cmp.Or(function.Info().Usage, name), function.Info().Doc})
			}
		}
	}
	for _, doc := range expr.Functions() {
		entries = append(entries, FunctionEntry{doc.Name, doc.Group, doc.Usage, doc.Summary})
	}
	return append(entries, pigFunctions()...)
}

// Tables lists the bundled tables, which any query can read.
func Tables() []scenario.Table {
	return slices.SortedFunc(maps.Values(bundledTables()), func(a, b scenario.Table) int { return cmp.Compare(a.Name, b.Name) })
}
