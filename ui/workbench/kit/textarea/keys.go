package textarea

import (
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// Type implements screen.Typist. Up and down are left to the owner, who may have another use for them at the edges.
func (a *Area) Type(msg tea.KeyMsg) {
	keys := &textinput.DefaultKeyMap
	switch name := msg.String(); {
	case msg.Paste || !msg.Alt && msg.Type == tea.KeyRunes:
		a.Insert(string(msg.Runes))
	case name == " ":
		a.Insert(" ")
	case key.Matches(msg, keys.CharacterBackward):
		a.Move(a.previous())
	case key.Matches(msg, keys.CharacterForward):
		a.Move(a.next())
	case key.Matches(msg, keys.WordBackward):
		a.Move(a.previousWord())
	case key.Matches(msg, keys.WordForward):
		a.Move(a.nextWord())
	case key.Matches(msg, keys.LineStart):
		a.Move(a.lineStart())
	case key.Matches(msg, keys.LineEnd):
		a.Move(a.lineEnd())
	case name == "ctrl+home", name == "alt+<":
		a.Move(0)
	case name == "ctrl+end", name == "alt+>":
		a.Move(len(a.text))
	case key.Matches(msg, keys.DeleteCharacterBackward):
		a.Replace(a.previous(), a.caret, "")
	case key.Matches(msg, keys.DeleteCharacterForward):
		a.Replace(a.caret, a.next(), "")
	case key.Matches(msg, keys.DeleteWordBackward):
		a.Replace(a.previousWord(), a.caret, "")
	case key.Matches(msg, keys.DeleteWordForward):
		a.Replace(a.caret, a.nextWord(), "")
	case key.Matches(msg, keys.DeleteAfterCursor):
		a.Replace(a.caret, max(a.lineEnd(), a.next()), "")
	}
}
