// Package screen runs a stack of screens as one Bubble Tea program.
//
// A Screen draws itself and lists its keys as Bindings. The App owns the stack, routes input, draws
// the footer, the help and whatever floats, and runs slow work in Jobs, off the screen's goroutine.
// Screens call the App directly, so a key has its whole effect before the next is read.
package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"udaflab/ui/text"
)

// A Screen is one thing that the user looks at. The other interfaces here are optional.
type Screen interface {
	// View draws the screen in at least MinWidth by MinHeight cells. Whatever overflows is cut.
	View(width, height int) []text.Line
	// Keys lists what the keys do now. Help and the footer are made from it.
	Keys() []Binding
}

// The least room that a screen is asked to draw in.
const (
	MinWidth  = 20
	MinHeight = 5
)

// A Floater is drawn over the screen beneath it, at the size of what its View returns.
type Floater interface{ Float() Anchor }

// An Anchor says where a Floater stands.
type Anchor uint8

// The anchors.
const (
	Centre      Anchor = iota // over a dimmed screen
	BottomRight               // leaves the screen readable, so that a change to it can be watched
)

// A Typist gets the keys that none of its bindings took, even q and ?.
type Typist interface{ Type(tea.KeyMsg) }

// A Pointer gets the mouse, in the coordinates of its own View.
type Pointer interface{ Point(Mouse) }

// A Mouse is a click, or a turn of the wheel.
type Mouse struct {
	X, Y  int
	Wheel int // -1 is up, 1 down, and 0 a click
}

// A Guard is asked before the user leaves it or quits. It calls proceed, now or later, unless the user stays.
type Guard interface{ Leave(proceed func()) }

// A Closer is told when it leaves the stack.
type Closer interface{ Close() }
