package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
)

// pigMethod returns what self inherits from Pig under a name, or nil.
func (s *self) pigMethod(name string) starlark.Value {
	switch {
	case s.pig == nil:
	case name == "getInputSchema":
		return method(name, 0, 0, func(starlark.Tuple) (starlark.Value, error) {
			return importSchema(s.pig.Site.Pig.Input), nil
		})
	case name == "warn":
		return method(name, 1, 2, func(args starlark.Tuple) (starlark.Value, error) {
			args = append(args, starlark.String(pigvalue.FunctionWarning))
			s.pig.Warn(lifecycle.Warning{Message: textOf(args[0]), Kind: textOf(args[1])})
			return starlark.None, nil
		})
	}
	return nil
}

func textOf(v starlark.Value) string {
	if text, isText := starlark.AsString(v); isText {
		return text
	}
	return v.String()
}

// A channel is a RecordReader or a RecordWriter.
type channel struct{ *starlarkstruct.Module }

// newReader reads lines. Each line's key is its offset in the split, as if all ended in one byte.
func newReader(pig *plain.PigContext) *channel {
	var key, line starlark.Value = starlark.None, starlark.None
	offset := 0
	return &channel{&starlarkstruct.Module{Name: "reader", Members: starlark.StringDict{
		"nextKeyValue": method("nextKeyValue", 0, 0, func(starlark.Tuple) (starlark.Value, error) {
			text, more := pig.Reader.Next()
			key, line = starlark.None, starlark.None
			if more {
				key, line, offset = starlark.MakeInt(offset), starlark.String(text), offset+len(text)+1
			}
			return starlark.Bool(more), nil
		}),
		"getCurrentKey":   getter("getCurrentKey", &key),
		"getCurrentValue": getter("getCurrentValue", &line),
	}}}
}

func getter(name string, v *starlark.Value) starlark.Value {
	return method(name, 0, 0, func(starlark.Tuple) (starlark.Value, error) { return *v, nil })
}

func newWriter(pig *plain.PigContext) *channel {
	return &channel{&starlarkstruct.Module{Name: "writer", Members: starlark.StringDict{
		"write": method("write", 2, 2, func(args starlark.Tuple) (starlark.Value, error) {
			pair, err := exportPigValue(args, true)
			if err != nil {
				return nil, err
			}
			return starlark.None, pig.Write(pigvalue.Field(pair, 0), pigvalue.Field(pair, 1))
		}),
	}}}
}
