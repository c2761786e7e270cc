package trace

import "udaflab/sim/value"

// WholeSteps is the longest run whose buffers are printed and kept whole without being asked.
// A buffer that grows with each call makes that quadratic.
const WholeSteps = 5000

// Fields returns a call as machine formats hold it, leaving out the fields that do not apply to it.
func (t *Trace) Fields(step Step, detail Detail) value.Struct {
	const usual = 10
	object := value.Struct{Names: make([]string, 0, usual), Values: make([]value.Value, 0, usual)}
	add := func(applies bool, name string, v value.Value) {
		if applies {
			object.Names, object.Values = append(object.Names, name), append(object.Values, t.Plain(v))
		}
	}
	var args value.Value // stays null where Hive passes a null array
	if detail.Args != nil {
		args = value.Array(detail.Args)
	}
	params := make(value.Array, len(detail.Params))
	for i, param := range detail.Params {
		params[i] = param.Type
	}
	add(true, "step", int64(step.Number))
	add(true, "task", step.Task.Name)
	add(true, "function", step.Site.Name)
	add(step.Mode.String() != "", "mode", step.Mode.String())
	add(true, "method", step.Method.String())
	add(step.Key != nil, "key", value.Array(step.Key))
	add(step.Buffer != 0, "buffer_id", step.Buffer.String())
	add(step.Method.TakesArgs(), "args", args)
	add(detail.Params != nil, "params", params)
	add(detail.Returned(step.Method), "returns", detail.Returns)
	add(step.Buffer != 0, "buffer", detail.After.Buffer)
	add(len(detail.After.Fields.Names) > 0, "fields", detail.After.Fields)
	add(len(detail.After.Statics.Names) > 0, "statics", detail.After.Statics)
	add(detail.Output != "", "output", detail.Output)
	add(detail.Unrepeatable, "unrepeatable", true)
	if detail.Failure != nil {
		add(true, "error", detail.Failure.Error())
	}
	return object
}
