package lab

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"udaflab/datasets/course"
	"udaflab/datasets/samples"
	"udaflab/datasets/scenario"
	"udaflab/sim/source"
)

// Open returns the bundled scenario or lesson of that name, or the one in that file.
func Open(nameOrPath string) (*scenario.Scenario, error) {
	names := samples.Names()
	if slices.Contains(names, nameOrPath) {
		return samples.Load(nameOrPath)
	}
	if slices.Contains(course.Names(), nameOrPath) {
		return course.Load(nameOrPath)
	}
	if IsScenarioFile(nameOrPath) {
		return scenario.Load(nameOrPath)
	}
	hint := cmp.Or(source.Suggest(nameOrPath, slices.Concat(names, course.Names())), "udaflab list shows them all")
	if _, err := os.Stat(nameOrPath + ".yaml"); err == nil {
		hint = "did you mean " + nameOrPath + ".yaml?"
	} else if _, err := os.Stat(nameOrPath); err == nil {
		hint = "give a query's file with -f, a table's with --table NAME=PATH, and a function's with --function NAME=PATH"
	}
	return nil, &source.Error{Message: fmt.Sprintf("%q is neither a bundled scenario nor a .yaml file", nameOrPath), Hint: hint}
}

// OpeningCase returns the case that a scenario runs when none is named, or nil if it runs on its own rows.
func OpeningCase(s *scenario.Scenario) *scenario.Case {
	chosen, _ := chooseCase(s, "") // only a name can be wrong
	return chosen
}

// IsScenarioFile reports whether a path is named as a scenario file is.
func IsScenarioFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml"
}

// Bundled returns the bundled scenarios in teaching order. They are shared, and must not be changed.
func Bundled() ([]*scenario.Scenario, error) { return loadBundled() }

var loadBundled = sync.OnceValues(func() ([]*scenario.Scenario, error) {
	var all []*scenario.Scenario
	for _, name := range samples.Names() {
		s, err := samples.Load(name)
		if err != nil {
			return all, err
		}
		all = append(all, s)
	}
	return all, nil
})

// bundledTables holds each table as the first scenario that names it has it by default.
var bundledTables = sync.OnceValue(func() map[string]scenario.Table {
	tables := map[string]scenario.Table{}
	all, _ := Bundled() // a test shows that they all load
	for _, s := range slices.Backward(all) {
		defaults := setup{spec: Spec{Scenario: s}}
		if defaults.settle() == nil {
			maps.Copy(tables, defaults.given)
		}
	}
	return tables
})

type bundledFunction struct {
	scenario.Function
	scenario *scenario.Scenario
}

var bundledFunctions = sync.OnceValue(func() map[string]bundledFunction {
	functions := map[string]bundledFunction{}
	all, _ := Bundled()
	for _, s := range slices.Backward(all) {
		for _, f := range s.Functions {
			functions[strings.ToLower(f.Name)] = bundledFunction{f, s}
		}
	}
	return functions
})
