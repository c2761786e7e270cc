package cli

import (
	"fmt"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// printCallJSON prints one call as an object, leaving out the fields that do not apply to it.
func printCallJSON(out stream, t *trace.Trace, step trace.Step, detail trace.Detail, look lifecycle.Look) {
	var object value.Struct
	add := func(applies bool, name string, v value.Value) {
		if applies {
			object.Names, object.Values = append(object.Names, name), append(object.Values, v)
		}
	}
	var args value.Value // stays null where Hive passes a null array
	if detail.Args != nil {
		args = value.Array(detail.Args)
	}
	add(true, "step", int64(step.Number))
	add(true, "task", step.Task.Name)
	add(true, "function", step.Site.Name)
	add(step.Mode.String() != "", "mode", step.Mode.String())
	add(true, "method", step.Method.String())
	add(step.Key != nil, "key", value.Array(step.Key))
	add(step.Buffer != 0, "buffer_id", step.Buffer.String())
	add(step.Method.TakesArgs(), "args", args)
	add(detail.Params != nil, "params", paramTypes(detail))
	add(detail.Returned(step.Method), "returns", detail.Returns)
	add(step.Buffer != 0, "buffer", detail.After.Buffer)
	add(len(detail.After.Fields.Names) > 0, "fields", detail.After.Fields)
	add(len(detail.After.Statics.Names) > 0, "statics", detail.After.Statics)
	add(detail.Output != "", "output", detail.Output)
	add(detail.Unrepeatable, "unrepeatable", true)
	if look == lifecycle.LookLines {
		add(true, "lines", linesAsValue(linesOf(step, detail)))
		add(isCut(linesOf(step, detail)), "more_lines", true)
	}
	if detail.Failure != nil {
		add(true, "error", detail.Failure.Error())
	}
	fmt.Fprintf(out, "%s\n", value.JSON(t.Plain(object)))
}

func paramTypes(detail trace.Detail) value.Array {
	types := make(value.Array, len(detail.Params))
	for i, param := range detail.Params {
		types[i] = param.Type
	}
	return types
}
