package script

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A self is the evaluator as a script sees it. It takes any attribute, and offers
// forward and every function of the file whose first parameter is self.
type self struct {
	module *module
	names  []string
	values []starlark.Value
	// rebuilt is set if what the resolver gave this evaluator was lost on the way to its task.
	rebuilt bool
	forward plain.Forward     // nil unless the call in progress may forward
	pig     *plain.PigContext // nil unless Pig calls it
}

var _ starlark.HasSetField = (*self)(nil)

func (s *self) String() string        { return "<evaluator>" }
func (s *self) Type() string          { return "evaluator" }
func (s *self) Freeze()               {}
func (s *self) Truth() starlark.Bool  { return true }
func (s *self) Hash() (uint32, error) { return 0, errors.New("unhashable type: evaluator") }
func (s *self) AttrNames() []string   { return slices.Clone(s.names) }

func (s *self) Attr(name string) (starlark.Value, error) {
	if i := slices.Index(s.names, name); i >= 0 {
		return s.values[i], nil
	}
	if name == "forward" {
		return method(name, 1, 1, s.forwardRow), nil
	}
	if function := s.module.globals[name]; takesSelf(function) {
		return builtin(name, func(c invocation) (starlark.Value, error) {
			return starlark.Call(c.thread, function, append(starlark.Tuple{s}, c.args...), c.kwargs)
		}), nil
	}
	if inherited := s.pigMethod(name); inherited != nil {
		return inherited, nil
	}
	message := "self has no attribute " + name
	if s.rebuilt {
		message += "; what getEvaluator sets is lost on the way to a task, unless the file sets serializable = True"
	} else if hint := source.Suggest(name, s.names); hint != "" {
		message += "; " + hint
	} else if s.pig != nil {
		message += "; each instance starts blank, so set it in def __init__(self)"
	}
	return nil, errors.New(message)
}

func (s *self) SetField(name string, v starlark.Value) error {
	if i := slices.Index(s.names, name); i >= 0 {
		s.values[i] = v
	} else {
		s.names, s.values = append(s.names, name), append(s.values, v)
	}
	return nil
}

func (s *self) Fields(look lifecycle.Look) value.Struct {
	return newExporter(look).fields(s.names, func(i int) starlark.Value { return s.values[i] })
}

func (s *self) forwardRow(args starlark.Tuple) (starlark.Value, error) {
	if s.forward == nil {
		return nil, errors.New("only a UDTF can forward, and only in process or close")
	}
	exported, err := exportResult(args[0])
	if err != nil {
		return nil, err
	}
	row, isList := exported.(value.Array)
	if !isList {
		return nil, plain.WrongType("forward takes a list with one value for each column, not %s", args[0].Type())
	}
	if t := &s.module.tracer; t.on {
		t.forwards = append(t.forwards, value.Row(slices.Clone(row)))
	}
	return starlark.None, s.forward(row)
}
