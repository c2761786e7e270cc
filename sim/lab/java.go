package lab

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"udaflab/functions/jvm"
	"udaflab/functions/jvm/examples"
	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

// loadJava loads a .java file or a class, with the script's jars before the scenario's class path.
func (w *world) loadJava(ctx context.Context, b binding, jars []string) (function lifecycle.Function, err error) {
	w.options.report("loading "+filepath.Base(b.where), 0, 0)
	isSource := isSourceFile(b.where)
	if b.bundled && isSource {
		return w.lab.java.LoadFS(ctx, examples.FS, b.where)
	}
	if isSource {
		w.dependOn(b.where)
		b.where = absolute(b.where)
	}
	w.jars = w.presentJars(jars)
	classpath := w.absoluteClasspath(jars)
	function, err = w.lab.java.Load(ctx, b.where, classpath, w.spec.Encoding)
	for _, path := range jvm.Dependencies(function, err, classpath) {
		w.dependOn(path)
	}
	return function, err
}

func (w *world) absoluteClasspath(jars []string) []string {
	classpath := slices.Concat(w.presentJars(jars), w.classpath)
	for i, entry := range classpath {
		classpath[i] = absolute(entry)
	}
	return classpath
}

// presentJars passes over a script's jars that are not on this machine, since --classpath may supply their classes.
func (w *world) presentJars(jars []string) []string {
	var present []string
	for _, jar := range jars {
		notice := "ADD JAR names " + jar + ", which does not exist"
		if _, err := os.Stat(w.Path(jar)); err == nil {
			present = append(present, w.Path(jar))
		} else if w.dependOn(w.Path(jar)); !slices.Contains(w.notices, notice) {
			w.notices = append(w.notices, notice)
		}
	}
	return present
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// whySkipped excuses a bundled scenario that needs Java where there is none.
// A user's own case fails instead, so that a build machine without Java cannot pass it.
func whySkipped(run *Run) string {
	var missing *source.Error
	if errors.Is(run.Err, jvm.ErrNoJava) && errors.As(run.Err, &missing) && run.Spec.Scenario.Bundled {
		return missing.Message
	}
	return ""
}
