package pane

import (
	"cmp"
	"math"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// stripSample is how many calls at each end of a task are searched for its methods.
const stripSample = 400

// lifecycleStrip lists the methods that the task calls on the step's function, with the step's own picked out.
func lifecycleStrip(at *cursor.Position, width int) text.Line {
	methods := methodsOfTask(at)
	var line text.Line
	start := 0
	for _, separator := range []string{" › ", "›"} {
		line = nil
		for i, method := range methods {
			if i > 0 {
				line = line.Add(theme.Faint, separator)
			}
			if method == at.Method {
				line = line.Add(theme.Accent|theme.Bold, "["+method.String()+"]")
				start = line.Width() + 1 - width
			} else {
				line = line.Add(theme.Muted, method.String())
			}
		}
		if line.Width() <= width {
			return line
		}
	}
	if start > 0 {
		line = text.Join(text.Styled(theme.Faint, "…"), line.Slice(min(start, line.Width()-width)+1, line.Width()))
	}
	return line.Cut(width)
}

// methodsOfTask returns them in the order of the lifecycle.
func methodsOfTask(at *cursor.Position) []lifecycle.Method {
	methods := []lifecycle.Method{at.Method}
	for i := 0; i < at.Task.Len(); i++ {
		if i == stripSample {
			i = max(i, at.Task.Len()-stripSample)
		}
		record := at.Task.Record(i)
		if at.Trace.Plan.Uses[record.Use].Site == at.Site && !slices.Contains(methods, record.Method) {
			methods = append(methods, record.Method)
		}
	}
	if scene.IsOwnBuffer(at.Site) { // even those that other tasks call
		methods = append(methods, at.Method.Team()...)
	}
	slices.SortFunc(methods, func(a, b lifecycle.Method) int { return cmp.Compare(turnOf(a), turnOf(b)) })
	return slices.Compact(methods)
}

// turnOf orders methods as they are called, which for two of them is not as they are declared.
func turnOf(method lifecycle.Method) int {
	switch {
	case method.Plays(lifecycle.GivesPartial) && !method.TakesArgs():
		return int(method)*2 + 3 // after the next, which takes partials
	case method.Plays(lifecycle.Ends):
		return math.MaxInt
	}
	return int(method) * 2
}
