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

func (d *decoder) lessonKeys(l *scenario.Lesson) []key {
	return []key{
		{"notes", into(&l.Notes, d.notes)},
		{"exercise", into(&l.Exercise, d.exercise)},
	}
}

func (d *decoder) noteKeys(n *scenario.Note) []key {
	return []key{
		{"case", into(&n.Case, d.trimmed)},
		{"at", into(&n.At, d.anchor)},
		{"pane", func(c Cell) { n.Pane = oneOf(d, c, "pane", scenario.Panes) }},
		{"beside", into(&n.Beside, d.trimmed)},
		{"predict", func(c Cell) {
			n.Predict = oneOf(d, c, "prediction", scenario.Predictions)
		}},
		{"ask", into(&n.Ask, d.trimmed)},
		{"wrong", into(&n.Wrong, d.texts)},
		{"title", into(&n.Title, d.trimmed)},
		{"check", into(&n.Check, d.boolean)},
		{"say", into(&n.Say, d.trimmed)},
	}
}

func (d *decoder) anchorKeys(a *scenario.Anchor) []key {
	return []key{
		{"method", into(&a.Method, d.method)},
		{"function", into(&a.Function, d.text)},
		{"task", into(&a.Task, d.text)},
		{"key", func(c Cell) {
			a.Key = d.text(c)
			if a.Key == "" {
				a.Key = `""` // as a trace shows the empty string
			}
		}},
		{"nth", func(c Cell) {
			a.Nth = scenario.Last
			if c.Text != "last" {
				a.Nth = d.number(c, 1, 1<<31-1)
			}
		}},
	}
}

func (d *decoder) exerciseKeys(e *scenario.Exercise) []key {
	return []key{
		{"function", into(&e.Function, d.text)},
		{"task", into(&e.Task, d.trimmed)},
		{"hints", into(&e.Hints, d.texts)},
		{"solution", into(&e.Solution, d.text)},
	}
}

func (d *decoder) notes(c Cell) (notes []scenario.Note) {
	for _, body := range d.items(c, "a lesson's notes") {
		n := scenario.Note{Span: body.Span}
		d.readKeys(body, "a note", d.noteKeys(&n))
		switch {
		case (n.Ask != "" || len(n.Wrong) > 0) && n.Predict == "":
			d.fail(body.Span, "this note asks, but does not say what to predict").
				Hint = "add a line such as predict: buffer"
		case n.Title != "" && (n.Check || n.Predict != "" || n.Beside != ""), n.Check && n.Beside != "":
			d.fail(body.Span, "this note has too much to show at once").
				Hint = "give its title, its check and its run a note each"
		case n.Say == "" && n.Predict == "" && n.Title == "":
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
	d.readKeys(c, "an anchor", d.anchorKeys(&a))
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
	d.readKeys(c, "an exercise", d.exerciseKeys(&e))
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
