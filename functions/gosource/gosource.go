// Package gosource finds the methods of built-in functions in their own Go
// source, which the workbench shows while they run.
package gosource

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"sync"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

// A Package is the embedded files of one Go package. It parses each when first asked.
type Package struct {
	Files   embed.FS
	indexes sync.Map // a file's name to its methodIndex
}

// Sources returns the named files.
func (p *Package) Sources(names ...string) []*source.File {
	files := make([]*source.File, len(names))
	for i, name := range names {
		text, _ := p.Files.ReadFile(name) // each package's tests read every one
		files[i] = &source.File{Name: name, Text: string(text)}
	}
	return files
}

// Locate finds, in the named files, the lines that run when a method is called on owner.
func (p *Package) Locate(owner any, method string, files ...string) (lifecycle.Location, bool) {
	for types := []reflect.Type{reflect.TypeOf(owner)}; len(types) > 0 && types[0] != nil; types = types[1:] {
		t := types[0]
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		receiver, _, _ := strings.Cut(t.Name(), "[")
		for _, file := range files {
			if location, found := p.methodsIn(file)[methodName{receiver, method}]; found {
				return location, true
			}
		}
		for i := 0; t.Kind() == reflect.Struct && i < t.NumField() && t.Field(i).Anonymous; i++ {
			types = append(types, t.Field(i).Type)
		}
	}
	return lifecycle.Location{}, false
}

type methodName struct{ receiver, method string }

type methodIndex map[methodName]lifecycle.Location

func (p *Package) methodsIn(file string) methodIndex {
	index, known := p.indexes.Load(file)
	if !known {
		index, _ = p.indexes.LoadOrStore(file, indexMethods(p.Sources(file)[0]))
	}
	return index.(methodIndex)
}

// indexMethods spans each method from its comment to its closing brace.
func indexMethods(file *source.File) methodIndex {
	positions := token.NewFileSet()
	const mode = parser.ParseComments | parser.SkipObjectResolution
	parsed, _ := parser.ParseFile(positions, file.Name, file.Text, mode) // it compiled
	index := methodIndex{}
	for _, declaration := range parsed.Decls {
		method, ok := declaration.(*ast.FuncDecl)
		if !ok || method.Recv == nil {
			continue
		}
		start := method.Pos()
		if method.Doc != nil {
			start = method.Doc.Pos()
		}
		index[methodName{typeName(method.Recv.List[0].Type), method.Name.Name}] = lifecycle.Location{
			File: file.Name, Line: positions.Position(start).Line, EndLine: positions.Position(method.End()).Line,
		}
	}
	return index
}

// typeName returns the T of a receiver such as T, *T or T[B].
func typeName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
