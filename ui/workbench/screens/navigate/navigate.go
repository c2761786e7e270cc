// Package navigate takes a cursor to the calls that matter in a long run.
//
// n and N go from hit to hit of one target (target.go). That is the breakpoints (breakpoints.go, form.go),
// unless a search, a followed key or a cell's calls (lenses.go) stands in front of them until Esc.
// marks.go remembers steps, and goes to one by its number.
package navigate

import (
	"cmp"

	"udaflab/sim/lab"
	"udaflab/sim/search"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// A Navigator holds one stepper's breakpoints and marks, which outlive its runs.
type Navigator struct {
	app    *screen.App
	cursor *cursor.Cursor

	breakpoints []breakpoint
	stops, lens *target // either may be nil
	searched    string
	marks       map[rune]*cursor.Position

	seeking, counting, placing screen.Job
}

// New returns a navigator that moves c.
func New(app *screen.App, c *cursor.Cursor) *Navigator {
	n := &Navigator{app: app, cursor: c, marks: map[rune]*cursor.Position{}}
	c.OnRun(func(*lab.Run) {
		n.count()
		n.placeMarks(nil)
	})
	return n
}

// Close ends all work under way.
func (n *Navigator) Close() {
	n.halt()
	n.placing.Abandon()
}

// Keys returns the bindings. noSteps is the Binding.Unable of a key that needs a step.
func (n *Navigator) Keys(noSteps func() string) []screen.Binding {
	aimless := func() string {
		return cmp.Or(noSteps(), screen.When(n.active() == nil, "Nothing to go to yet: b sets a breakpoint, / searches, and f follows a key."))
	}
	return []screen.Binding{
		{Keys: screen.Keys("b"), Help: "set a breakpoint", Unable: noSteps, Do: func() { n.edit(len(n.breakpoints), nil) }},
		{Keys: screen.Keys("B"), Help: "list the breakpoints", Unable: noSteps, Do: func() { n.app.Push(&breakpointList{Navigator: n}) }},
		{Keys: screen.Keys("/"), Help: "search the calls", Unable: noSteps, Do: n.askText},
		{Keys: screen.Keys("f"), Help: "follow a key", Unable: noSteps, Do: n.askKey},
		{Keys: screen.Keys("n"), Help: "next hit", Hint: "hit", Unable: aimless, Do: func() { n.next(search.Forward) }},
		{Keys: screen.Keys("N"), Help: "previous hit", Hint: "hit", Unable: aimless, Do: func() { n.next(search.Back) }},
		{Keys: screen.Keys("esc"), Help: "end a search or following", Do: func() { n.focus(nil) },
			Unable: func() string { return screen.When(n.active() == n.stops, "There is no search to end.") }},
		{Keys: screen.Keys("m"), Help: "mark this step", Unable: noSteps, Do: func() { n.app.Push(&markList{Navigator: n, setting: true}) }},
		{Keys: screen.Keys("'"), Help: "go to a mark", Do: func() { n.app.Push(&markList{Navigator: n}) },
			Unable: func() string {
				return cmp.Or(noSteps(), screen.When(len(n.marks) == 0, "There are no marks; m sets one."))
			}},
		{Keys: screen.Keys("#"), Help: "go to a step number", Unable: noSteps, Do: n.askStep},
	}
}

// active returns the target of n and N, or nil.
func (n *Navigator) active() *target {
	if l := n.lens; l != nil && (l.queries != nil || l.trace == n.cursor.At().Trace) { // a cell is of one run only
		return l
	}
	return n.stops
}

// hits returns the active target's hits in the run on screen, or nil.
func (n *Navigator) hits() *search.Hits {
	if t := n.active(); t != nil && t.trace == n.cursor.At().Trace {
		return t.hits
	}
	return nil
}

// Status says, for the header, what n goes to and which hit the step is.
func (n *Navigator) Status() text.Line {
	const labelWidth = 24
	t, hits, step := n.active(), n.hits(), n.cursor.Step()
	if t == nil || step == 0 {
		return nil
	}
	line := text.Styled(t.ink, t.glyph+" ").Add(theme.Plain, text.Cut(text.Safe(t.label), labelWidth))
	switch {
	case hits == nil:
		return line
	case !hits.Complete():
		return line.Add(theme.Muted, " "+words.Number(hits.Count())+"+ hits")
	case hits.Has(step):
		return line.Add(theme.Muted, " hit ").Add(t.ink|theme.Bold, words.Number(hits.Through(step))).Add(theme.Muted, "/"+words.Number(hits.Count()))
	}
	return line.Add(theme.Muted, " "+words.Count(hits.Count(), "hit"))
}

// Seeking implements pane.Flags.
func (n *Navigator) Seeking() bool { return n.hits() != nil && n.hits().Has(n.cursor.Step()) }

// Flag implements pane.Flags.
func (n *Navigator) Flag(step int) (flag text.Line) {
	if hits := n.hits(); hits != nil && hits.Has(step) {
		flag = text.Styled(n.active().ink, n.active().glyph+" ")
	} else if hits != nil {
		flag = text.Plain("  ")
	}
	for _, letter := range n.letters() {
		if at := n.marks[letter]; letter != lastJump && at.Number == step && at.Trace == n.cursor.At().Trace {
			flag = flag.Add(theme.Keyword|theme.Bold, "'"+string(letter)+" ")
		}
	}
	return flag
}
