package queries

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"udaflab/sim/words"
	"udaflab/ui/highlight"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/textarea"
	"udaflab/ui/workbench/kit/widget"
)

// Keys implements screen.Screen.
func (e *Editor) Keys() []screen.Binding {
	const page = 10
	report := func(act func() bool, otherwise string) func() {
		return func() {
			if !act() {
				e.app.Warn(otherwise)
			}
		}
	}
	vertical := func(by int) func() {
		return func() {
			if e.recall.showing(e.area) || !e.area.MoveRows(by) {
				e.browse(by)
			}
		}
	}
	return screen.Grouped("Query",
		screen.Binding{Keys: screen.Keys("enter"), Help: "run", Hint: "run", Do: e.run,
			Unable: func() string { return screen.When(strings.TrimSpace(e.area.Text()) == "", "There is nothing to run.") }},
		screen.Binding{Keys: screen.Keys("ctrl+j", "alt+enter"), Help: "a new line", Hint: "new line", Do: e.area.Break},
		screen.Binding{Keys: screen.Keys("tab"), Help: "complete, or the next suggestion", Hint: "complete", Do: func() { e.choose(1) }},
		screen.Binding{Keys: screen.Keys("shift+tab"), Help: "the previous suggestion", Do: func() { e.choose(-1) }},
		screen.Binding{Keys: screen.Keys("up"), Help: "up, or an older query", Hint: "history", Do: vertical(-1)},
		screen.Binding{Keys: screen.Keys("down"), Help: "down, or a newer query", Hint: "history", Do: vertical(1)},
		screen.Binding{Keys: screen.Keys("ctrl+p"), Help: "an older query", Do: func() { e.browse(-1) }},
		screen.Binding{Keys: screen.Keys("ctrl+n"), Help: "a newer query", Do: func() { e.browse(1) }},
		screen.Binding{Keys: screen.Keys("pgup"), Help: "a page up", Do: func() { e.area.MoveRows(-page) }},
		screen.Binding{Keys: screen.Keys("pgdown"), Help: "a page down", Do: func() { e.area.MoveRows(page) }},
		screen.Binding{Keys: screen.Keys("ctrl+u"), Help: "clear", Hint: "clear", Do: func() { e.area.Set("") }},
		screen.Binding{Keys: screen.Keys("ctrl+r"), Help: "list the history", Hint: "list history", Do: e.list,
			Unable: func() string { return screen.When(len(e.history.entries) == 0, "No query has been run here yet.") }},
		screen.Binding{Keys: screen.Keys("ctrl+_"), Help: "undo", Hint: "undo", Do: report(e.area.Undo, "There is nothing to undo.")},
		screen.Binding{Keys: screen.Keys("ctrl+y"), Help: "redo", Do: report(e.area.Redo, "There is nothing to redo.")},
	)
}

// Type implements screen.Typist.
func (e *Editor) Type(key tea.KeyMsg) {
	if added := len(string(key.Runes)); added > 0 && len(e.area.Text())+added > MaxBytes {
		e.app.Warn("The editor takes at most " + words.Bytes(MaxBytes) + "; run a longer script with -f FILE.")
		return
	}
	before := e.area.Text()
	e.area.Type(key)
	if e.choosing = (choosing{}); e.area.Text() != before && !key.Paste {
		if found := e.complete(); found.invited {
			e.choosing = choosing{completion: found, chosen: -1, text: e.area.Text(), caret: e.area.Caret()}
		}
	}
}

// choosing is a list of suggestions, which stands until the text or the caret changes otherwise than by it.
type choosing struct {
	completion
	chosen int // -1 until one has been put in
	text   string
	caret  int
}

func (c choosing) stands(area *textarea.Area) bool {
	return len(c.suggestions) > 0 && c.text == area.Text() && c.caret == area.Caret()
}

func (e *Editor) complete() completion {
	return complete(e.vocabulary, e.language(), e.area.Text(), e.area.Caret())
}

// choose puts the next or the previous suggestion in place of the word. On a further line that is still blank, it indents.
func (e *Editor) choose(by int) {
	c := &e.choosing
	if !c.stands(e.area) {
		if before := strings.TrimRight(e.area.Text()[:e.area.Caret()], " \t"); strings.HasSuffix(before, "\n") && by > 0 {
			e.area.Insert("  ")
			return
		}
		*c = choosing{completion: e.complete(), chosen: -1}
	}
	count := len(c.suggestions)
	if count == 0 {
		e.app.Warn("Nothing completes this.")
		return
	}
	if c.chosen < 0 && by < 0 {
		c.chosen = 0
	}
	c.chosen = (c.chosen + by + count) % count
	e.area.Replace(c.from, c.to, c.suggestions[c.chosen].insert)
	c.to, c.text, c.caret = e.area.Caret(), e.area.Text(), e.area.Caret()
}

// A recall is a walk through earlier queries. The last of its texts is the draft that it set out from.
type recall struct {
	texts []string
	at    int
}

// showing reports whether the area has an earlier query as it was put there, with the caret unmoved.
func (r recall) showing(area *textarea.Area) bool {
	return r.at < len(r.texts)-1 && area.Text() == r.texts[r.at] && area.Caret() == len(area.Text())
}

func (e *Editor) browse(by int) {
	r, draft := &e.recall, e.area.Text()
	if r.texts == nil {
		for _, query := range append(slices.Clone(e.history.entries), e.script, draft) {
			query = textarea.Clean(query)
			r.texts = append(slices.DeleteFunc(r.texts, func(old string) bool { return old == query || old == "" }), query)
		}
		r.at = len(r.texts) - 1
	}
	r.texts[r.at] = draft // an edit to any of them is kept while the editor is open
	switch {
	case r.at+by < 0:
		e.app.Warn("There is no older query.")
	case r.at+by >= len(r.texts):
		e.app.Warn("There is no newer query.")
	default:
		r.at += by
		e.area.Set(r.texts[r.at])
		e.problem = nil
	}
}

func (e *Editor) list() {
	const longest = 300 // bytes; more than a row can show
	var choices []widget.Choice
	for _, query := range slices.Backward(e.history.entries) {
		start := highlight.Flat(strings.ToValidUTF8(query[:min(len(query), longest)], ""))
		choices = append(choices, widget.Choice{Label: slices.Concat(highlight.Query(start)...), Do: func() {
			e.area.Set(query)
			e.problem, e.recall = nil, recall{}
		}})
	}
	e.app.Push(widget.NewMenu(e.app, "History", "", choices...))
}
