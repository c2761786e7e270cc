package lab

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/datasets/files"
	"udaflab/functions/builtin"
	"udaflab/functions/samples"
	"udaflab/functions/script"
	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

// Function implements session.World.
func (w *world) Function(ctx context.Context, name string) (lifecycle.Function, error) {
	name = strings.ToLower(name)
	if given, found := w.bound[name]; found {
		if slices.Contains(w.spec.Copied, name) {
			w.borrowFiles(bundledFunctions()[name])
		}
		return w.load(ctx, given, nil)
	}
	if function, found := builtin.Lookup(name); found || expr.Has(name) {
		return function, nil
	}
	bundled, found := bundledFunctions()[name]
	if !found {
		return nil, nil
	}
	w.borrowFiles(bundled)
	return w.load(ctx, binding{where: bundled.Where, bundled: true}, nil)
}

// borrowFiles lets a sample read the files of its own scenario.
func (w *world) borrowFiles(sample bundledFunction) {
	for path, text := range sample.scenario.Files {
		if _, hidden := w.files[path]; !hidden {
			w.files[path] = text
		}
	}
}

// FunctionNames implements session.World.
func (w *world) FunctionNames() []string {
	return slices.Concat(slices.Sorted(maps.Keys(w.bound)), builtin.Names(), slices.Sorted(maps.Keys(bundledFunctions())))
}

// Load implements session.World.
func (w *world) Load(ctx context.Context, where string, jars []string) (lifecycle.Function, error) {
	if isSourceFile(where) {
		where = w.Path(where)
	}
	return w.load(ctx, binding{where: where}, jars)
}

// load returns one function for each place, so that two names for it share its statics.
func (w *world) load(ctx context.Context, b binding, jars []string) (function lifecycle.Function, err error) {
	place := binding{where: b.where, bundled: b.bundled}
	if function = w.functions[place]; function != nil {
		return function, nil
	}
	if filepath.Ext(b.where) == ".star" {
		function, err = w.loadScript(b)
	} else {
		function, err = w.loadJava(ctx, b, jars)
	}
	if err != nil {
		return nil, source.Locate(b.span, err)
	}
	w.functions[place] = function
	return function, nil
}

func (w *world) loadScript(b binding) (lifecycle.Function, error) {
	if b.bundled {
		return loadSample(b.where)
	}
	w.dependOn(b.where)
	file, err := files.ReadSource(b.where)
	if err != nil {
		return nil, err
	}
	return script.Load(file)
}

func loadSample(name string) (lifecycle.Function, error) {
	text, err := fs.ReadFile(samples.FS, name)
	if err != nil {
		return nil, fmt.Errorf("no bundled function is in %s", name)
	}
	return script.Load(&source.File{Name: name, Text: string(text)})
}
