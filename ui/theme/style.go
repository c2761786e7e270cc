// Package theme names colours by their role, and paints text for one terminal.
//
// A screen gives each piece of text a Style, and the terminal's Theme paints it through Lip Gloss.
// Colour never carries meaning alone.
package theme

// A Style is one ink, at most one paper and any attributes, joined with |.
type Style uint16

// The inks.
const (
	Plain   Style = iota
	Muted         // secondary text
	Faint         // borders, and what is yet to come
	Accent        // the position, the focus and keys to press
	Good          // done, passed, returned
	Bad           // failed
	Warning       // needs attention
	Changed       // what a call has just changed

	// A mode keeps its ink wherever it appears.
	Partial1
	Partial2
	Final
	Complete

	// Source code and values.
	Keyword
	Name
	String
	Number
	Comment

	// FirstKey is the first of six inks, one of which a key keeps throughout a run.
	FirstKey

	inkCount = FirstKey + 6
)

// The papers.
const (
	Current  Style = (iota + 1) << paperShift // the row that the step is at
	Selected                                  // the row under a list's cursor; reversed where there is no colour
	Failing                                   // the line that failed
)

// The attributes.
const (
	Bold Style = 1 << (attributeShift + iota)
	Italic
	Underline
	Reverse
)

const (
	paperShift     = 5
	attributeShift = 7
	styleCount     = Reverse << 1
	inkMask        = Style(1<<paperShift - 1)
	paperMask      = Style(1<<attributeShift-1) &^ inkMask
)

// On returns s on another paper.
func (s Style) On(paper Style) Style { return s&^paperMask | paper }

// In returns s in another ink.
func (s Style) In(ink Style) Style { return s&^inkMask | ink }
