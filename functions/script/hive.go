package script

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

var aggregateKind = hiveKind[aggregator](lifecycle.Aggregate, []signature{
	{lifecycle.GetEvaluator, "self, info", never},
	{lifecycle.Configure, "self, conf", never},
	{lifecycle.Init, "self, mode, params", whenLoaded},
	{lifecycle.GetNewAggregationBuffer, "self", whenCalled},
	{lifecycle.Reset, "self, buf", whenCalled},
	{lifecycle.Iterate, "self, buf, args", whenCalled},
	{lifecycle.TerminatePartial, "self, buf", whenCalled},
	{lifecycle.Merge, "self, buf, partial", whenCalled},
	{lifecycle.Terminate, "self, buf", whenCalled},
	{lifecycle.Close, "self", never},
})

var generatorKind = hiveKind[generator](lifecycle.Generator, []signature{
	{lifecycle.Configure, "self, conf", never},
	{lifecycle.Initialize, "self, params", whenLoaded},
	{lifecycle.ProcessRow, "self, args", whenLoaded},
	{lifecycle.Close, "self", never},
})

var scalarKind = hiveKind[scalar](lifecycle.Scalar, []signature{
	{lifecycle.Configure, "self, conf", never},
	{lifecycle.Initialize, "self, params", whenLoaded},
	{lifecycle.Evaluate, "self, args", whenLoaded},
	{lifecycle.Close, "self", never},
})

func hiveKind[E ~struct{ *self }](is lifecycle.Kind, methods []signature) kind {
	return kind{is, methods, func(s *self) plain.Evaluator { return E{s} }}
}

func (s *self) Configure(conf map[string]string) error {
	if s.module.functions[lifecycle.Configure] == nil {
		return plain.ErrAbsent
	}
	return s.do(lifecycle.Configure, importConf(conf))
}

func importConf(conf map[string]string) *starlark.Dict {
	settings := starlark.NewDict(len(conf))
	for _, key := range slices.Sorted(maps.Keys(conf)) {
		put(settings, key, conf[key])
	}
	return settings
}

func (s *self) Close(plain.Forward) error { return s.do(lifecycle.Close) }

type aggregator struct{ *self }

func (a aggregator) Init(mode lifecycle.Mode, params []lifecycle.Param) (value.Type, error) {
	args := starlark.Tuple{starlark.String(mode.String()), importParams(params)}
	return a.askType(lifecycle.Init, `a type, such as "bigint"`, value.ParseType, args...)
}

func (a aggregator) NewBuffer() (plain.Buffer, error) {
	state, err := a.module.call(lifecycle.GetNewAggregationBuffer, a.self)
	if err != nil {
		return nil, err
	}
	switch state := state.(type) {
	case *starlark.Dict:
		return &buffer{state: state, named: state.Len() > 0}, nil
	case *starlark.List, *starlark.Set, starlark.Tuple:
		return &buffer{state: state}, nil
	}
	const want = "something that can change, such as a dict"
	return nil, plain.WrongType("getNewAggregationBuffer must return %s, not %s", want, state.Type())
}

func (a aggregator) Reset(b plain.Buffer) error { return a.do(lifecycle.Reset, stateOf(b)) }

func (a aggregator) Iterate(b plain.Buffer, args []value.Value) error {
	if args == nil {
		return a.do(lifecycle.Iterate, stateOf(b), starlark.None)
	}
	return a.do(lifecycle.Iterate, stateOf(b), importList(args))
}

func (a aggregator) TerminatePartial(b plain.Buffer) (value.Value, error) {
	return a.ask(lifecycle.TerminatePartial, stateOf(b))
}

func (a aggregator) Merge(b plain.Buffer, partial value.Value) error {
	return a.do(lifecycle.Merge, stateOf(b), importValue(partial))
}

func (a aggregator) Terminate(b plain.Buffer) (value.Value, error) {
	return a.ask(lifecycle.Terminate, stateOf(b))
}

type buffer struct {
	state starlark.Value
	named bool // a dict that was made with its keys has fields; one that starts empty is a map
}

func stateOf(b plain.Buffer) starlark.Value { return b.(*buffer).state }

func (b *buffer) Snapshot(look lifecycle.Look) value.Value {
	snapshot := newExporter(look).export(b.state)
	entries, isMap := snapshot.(value.Map)
	if !isMap || !b.named {
		return snapshot
	}
	names := make([]string, len(entries.Keys))
	for i, key := range entries.Keys {
		var isText bool
		if names[i], isText = key.(string); !isText {
			return snapshot
		}
	}
	return value.Struct{Names: names, Values: entries.Values}
}

type generator struct{ *self }

func (g generator) Initialize(params []lifecycle.Param) (value.Type, error) {
	parse := func(text string) (value.Type, error) {
		columns, err := value.ParseColumns(text)
		return value.StructOf(columns...), err
	}
	return g.askType(lifecycle.Initialize, `columns, such as "name string, n int"`, parse, importParams(params))
}

func (g generator) Process(args []value.Value, forward plain.Forward) error {
	g.forward = forward
	defer func() { g.forward = nil }()
	return g.do(lifecycle.ProcessRow, importList(args))
}

func (g generator) Close(forward plain.Forward) error {
	g.forward = forward
	defer func() { g.forward = nil }()
	return g.do(lifecycle.Close)
}

type scalar struct{ *self }

func (s scalar) Initialize(params []lifecycle.Param) (value.Type, error) {
	return s.askType(lifecycle.Initialize, `a type, such as "string"`, value.ParseType, importParams(params))
}

func (s scalar) Evaluate(args []value.Value) (value.Value, error) {
	return s.ask(lifecycle.Evaluate, importList(args))
}

// do calls a method whose result the engine ignores.
func (s *self) do(method lifecycle.Method, args ...starlark.Value) error {
	_, err := s.module.call(method, s, args...)
	return err
}

// ask calls a method that gives a value.
func (s *self) ask(method lifecycle.Method, args ...starlark.Value) (value.Value, error) {
	result, err := s.module.call(method, s, args...)
	if err != nil {
		return nil, err
	}
	return exportResult(result)
}

// askType calls a method that gives a type as text; want describes that text.
func (s *self) askType(
	method lifecycle.Method, want string, parse func(string) (value.Type, error), args ...starlark.Value,
) (value.Type, error) {
	result, err := s.module.call(method, s, args...)
	if err != nil {
		return value.Type{}, err
	}
	text, isText := result.(starlark.String)
	if !isText {
		return value.Type{}, plain.WrongType("%s must return %s, not %s", method, want, result.Type())
	}
	declared, err := parse(string(text))
	if err != nil {
		return value.Type{}, plain.WrongType("%s must return %s: %v", method, want, err)
	}
	return declared, nil
}
