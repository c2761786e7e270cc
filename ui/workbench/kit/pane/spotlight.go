package pane

import (
	"strings"

	"udaflab/sim/lang"

	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// Spotlight has the deck bring to the front, and mark, whichever pane pointed names, in any case.
// It replaces an earlier one.
func (d *Deck) Spotlight(pointed func() string) {
	d.pointed = pointed
	for _, v := range d.views {
		if old, lit := v.Pane.(spotlit); lit {
			v.Pane = old.Pane
		}
		v.Pane = spotlit{v.Pane, pointed}
	}
}

// Replace puts a pane in place of the one that has its name.
func (d *Deck) Replace(p Pane) { d.named(p.Name()).Pane = p }

// FocusedName returns the name of the pane that has the arrows, or "".
func (d *Deck) FocusedName() Name {
	if d.focus == nil {
		return ""
	}
	return d.focus.Name()
}

type spotlit struct {
	Pane
	pointed func() string
}

func (s spotlit) lit() bool { return strings.EqualFold(s.pointed(), string(s.Name())) }

func (s spotlit) Interest(at *cursor.Position) Interest {
	interest := s.Pane.Interest(at)
	if interest != Absent && s.lit() {
		return Telling + 1
	}
	return interest
}

func (s spotlit) Body(at *cursor.Position, width, height int) Body {
	body := s.Pane.Body(at, width, height)
	body.Pointed = s.lit()
	if body.Pointed {
		mark := text.Styled(theme.Changed|theme.Bold|theme.Reverse, lang.T(" ◀ look here "))
		body.Note = text.Join(mark, text.Plain(text.Spaces(min(len(body.Note), 1))), body.Note)
	}
	return body
}
