package faults

import (
	"slices"

	"udaflab/sim/check"
	"udaflab/sim/lab"
	"udaflab/ui/findings"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// A report is the screen that lists findings, and last what was tried, with the selected one in full.
type report struct {
	*saver
	open         func(Exhibit)
	list, detail widget.List
	detailOf     int // the row for which detail was scrolled
	// The list and the detail, as last drawn.
	listWidth, listHeight, detailRoom int
}

func newReport(app *screen.App, checked *lab.Checked, path string, open func(Exhibit)) *report {
	r := &report{saver: &saver{app: app, checked: checked, path: path}, open: open}
	r.list.Resize(r.rows())
	return r
}

func (r *report) rows() int { return len(r.checked.Findings) + 1 }

func (r *report) selected() check.Finding { return r.checked.Findings[r.list.Cursor] }

func (r *report) noFinding() string {
	if len(r.checked.Findings) == 0 {
		return "Nothing was found."
	}
	return screen.When(r.list.Cursor == len(r.checked.Findings), "Select a finding first.")
}

func (r *report) step() { r.open(Exhibit{r.selected(), r.saver}) }

// Keys implements screen.Screen.
func (r *report) Keys() []screen.Binding {
	faults := r.checked.Faults()
	return slices.Concat(screen.Grouped("Findings",
		screen.Binding{Keys: screen.Keys("enter", "right", "l"), Help: "step to the call, beside the good run", Hint: "go to the call", Unable: r.noFinding, Do: r.step},
		screen.Binding{Keys: screen.Keys("s"), Help: "save it as a case", Hint: "save as a case", Unable: r.noFinding, Do: func() { r.ask(r.selected()) }},
		screen.Binding{Keys: screen.Keys("S"), Help: "save every error and warning", Do: func() { r.ask(faults...) },
			Unable: func() string { return screen.When(len(faults) == 0, "There is no error or warning to save.") }},
		screen.Binding{Keys: screen.Keys("pgdown", " "), Help: "read on", Hint: "more", Do: func() { r.detail.Scroll(r.detailRoom) },
			Unable: func() string { return screen.When(len(r.detail.Overflow()) == 0, "All of it is on the screen.") }},
		screen.Binding{Keys: screen.Keys("pgup"), Help: "read back", Do: func() { r.detail.Scroll(-r.detailRoom) }},
	), r.list.Keys())
}

// Point implements screen.Pointer. A click on the selected finding opens it.
func (r *report) Point(mouse screen.Mouse) {
	const firstRow = 2 // below the heading and the border
	if mouse.X >= r.listWidth || mouse.Y > r.listHeight {
		r.detail.Scroll(mouse.Wheel * widget.WheelLines)
		return
	}
	if was := r.list.Cursor; r.list.Point(mouse, mouse.Y-firstRow) && r.list.Cursor == was && r.noFinding() == "" {
		r.step()
	}
}

// View implements screen.Screen.
func (r *report) View(width, height int) []text.Line {
	const sideBySide = 150
	title := text.Styled(theme.Accent|theme.Bold, " udaflab  ").Add(theme.Bold, "Check")
	lines := []text.Line{text.Spread(title, findings.Summary(r.checked.Report), width-1)}
	if height--; width >= sideBySide {
		r.listWidth, r.listHeight = min(width*45/100, 84), height
		return append(lines, text.Beside(r.listWidth, r.listBox(), r.detailBox(width-r.listWidth, height))...)
	}
	r.listWidth, r.listHeight = width, min(r.rows(), max(height/4, 1))+text.BoxHeight
	return slices.Concat(lines, r.listBox(), r.detailBox(width, height-r.listHeight))
}

func (r *report) listBox() []text.Line {
	var lines []text.Line
	from, to := r.list.Window(r.rows(), r.listHeight-text.BoxHeight)
	for row := from; row < to; row++ {
		line := text.Styled(theme.Muted, "what was tried")
		if row < len(r.checked.Findings) {
			line = findings.Title(r.checked.Findings[row])
		}
		lines = append(lines, widget.Item(line, row == r.list.Cursor, r.listWidth-text.BoxWidth))
	}
	return text.Box{Title: text.Styled(theme.Bold, "Findings"), Footer: r.list.Overflow(), Border: theme.Faint}.Draw(lines, r.listWidth, r.listHeight)
}

func (r *report) detailBox(width, height int) []text.Line {
	box, inner := text.Box{Title: text.Styled(theme.Bold, "What was tried"), Border: theme.Faint}, width-text.BoxWidth
	var lines []text.Line
	if r.noFinding() == "" {
		f := r.selected()
		box.Title, box.Border, lines = text.Styled(theme.Bold, f.Headline), findings.Ink(f.Severity), findings.Details(f, inner)
	} else {
		lines = r.tried(inner)
	}
	if r.detailOf != r.list.Cursor {
		r.detailOf, r.detail = r.list.Cursor, widget.List{}
	}
	r.detailRoom = height - text.BoxHeight
	from, to := r.detail.Window(len(lines), r.detailRoom)
	box.Footer = r.detail.Overflow()
	return box.Draw(lines[from:to], width, height)
}

func (r *report) tried(width int) (lines []text.Line) {
	for _, search := range r.checked.Searches {
		lines = append(lines, findings.Subject(search).Wrap(width)...)
		for _, probe := range search.Probes {
			lines = append(lines, text.Styled(theme.Muted, text.FitRight(findings.Count(probe), 9)).Add(theme.Plain, "  "+probe.Name))
		}
		lines = append(lines, nil)
	}
	return lines[:len(lines)-1]
}
