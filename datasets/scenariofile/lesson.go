package scenariofile

import (
	"cmp"
	"slices"
	"strings"

	"udaflab/sim/cell"
	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

func lessonKeys() []key[scenario.Lesson] {
	return []key[scenario.Lesson]{
		{"notes", func(d *decoder, c Cell, l *scenario.Lesson) { l.Notes = d.notes(c) }},
		{"exercise", func(d *decoder, c Cell, l *scenario.Lesson) { l.Exercise = d.exercise(c) }},
	}
}

func noteKeys() []key[scenario.Note] {
	return []key[scenario.Note]{
		{"case", func(d *decoder, c Cell, n *scenario.Note) { n.Case = strings.TrimSpace(d.text(c)) }},
		{"at", func(d *decoder, c Cell, n *scenario.Note) { n.At = d.anchor(c) }},
		{"pane", func(d *decoder, c Cell, n *scenario.Note) { n.Pane = oneOf(d, c, "pane", scenario.Panes) }},
		{"beside", func(d *decoder, c Cell, n *scenario.Note) { n.Beside = strings.TrimSpace(d.text(c)) }},
		{"predict", func(d *decoder, c Cell, n *scenario.Note) {
			n.Predict = oneOf(d, c, "prediction", scenario.Predictions)
		}},
		{"ask", func(d *decoder, c Cell, n *scenario.Note) { n.Ask = strings.TrimSpace(d.text(c)) }},
		{"say", func(d *decoder, c Cell, n *scenario.Note) { n.Say = strings.TrimSpace(d.text(c)) }},
	}
}

func anchorKeys() []key[scenario.Anchor] {
	return []key[scenario.Anchor]{
		{"method", func(d *decoder, c Cell, a *scenario.Anchor) { a.Method = d.method(c) }},
		{"function", func(d *decoder, c Cell, a *scenario.Anchor) { a.Function = d.text(c) }},
		{"task", func(d *decoder, c Cell, a *scenario.Anchor) { a.Task = d.text(c) }},
		{"key", func(d *decoder, c Cell, a *scenario.Anchor) {
			a.Key = d.text(c)
			if a.Key == "" {
				a.Key = `""` // as a trace shows the empty string
			}
		}},
		{"nth", func(d *decoder, c Cell, a *scenario.Anchor) {
			a.Nth = scenario.Last
			if c.Text != "last" {
				a.Nth = d.number(c, 1, 1<<31-1)
			}
		}},
	}
}

func exerciseKeys() []key[scenario.Exercise] {
	return []key[scenario.Exercise]{
		{"function", func(d *decoder, c Cell, e *scenario.Exercise) { e.Function = d.text(c) }},
		{"task", func(d *decoder, c Cell, e *scenario.Exercise) { e.Task = strings.TrimSpace(d.text(c)) }},
		{"hints", func(d *decoder, c Cell, e *scenario.Exercise) { e.Hints = d.texts(c) }},
		{"solution", func(d *decoder, c Cell, e *scenario.Exercise) { e.Solution = d.text(c) }},
	}
}

func (d *decoder) notes(c Cell) (notes []scenario.Note) {
	for _, body := range d.items(c, "a lesson's notes") {
		n := scenario.Note{Span: body.Span}
		readKeys(d, body, "a note", noteKeys(), &n)
		switch {
		case n.Ask != "" && n.Predict == "":
			d.fail(body.Span, "this note asks, but does not say what to predict").
				Hint = "add a line such as predict: buffer"
		case n.Say == "" && n.Predict == "":
			d.fail(body.Span, "this note has nothing to say").Hint = "add say: and its text"
		case n.Predict != "" && n.At == scenario.Anchor{}:
			d.fail(body.Span, "a prediction needs the call that it is about").
				Hint = "add a line such as at: {method: merge}"
		}
		notes = append(notes, n)
	}
	return notes
}

// anchor also reads a method's name alone.
func (d *decoder) anchor(c Cell) (a scenario.Anchor) {
	if c.Kind == cell.Text {
		return scenario.Anchor{Method: d.method(c)}
	}
	readKeys(d, c, "an anchor", anchorKeys(), &a)
	return a
}

func (d *decoder) method(c Cell) string {
	var names []string
	for _, method := range lifecycle.Methods() {
		names = append(names, method.String())
	}
	return oneOf(d, c, "method", names)
}

func (d *decoder) exercise(c Cell) *scenario.Exercise {
	var e scenario.Exercise
	readKeys(d, c, "an exercise", exerciseKeys(), &e)
	if e.Function == "" || e.Task == "" {
		d.fail(c.Span, "an exercise needs a function to edit and a task")
	}
	return &e
}

func oneOf[T ~string](d *decoder, c Cell, what string, known []T) T {
	word := d.text(c)
	if !slices.Contains(known, T(word)) {
		names := make([]string, len(known))
		for i, name := range known {
			names[i] = string(name)
		}
		d.fail(c.Span, "there is no %s %q", what, word).
			Hint = cmp.Or(source.Suggest(word, names), "use one of "+strings.Join(names, ", "))
	}
	return T(word)
}
