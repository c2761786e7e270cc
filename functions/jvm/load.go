package jvm

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"udaflab/functions/jvm/toolchain"
	"udaflab/sim/lifecycle"
)

// A request is what Load was given.
type request struct {
	where     string
	classpath []string
	encoding  string
	bundled   bool
}

func (h *Host) load(ctx context.Context, r request) (lifecycle.Function, error) {
	if err := checkClassName(r.where); err != nil {
		return nil, err
	}
	h.loading.Lock()
	defer h.loading.Unlock()
	version, err := stamp(r.classpath)
	if err != nil {
		return nil, err
	}
	key := r.where + "\n" + r.encoding + "\n" + toolchain.JoinPath(r.classpath)
	if old := h.functions[key]; old != nil {
		if old.version == version && old.sources.unchanged() {
			return old, nil
		}
		h.forget(old)
	}
	if err := checkJars(r.classpath); err != nil {
		return nil, err
	}
	tools, err := h.toolchain(r.classpath)
	if err != nil {
		return nil, err
	}
	f := &Function{host: h, tools: tools, class: r.where, classpath: r.classpath, version: version}
	f.sources.encoding = r.encoding
	if main := sourceFor(r); main != "" {
		err = f.compile(ctx, main)
	} else {
		f.sources.addBeside(r.where, r.classpath)
	}
	if err != nil {
		return nil, err
	}
	if err := f.describe(ctx, r.bundled); err != nil {
		return nil, withSuggestion(err, f.class, r.classpath)
	}
	h.functions[key] = f
	return f, nil
}

func (h *Host) toolchain(classpath []string) (tools *toolchain.Toolchain, err error) {
	key := toolchain.JoinPath(classpath)
	if h.toolchains[key] == nil {
		h.toolchains[key], err = toolchain.Find(classpath)
	}
	return h.toolchains[key], err
}

// sourceFor returns the file to compile: the one named, or a class's in a source folder. It is "" for a compiled class.
func sourceFor(r request) string {
	if strings.HasSuffix(r.where, ".java") && filepath.IsAbs(r.where) {
		return r.where
	}
	for _, entry := range r.classpath {
		if path := filepath.Join(entry, sourcePath(r.where)); isFile(path) {
			return path
		}
		if isFile(filepath.Join(entry, classPath(r.where))) {
			break
		}
	}
	return ""
}

// describe has a JVM load the class, and learns what kind of function it is.
func (f *Function) describe(ctx context.Context, bundled bool) error {
	c, err := f.host.acquire(ctx, f.tools)
	if err != nil {
		return err
	}
	defer c.release()
	defined, err := c.define(ctx, f)
	if err != nil {
		return err
	}
	f.info = lifecycle.Info{Kind: defined.kind, Language: lifecycle.Java, Sources: f.sources.shown(bundled)}
	// Hive's convention for @Description is "_FUNC_(x) - what it does".
	usage, doc, found := strings.Cut(strings.ReplaceAll(defined.description, "_FUNC_", simpleName(f.class)), " - ")
	if !found {
		usage, doc = "", usage
	}
	f.info.Usage, f.info.Doc = strings.TrimSpace(usage), strings.Join(strings.Fields(doc), " ")
	return nil
}

func simpleName(class string) string { return class[strings.LastIndexAny(class, ".$")+1:] }

// sourcePath returns where a class's source is under its root.
func sourcePath(class string) string {
	outermost, _, _ := strings.Cut(class, "$")
	return pathOf(outermost) + ".java"
}

// classPath returns where a class is under its class folder.
func classPath(class string) string { return pathOf(class) + ".class" }

func pathOf(dotted string) string { return filepath.FromSlash(strings.ReplaceAll(dotted, ".", "/")) }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
