package widget

import (
	"udaflab/sim/lang"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
)

const dialogWidth = 72

// Dialog frames the lines of a floating screen, in at most height lines.
func Dialog(title string, lines []text.Line, width, height int) []text.Line {
	return text.Titled(title, theme.Accent).Draw(lines, width, min(len(lines)+text.BoxHeight, height))
}

// A Choice is one entry of a Menu.
type Choice struct {
	Label text.Line
	Do    func() // may be nil, for a choice such as "Cancel"
}

// Option returns a choice with a plain label.
func Option(label string, do func()) Choice { return Choice{text.Plain(label), do} }

// A Menu is a dialog that asks a question. It closes before the choice is acted on.
type Menu struct {
	List
	app             *screen.App
	title, question string
	choices         []Choice
	firstLine       int // of the choices, as last drawn
}

// NewMenu returns a menu of at least one choice. The question may be empty.
func NewMenu(app *screen.App, title, question string, choices ...Choice) *Menu {
	m := &Menu{app: app, title: title, question: question, choices: choices}
	m.Resize(len(choices))
	return m
}

// Float implements screen.Floater.
func (m *Menu) Float() screen.Anchor { return screen.Centre }

// View implements screen.Screen.
func (m *Menu) View(width, height int) []text.Line {
	width = min(width, dialogWidth)
	lines := text.Paragraph(theme.Plain, m.question, width-text.BoxWidth)
	if len(lines) > 0 {
		lines = append(lines, nil)
	}
	m.firstLine = len(lines) + 1
	label := func(i int) text.Line { return m.choices[i].Label }
	lines = append(lines, m.Items(len(m.choices), width-text.BoxWidth, height-text.BoxHeight-len(lines), label)...)
	return Dialog(m.title, lines, width, height)
}

// Keys implements screen.Screen.
func (m *Menu) Keys() []screen.Binding {
	return append(m.List.Keys(),
		screen.Bind("enter", lang.T("choose"), m.choose).Hinted(lang.T("choose")).Under(lang.T("Move")))
}

// Point implements screen.Pointer.
func (m *Menu) Point(mouse screen.Mouse) {
	if m.List.Point(mouse, mouse.Y-m.firstLine) {
		m.choose()
	}
}

func (m *Menu) choose() {
	m.app.Remove(m)
	if do := m.choices[m.Cursor].Do; do != nil {
		do()
	}
}
