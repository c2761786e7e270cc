package cases

import (
	"cmp"
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/widget"
)

const (
	// wideList is the least width at which the list stands beside the selected case, and not above it.
	wideList = 120
	// firstLine is that of a box's content, under the heading and the border.
	firstLine = 2
)

// A list shows every case with its verdict, and the selected one in full.
type list struct {
	*Desk
	rows  widget.List
	width int  // of its box, as last drawn
	moved bool // by the user, who then decides what is selected
}

// OpenList shows the cases, and runs them again.
func (d *Desk) OpenList() {
	l := &list{Desk: d}
	l.selectFirst(l.isOnScreen)
	d.suite.wanted, d.suite.watched = true, true
	d.suite.restart()
	d.app.Push(l)
}

// Close implements screen.Closer.
func (l *list) Close() { l.suite.watched = false }

func (l *list) cases() []scenario.Case { return l.cursor.Spec().Scenario.Cases }

func (l *list) selectFirst(matches func(scenario.Case) bool) {
	l.rows.Resize(len(l.cases()))
	l.rows.Select(slices.IndexFunc(l.cases(), matches))
}

func (l *list) isOnScreen(k scenario.Case) bool {
	run := l.cursor.At().Run
	return run != nil && run.Case != nil && run.Case.Name == k.Name
}

func (l *list) fails(k scenario.Case) bool {
	v := l.suite.verdicts[k.Name]
	return v != nil && !v.Passed && v.Skipped == ""
}

// selected returns the case under the cursor, which goes to the first failure until the user moves it.
func (l *list) selected() scenario.Case {
	cases := l.cases()
	l.rows.Resize(len(cases))
	if first := slices.IndexFunc(cases, l.fails); !l.moved && first >= 0 && !l.fails(cases[l.rows.Cursor]) {
		l.rows.Select(first)
	}
	return cases[l.rows.Cursor]
}

// View implements screen.Screen.
func (l *list) View(width, height int) []text.Line {
	sc := l.cursor.Spec().Scenario
	title := text.Banner("Cases  ").Add(theme.Muted, cmp.Or(sc.Title, sc.Name))
	lines := []text.Line{text.Spread(title, l.summary(), width-1)}
	height--
	if len(sc.Cases) == 0 {
		advice := text.Paragraph(theme.Muted, "There are no cases yet. s saves the run on screen as the first: "+
			"its rows, query and plan, and its result as what to expect.", width-text.BoxWidth)
		return append(lines, text.Box{Border: theme.Faint}.Draw(advice, width, height)...)
	}
	k := l.selected()
	if width >= wideList {
		l.width = min(width*2/5, 64)
		return append(lines, text.Beside(l.width, l.names(height), l.detail(k, width-l.width, height))...)
	}
	l.width = width
	names := l.names(min(len(sc.Cases)+text.BoxHeight, max(height*2/5, 3)))
	return slices.Concat(lines, names, l.detail(k, width, height-len(names)))
}

func (l *list) summary() (line text.Line) {
	count := l.suite.count()
	add := func(n int, style theme.Style, word string) {
		if n > 0 {
			line = line.Add(style, "  "+words.Number(n)+" "+word)
		}
	}
	add(count.waiting, theme.Muted, "running")
	add(count.skipped, theme.Warning, "skipped")
	add(count.passed, theme.Good, "passed")
	add(count.failed, theme.Bad|theme.Bold, "failed")
	return line
}

func (l *list) names(height int) []text.Line {
	cases, inner := l.cases(), l.width-text.BoxWidth
	lines := l.rows.Items(len(cases), inner, height-text.BoxHeight, func(i int) text.Line {
		line := text.Join(mark(l.suite.verdicts[cases[i].Name]), text.Plain(cases[i].Name))
		if l.isOnScreen(cases[i]) {
			line = text.Spread(line, text.Styled(theme.Muted, " open"), inner-2)
		}
		return line
	})
	box := text.Titled(words.Count(len(cases), "case"), theme.Accent).Footed(l.rows.Overflow())
	return box.Draw(lines, l.width, height)
}

func mark(v *lab.Verdict) text.Line {
	switch {
	case v == nil:
		return text.Styled(theme.Muted, "… ")
	case v.Skipped != "":
		return text.Styled(theme.Warning, "– ")
	case v.Passed:
		return text.Styled(theme.Good, "✓ ")
	}
	return text.Styled(theme.Bad|theme.Bold, "✗ ")
}

func (l *list) detail(k scenario.Case, width, height int) []text.Line {
	box := text.Titled(k.Name, theme.Faint)
	inner, room := width-text.BoxWidth, height-text.BoxHeight
	v := l.suite.verdicts[k.Name]
	if v == nil {
		return box.Draw([]text.Line{text.Styled(theme.Muted, "Running…")}, width, height)
	}
	if l.fails(k) {
		box.Footer = text.Styled(theme.Muted, destination(v))
	}
	lines := verdictLines(v, inner, room)
	add := func(part []text.Line) {
		if len(part) > 0 && len(lines)+1+len(part) <= room {
			lines = append(append(lines, nil), part...)
		}
	}
	add(text.Paragraph(theme.Muted, k.Notes, inner))
	add(given(v.Run, inner, room-len(lines)-1))
	return box.Draw(lines, width, height)
}

// destination says where Enter leads from a failure.
func destination(v *lab.Verdict) string {
	t := v.Run.Trace()
	if t == nil || t.Len() == 0 {
		return "enter opens it"
	}
	step := t.Step(v.Step(t))
	return "enter goes to " + step.Method.String() + " in " + step.Task.Name + ", step " + words.Number(step.Number)
}
