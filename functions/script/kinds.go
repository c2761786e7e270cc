package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

// A kind is one sort of function that a file can be.
type kind struct {
	kind    lifecycle.Kind
	methods []signature
	// evaluator gives self the Go methods that package plain calls.
	evaluator func(*self) plain.Evaluator
}

// A signature is how a script declares a method.
type signature struct {
	method lifecycle.Method
	params string // all of them, as they are written
	need   need
}

// A need says when a missing method is an error.
type need uint8

const (
	whenCalled need = iota // so that a function that is half written can be stepped through
	whenLoaded
	never
)

// kinds lists what a file can be. It is the one of which it defines the most methods.
var kinds = []*kind{&aggregateKind, &generatorKind, &scalarKind, &evalFuncKind, &loadFuncKind, &storeFuncKind}

func (s signature) String() string { return fmt.Sprintf("def %s(%s)", s.method, s.params) }

func (k *kind) signature(method lifecycle.Method) signature {
	return k.methods[slices.IndexFunc(k.methods, func(s signature) bool { return s.method == method })]
}

// findMethods decides what kind of function the globals make, and checks their declarations.
func (p *program) findMethods(globals starlark.StringDict) error {
	likeliest := likeliestKinds(globals)
	if err := p.checkSpelling(likeliest, globals); err != nil {
		return err
	}
	if len(likeliest) > 1 {
		return source.Errorf(p.file.At(1, 1), "the methods do not say what kind of function this is").
			WithHint("a UDAF defines init and iterate, a UDTF initialize and process, " +
				"a UDF initialize and evaluate, and a Pig function exec, getNext or putNext")
	}
	p.kind, p.methods = likeliest[0], map[lifecycle.Method]lifecycle.Location{}
	for _, s := range p.kind.methods {
		function, defined := globals[s.method.String()].(*starlark.Function)
		switch {
		case !defined && s.need == whenLoaded:
			return p.lacks(s.method, 1, "this %s does not define %s", p.kind.kind, s.method)
		case !defined:
			continue
		case s != constructor && !accepts(function, strings.Count(s.params, ",")+1):
			span := spanAt(p.file, function.Position())
			return source.Errorf(span, "%s has the wrong number of parameters", s.method).
				WithHint("write " + s.String())
		}
		first := int(function.Position().Line)
		p.methods[s.method] = lifecycle.Location{File: p.file.Name, Line: first, EndLine: p.outline.lastLines[first]}
	}
	return p.checkWays()
}

// lacks returns an error at a line, with the advice to add a method.
func (p *program) lacks(method lifecycle.Method, line int, format string, args ...any) error {
	return source.Errorf(p.file.At(line, 1), format, args...).WithHint("add " + p.kind.signature(method).String())
}

// likeliestKinds returns the kinds of which globals has the most methods.
func likeliestKinds(globals starlark.StringDict) []*kind {
	var likeliest []*kind
	most := 0
	for _, k := range kinds {
		count := len(k.methods) - len(k.missing(globals))
		if count > most {
			likeliest, most = nil, count
		}
		if count == most {
			likeliest = append(likeliest, k)
		}
	}
	return likeliest
}

// missing returns the names of the methods that globals does not define.
func (k *kind) missing(globals starlark.StringDict) []string {
	var names []string
	for _, s := range k.methods {
		if _, defined := globals[s.method.String()].(*starlark.Function); !defined {
			names = append(names, s.method.String())
		}
	}
	return names
}

// checkSpelling rejects a function that takes self, that nothing calls, and whose name is near a missing method's.
func (p *program) checkSpelling(likeliest []*kind, globals starlark.StringDict) error {
	var missing []string
	for _, k := range likeliest {
		missing = append(missing, k.missing(globals)...)
	}
	for _, def := range p.outline.defs {
		name := def.Name.Name
		isMethod := slices.ContainsFunc(likeliest, func(k *kind) bool {
			return slices.ContainsFunc(k.methods, func(s signature) bool { return s.method.String() == name })
		})
		if isMethod || p.outline.mentions[name] > 1 || !takesSelf(globals[name]) {
			continue
		}
		if hint := source.Suggest(name, missing); hint != "" {
			span := spanAt(p.file, def.Name.NamePos)
			span.End = span.Start + len(name)
			return source.Errorf(span, "no engine calls a method named %s", name).WithHint(hint)
		}
	}
	return nil
}

func takesSelf(v starlark.Value) bool {
	function, ok := v.(*starlark.Function)
	if !ok || function.NumParams() == 0 {
		return false
	}
	first, _ := function.Param(0)
	return first == "self"
}

// accepts reports whether function can be called with n arguments.
func accepts(function *starlark.Function, n int) bool {
	positional := function.NumParams() - function.NumKwonlyParams()
	if function.HasKwargs() {
		positional--
	}
	if function.HasVarargs() {
		positional--
	}
	if n < positional {
		return function.ParamDefault(n) != nil
	}
	return n == positional || function.HasVarargs()
}

func spanAt(file *source.File, at syntax.Position) source.Span {
	return file.At(int(at.Line), int(at.Col))
}
