package drive

import (
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"udaflab/ui/text"
)

var namedKeys = sync.OnceValue(func() map[string]tea.KeyType {
	named := map[string]tea.KeyType{}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		named[key.String()] = key
	}
	return named
})

// Press presses keys, spelt as in a screen.Binding.
func (d *Driver) Press(keys ...string) {
	for _, key := range keys {
		name, alt := strings.CutPrefix(key, "alt+")
		msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name), Alt: alt}
		if named, found := namedKeys()[name]; found {
			msg.Type = named
		}
		d.Send(msg)
	}
}

// Type presses the key of each character.
func (d *Driver) Type(s string) { d.Press(strings.Split(s, "")...) }

// Paste sends text as a terminal does that brackets what is pasted.
func (d *Driver) Paste(s string) {
	d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(s), Paste: true})
}

// Until presses a key until the screen shows something, and fails the test if that takes too long.
func (d *Driver) Until(key, wanted string) {
	d.t.Helper()
	for presses := 0; presses < 500 && !d.Shows(wanted); presses++ {
		d.Press(key)
	}
	d.See(wanted)
}

// Mouse presses a button, or turns the wheel, at a cell.
func (d *Driver) Mouse(button tea.MouseButton, x, y int) {
	d.Send(tea.MouseMsg{X: x, Y: y, Button: button, Action: tea.MouseActionPress})
}

// Click clicks where the screen first shows some text.
func (d *Driver) Click(wanted string) {
	d.t.Helper()
	for y, line := range strings.Split(d.Screen(), "\n") {
		if before, _, found := strings.Cut(line, wanted); found {
			d.Mouse(tea.MouseButtonLeft, text.Width(before), y)
			return
		}
	}
	d.t.Fatalf("there is no %q to click:\n%s", wanted, d.Screen())
}
