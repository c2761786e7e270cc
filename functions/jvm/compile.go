package jvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"udaflab/functions/jvm/toolchain"
	"udaflab/sim/source"
)

// A diagnostic is one of the compiler's errors. Its offsets count UTF-16 units.
type diagnostic struct {
	path          string
	start, end    int
	code, message string
}

// A compileError knows which sources were read, since a change to any may fix it.
type compileError struct {
	error
	paths []string
}

func (e *compileError) Unwrap() error { return e.error }

// compile fills in f from the source at path, and those that it uses.
func (f *Function) compile(ctx context.Context, path string) error {
	main, err := f.sources.add(path)
	if err != nil {
		return err
	}
	if f.class == path {
		f.class = strings.TrimPrefix(main.Package+"."+strings.TrimSuffix(filepath.Base(path), ".java"), ".")
	}
	f.root = main.root()
	if !f.recall() {
		if err := f.runCompiler(ctx, main); err != nil {
			return &compileError{err, f.sources.paths()}
		}
		f.remember()
	}
	if resources := filepath.Join(f.root, "..", "resources"); filepath.Base(f.root) == "java" && isFolder(resources) {
		f.classpath = append(slices.Clip(f.classpath), resources)
	}
	if f.classes[f.class] == nil {
		return source.Errorf(main.At(1, 1), "there is no class %s in this file", f.class).
			WithHint("name the file for its class")
	}
	return nil
}

func (f *Function) runCompiler(ctx context.Context, main *javaFile) error {
	hive := f.tools.Hive
	usual := slices.Concat(hive.Named("hive- hadoop-client-api"), f.classpath, hive.Core())
	problems, err := f.askCompiler(ctx, main, usual)
	if err == nil && slices.ContainsFunc(problems, diagnostic.isMissingClass) {
		problems, err = f.askCompiler(ctx, main, slices.Concat(hive.Named("hive- hadoop-"), f.classpath, hive.Jars))
	}
	if err != nil {
		return err
	}
	for _, file := range f.sources.files {
		if file.Garbled >= 0 {
			span := source.Span{File: &file.File, Start: file.Garbled, End: file.Garbled + 1}
			return source.Errorf(span, "this text is not %s", cmp.Or(f.sources.encoding, "UTF-8")).
				WithHint("name the file's encoding, such as gbk or windows-1252, with --encoding")
		}
	}
	if len(problems) > 0 {
		return f.explain(problems)
	}
	return nil
}

func (f *Function) askCompiler(ctx context.Context, main *javaFile, classpath []string) ([]diagnostic, error) {
	c, err := f.host.acquire(ctx, f.tools)
	if err != nil {
		return nil, err
	}
	defer c.release()
	var w writer
	w.text(main.Path)
	w.text(main.Package)
	w.texts(append([]string{f.root}, slices.DeleteFunc(slices.Clone(f.classpath), isFile)...))
	w.texts(classpath)
	w.text(f.version)
	w.int(len(f.sources.files))
	for _, file := range f.sources.files {
		w.text(file.Path)
		w.text(string([]rune(file.Text))) // a character for each bad byte, as byteOffset counts
	}
	r, err := c.ask(ctx, compileRequest, w.data)
	if err != nil {
		return nil, err
	}
	var problems []diagnostic
	for r.int() != 0 {
		problems = append(problems, diagnostic{r.text(), r.int(), r.int(), r.text(), r.text()})
	}
	sent := len(f.sources.files)
	for _, path := range r.texts() {
		if _, err := f.sources.add(path); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(f.sources.files[sent:], (*javaFile).needsDecoding) {
		return f.askCompiler(ctx, main, classpath)
	}
	f.classes = map[string][]byte{}
	for range r.int() {
		name := r.text()
		f.classes[name] = r.bytes()
	}
	return problems, nil
}

// needsDecoding reports whether the compiler, which takes the files that it finds for UTF-8, read another text.
func (f *javaFile) needsDecoding() bool {
	data, _ := os.ReadFile(f.Path)
	return string(data) != string([]rune(f.Text))
}

func (d diagnostic) isMissingClass() bool {
	return d.code == "compiler.err.doesnt.exist" || d.code == "compiler.err.cant.access" ||
		strings.HasPrefix(d.code, "compiler.err.cant.resolve") && strings.Contains(d.message, "location: package")
}

// explain reports the first problem, or the first missing dependency, which explains the others.
func (f *Function) explain(problems []diagnostic) error {
	first := problems[max(slices.IndexFunc(problems, diagnostic.isMissingClass), 0)]
	var lines []string
	for line := range strings.Lines(first.message) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	// javac says "cannot find symbol", and then which and where on lines of their own.
	message := strings.NewReplacer("symbol; symbol: ", "", "; location: ", " in ").Replace(strings.Join(lines, "; "))
	err := &source.Error{Message: message}
	if file, readErr := f.sources.add(first.path); readErr == nil {
		start := byteOffset(file.Text, first.start)
		end := byteOffset(file.Text, first.end)
		if end <= start { // javac knows ends only in the main file
			end = start + len(regexp.MustCompile(`^[\w$.]*`).FindString(file.Text[start:]))
		}
		err.Span = source.Span{File: &file.File, Start: start, End: end}
	}
	switch {
	case slices.ContainsFunc(f.sources.files, func(file *javaFile) bool { return file.Names["lombok"] }):
		err.Hint = "udaflab does not run Lombok, so build the project " +
			"and give the class's name with --classpath target/classes"
	case first.isMissingClass():
		err.Hint = f.dependencyHint()
	case len(problems) > 1:
		err.Hint = fmt.Sprintf("this is the first of %d errors", len(problems))
	}
	return err
}

func (f *Function) dependencyHint() string {
	if isFile(filepath.Join(f.root, "..", "..", "..", "pom.xml")) {
		return "run `mvn dependency:copy-dependencies`, and add --classpath 'target/dependency/*'"
	}
	return "add its jar with --classpath, as in --classpath " + toolchain.JoinPath([]string{"a.jar", "b.jar"})
}

func byteOffset(text string, units int) int {
	for offset, r := range text {
		if units <= 0 {
			return offset
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
