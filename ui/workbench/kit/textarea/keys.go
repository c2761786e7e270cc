package textarea

import tea "github.com/charmbracelet/bubbletea"

// Type implements screen.Typist. Up and down are left to the owner, who may have another use for them at the edges.
func (a *Area) Type(key tea.KeyMsg) {
	if key.Paste || !key.Alt && key.Type == tea.KeyRunes {
		a.Insert(string(key.Runes))
		return
	}
	switch key.String() {
	case " ":
		a.Insert(" ")
	case "left", "ctrl+b":
		a.Move(a.previous())
	case "right", "ctrl+f":
		a.Move(a.next())
	case "ctrl+left", "alt+left", "alt+b":
		a.Move(a.previousWord())
	case "ctrl+right", "alt+right", "alt+f":
		a.Move(a.nextWord())
	case "home", "ctrl+a":
		a.Move(a.lineStart())
	case "end", "ctrl+e":
		a.Move(a.lineEnd())
	case "ctrl+home", "alt+<":
		a.Move(0)
	case "ctrl+end", "alt+>":
		a.Move(len(a.text))
	case "backspace", "ctrl+h":
		a.Replace(a.previous(), a.caret, "")
	case "delete", "ctrl+d":
		a.Replace(a.caret, a.next(), "")
	case "ctrl+w", "alt+backspace":
		a.Replace(a.previousWord(), a.caret, "")
	case "alt+d", "alt+delete":
		a.Replace(a.caret, a.nextWord(), "")
	case "ctrl+k":
		a.Replace(a.caret, max(a.lineEnd(), a.next()), "")
	}
}
