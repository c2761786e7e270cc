// Package textarea edits a text of several lines.
//
// Its owner hands an Area the keys, asks for its Rows at a width, and draws those in view.
//
// Bubbles' textarea cannot stand in, because it changes a query: tabs become spaces and control characters vanish,
// even within a string, and lines past 10,000 are dropped (TestBubblesWouldChangeTheText). It also has no undo, and
// cannot colour a word. The editing keys are those of Bubbles' text input, so a prompt and an Area answer alike.
package textarea

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"udaflab/ui/text"
)

// keptChanges is how many changes can be undone.
const keptChanges = 200

// An Area is a text and a caret. The caret is a byte offset, and never within a character.
type Area struct {
	state
	paint        func(string) []text.Line
	undo, redo   []state
	typedTo      state // after the last letter typed, so that a word is undone as one
	column       int   // that moving up and down aims for, or -1
	width        int   // as last drawn
	cachedLayout *layout
}

type state struct {
	text  string
	caret int
}

// New returns an area with the caret at the end. paint styles a text, line by line, with a tab as four spaces.
func New(initial string, paint func(string) []text.Line) *Area {
	initial = Clean(initial)
	return &Area{state: state{initial, len(initial)}, paint: paint, column: -1, width: 80}
}

// Clean returns s as an Area would hold it: valid, and with one kind of line break.
func Clean(s string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(s, "\uFFFD"))
}

// Text returns all of the text.
func (a *Area) Text() string { return a.text }

// Caret returns the offset of the caret.
func (a *Area) Caret() int { return a.caret }

// Move puts the caret at an offset, or at the nearest that there is.
func (a *Area) Move(offset int) {
	a.caret, a.column = max(min(offset, len(a.text)), 0), -1
	for a.caret < len(a.text) && !utf8.RuneStart(a.text[a.caret]) {
		a.caret--
	}
}

// Replace puts s in place of the bytes [from, to), and the caret after it.
func (a *Area) Replace(from, to int, s string) {
	if from == to && s == "" {
		return
	}
	r, size := utf8.DecodeRuneInString(s)
	letter := from == to && size == len(s) && text.IsWordRune(r)
	if !letter || a.state != a.typedTo || len(a.undo) == 0 {
		a.undo = append(a.undo[max(len(a.undo)+1-keptChanges, 0):], a.state)
	}
	s = Clean(s)
	a.text, a.redo, a.typedTo = a.text[:from]+s+a.text[to:], nil, state{caret: -1}
	a.Move(from + len(s))
	if letter {
		a.typedTo = a.state
	}
}

// Insert puts s at the caret.
func (a *Area) Insert(s string) { a.Replace(a.caret, a.caret, s) }

// Set replaces all of the text.
func (a *Area) Set(s string) { a.Replace(0, len(a.text), s) }

// Break starts a new line, indented as this one is.
func (a *Area) Break() {
	line := a.text[a.lineStart():a.caret]
	a.Insert("\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))])
}

// Undo takes back the last change, and reports whether there was one.
func (a *Area) Undo() bool { return a.shift(&a.undo, &a.redo) }

// Redo is the reverse of Undo.
func (a *Area) Redo() bool { return a.shift(&a.redo, &a.undo) }

func (a *Area) shift(from, to *[]state) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	*to = append(*to, a.state)
	a.state, *from, a.column = (*from)[last], (*from)[:last], -1
	return true
}

func (a *Area) lineStart() int { return strings.LastIndexByte(a.text[:a.caret], '\n') + 1 }

func (a *Area) lineEnd() int {
	rest, _, _ := strings.Cut(a.text[a.caret:], "\n")
	return a.caret + len(rest)
}

// firstCharacter returns what a reader takes for one, such as a letter with its accents.
func firstCharacter(s string) string {
	if s == "" || s[0] < utf8.RuneSelf && (len(s) == 1 || s[1] < utf8.RuneSelf || s[0] < ' ') {
		return s[:min(len(s), 1)]
	}
	cluster, _ := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	return cluster
}

func (a *Area) next() int { return a.caret + len(firstCharacter(a.text[a.caret:])) }

func (a *Area) previous() int {
	previous := max(a.caret-1, 0)
	for at := a.lineStart(); at < a.caret; at += len(firstCharacter(a.text[at:])) {
		previous = at
	}
	return previous
}

func isNoWordRune(r rune) bool { return !text.IsWordRune(r) }

func (a *Area) nextWord() int {
	fromWord := strings.TrimLeftFunc(a.text[a.caret:], isNoWordRune)
	return len(a.text) - len(strings.TrimLeftFunc(fromWord, text.IsWordRune))
}

func (a *Area) previousWord() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(a.text[:a.caret], isNoWordRune), text.IsWordRune))
}
