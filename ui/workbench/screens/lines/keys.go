package lines

import (
	"context"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
	"udaflab/ui/workbench/screens/viewer"
)

// Keys implements screen.Screen.
func (w *Walk) Keys() []screen.Binding {
	last := len(w.call.stops) - 1
	atStart := func() string {
		return screen.When(w.index == 0, "This is the call's first line; [ goes to the call before.")
	}
	atEnd := func() string {
		return screen.When(w.index == last, "There are no more lines; ] goes to the next call.")
	}
	return slices.Concat(screen.Grouped("Move",
		screen.Binding{Keys: screen.Keys("left", "h"), Help: "a line back", Hint: "line", Unable: atStart, Do: func() { w.seek(w.index - 1) }},
		screen.Binding{Keys: screen.Keys("right", "l", " "), Help: "run the line", Hint: "line", Unable: atEnd, Do: func() { w.seek(w.index + 1) }},
		screen.Binding{Keys: screen.Keys("up", "k"), Help: "back, over inner calls", Hint: "over", Unable: atStart, Do: func() { w.over(-1) }},
		screen.Binding{Keys: screen.Keys("down", "j"), Help: "on, over inner calls", Hint: "over", Unable: atEnd, Do: func() { w.over(1) }},
		screen.Binding{Keys: screen.Keys("g", "home"), Help: "to the first line", Do: func() { w.seek(0) }},
		screen.Binding{Keys: screen.Keys("G", "end"), Help: "to the end of the call", Do: func() { w.seek(last) }},
		screen.Binding{Keys: screen.Keys("["), Help: "into the call before", Hint: "call", Do: func() { w.nextCall(-1) }},
		screen.Binding{Keys: screen.Keys("]"), Help: "into the next call", Hint: "call", Do: func() { w.nextCall(1) }},
	), screen.Grouped("Look",
		screen.Binding{Keys: screen.Keys("pgup"), Help: "scroll the variables up", Do: func() { w.variables.Scroll(text.BoxHeight - w.variables.height) }},
		screen.Binding{Keys: screen.Keys("pgdown"), Help: "scroll the variables down", Do: func() { w.variables.Scroll(w.variables.height - text.BoxHeight) }},
		screen.Binding{Keys: screen.Keys("enter"), Help: "open the variables", Hint: "values", Do: w.view},
		screen.Binding{Keys: screen.Keys("e"), Help: "edit this line", Hint: "edit", Do: func() { w.host.Edit(w.call.file.At(w.line(), 1)) }},
		screen.Binding{Keys: screen.Keys("esc"), Help: "put an error aside", Do: w.cursor.Dismiss,
			Unable: func() string { return screen.When(w.cursor.Problem() == nil, "There is no error to put aside.") }},
		screen.Binding{Keys: screen.Keys("i", "esc"), Help: "step out", Hint: "out", Do: func() { w.app.Remove(w) }},
	))
}

// over moves to the nearest stop, one way or the other, that is not in a function which this one calls.
func (w *Walk) over(by int) {
	stops, i := w.call.stops, w.index+by
	for i > 0 && i < len(stops)-1 && stops[i].Depth > w.stop().Depth {
		i += by
	}
	w.seek(i)
}

// nextCall moves the cursor to the nearest call, one way or the other, that runs a script's lines.
func (w *Walk) nextCall(by int) {
	t := w.cursor.At().Trace
	from, _ := callOf(w.cursor.At())
	for step := from + by; step >= 1 && step <= t.Len(); step += by {
		next := t.Step(step)
		if info := next.Site.Function.Info(); info.Language == lifecycle.Starlark && info.Defines(next.Method) {
			w.cursor.Seek(step)
			w.load(step, func([]lifecycle.Line) int { return 0 })
			return
		}
	}
	w.app.Warn("There is no call of a script that way.")
}

func (w *Walk) view() {
	var items []viewer.Item
	for _, v := range variablesOf(w.stop()) {
		items = append(items, viewer.Item{Name: v.name, Value: v.value})
	}
	if output := w.stop().Output; output != "" {
		items = append(items, viewer.Item{Name: "printed", Value: output})
	}
	title := "Variables of " + w.stop().Function + " at line " + words.Number(w.line())
	viewer.Open(w.app, w.call.at.Print, viewer.Subject{Title: title, Load: func(context.Context) ([]viewer.Item, error) { return items, nil }})
}

// Point implements screen.Pointer. A click on a line goes to the next time that it runs, or else to the first.
func (w *Walk) Point(mouse screen.Mouse) {
	under := &w.code
	if mouse.X >= w.variables.x && mouse.Y >= w.variables.y {
		under = &w.variables
	}
	if mouse.Wheel != 0 {
		under.Scroll(mouse.Wheel * widget.WheelLines)
		return
	}
	row, found := w.code.RowAt(mouse.Y - w.code.y - 1)
	if !found || under != &w.code {
		return
	}
	line, stops := w.listing().lineAt(row), w.call.stops
	for ahead := range stops {
		if i := (w.index + 1 + ahead) % len(stops); !stops[i].End && stops[i].Location.Line == line {
			w.seek(i)
			return
		}
	}
	w.app.Warn("Line " + words.Number(line) + " does not run in this call.")
}
