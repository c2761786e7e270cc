package lab

import (
	"context"
	"maps"
	"slices"

	"udaflab/datasets/files"
	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/sim/table"
)

// A world is the session.World of one run. tables.go and functions.go hold its two halves.
type world struct {
	setup
	lab     *Lab
	options Options

	files     map[string]string
	tables    map[string]*table.Table
	inputs    []*table.Table // tables, before the script changed any
	functions map[binding]lifecycle.Function
	jars      []string // that the script has added
	notices   []string
	paths     []string
}

func (l *Lab) newWorld(spec Spec, options Options) *world {
	w := &world{
		setup: setup{spec: spec}, lab: l, options: options,
		files: map[string]string{}, tables: map[string]*table.Table{}, functions: map[binding]lifecycle.Function{},
	}
	maps.Copy(w.files, spec.Scenario.Files)
	for _, file := range []*source.File{spec.Scenario.File, spec.Query} {
		if file != nil {
			w.dependOn(file.Path)
		}
	}
	return w
}

// Store implements session.World.
func (w *world) Store() table.Store { return w.lab.store }

// Path implements session.World.
func (w *world) Path(relative string) string {
	if w.spec.QueryFromFlags {
		return relative
	}
	return within(w.spec.Scenario.Dir, relative)
}

func (w *world) dependOn(path string) {
	if path, _ = files.SplitPath(path); path != "" && !slices.Contains(w.paths, path) {
		w.paths = append(w.paths, path)
	}
}

// loadGiven reads the tables that the user gave, so that all can be browsed.
// One that cannot be read is an error only if the script needs it as it is.
func (w *world) loadGiven(ctx context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(w.given)) {
		w.dependOn(w.given[name].File)
		if w.given[name].File != "" && !w.options.Details {
			continue
		}
		if _, err := w.Table(ctx, name); err != nil && (w.given[name].File == "" || w.script == nil) {
			return err
		}
	}
	return ctx.Err()
}
