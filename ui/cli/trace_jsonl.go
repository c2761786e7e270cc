package cli

import (
	"fmt"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// printCallJSON prints one call as an object, leaving out the fields that do not apply to it.
func printCallJSON(out stream, t *trace.Trace, step trace.Step, detail trace.Detail, look lifecycle.Look) {
	object := t.Fields(step, detail)
	at := len(object.Names)
	if detail.Failure != nil { // the error stays last
		at--
	}
	add := func(name string, v value.Value) {
		object.Names, object.Values = slices.Insert(object.Names, at, name), slices.Insert(object.Values, at, v)
		at++
	}
	if look == lifecycle.LookLines {
		add("lines", t.Plain(linesAsValue(linesOf(step, detail))))
		if isCut(linesOf(step, detail)) {
			add("more_lines", true)
		}
	}
	fmt.Fprintf(out, "%s\n", value.JSON(object))
}
