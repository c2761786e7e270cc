package real

import (
	"strconv"

	"udaflab/functions/jvm/outline"
	"udaflab/functions/real/recording"
	"udaflab/sim/lazy"
	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
)

// An outlined function knows where its methods are, since a log does not say.
type outlined struct {
	files   map[string]bool
	methods map[string][]lifecycle.Location // by name
}

func outlinesOf(uses []*recording.Use, sources map[string]lifecycle.Info) map[*recording.Use]outlined {
	all := map[*recording.Use]outlined{}
	for _, use := range uses {
		o := outlined{map[string]bool{}, map[string][]lifecycle.Location{}}
		for _, file := range sources[use.Class].Sources {
			o.files[file.Name] = true
			for _, m := range outline.Of(file.Text).Methods {
				at := lifecycle.Location{File: file.Name, Line: m.Line, EndLine: m.EndLine}
				o.methods[m.Name] = append(o.methods[m.Name], at)
			}
		}
		all[use] = o
	}
	return all
}

var framePlace = lazy.Regexp(`\(([^():]+):(\d+)\)$`)

// locate points a call at its method, if only one has that name, and a failure at its innermost line in the sources.
func (o outlined) locate(method lifecycle.Method, detail *trace.Detail) {
	if found := o.methods[method.String()]; len(found) == 1 {
		detail.After.Method = found[0]
	}
	if detail.Failure == nil {
		return
	}
	for _, frame := range detail.Failure.Stack {
		if match := framePlace().FindStringSubmatch(frame); match != nil && o.files[match[1]] {
			line, _ := strconv.Atoi(match[2])
			detail.Failure.Location = lifecycle.Location{File: match[1], Line: line, EndLine: line}
			return
		}
	}
}
