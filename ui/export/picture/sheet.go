// Package picture draws the flow of a scene in SVG, for the page and for the animation alike.
//
// Make a Sheet for each file and a Painter for each run in it. A Painter has several Layouts, and draws a step in any
// of them. What steps have in common, such as a row or a box, is drawn once, as a piece of the sheet.
package picture

import (
	_ "embed" // for the style
	"fmt"
	"html"
	"strconv"
	"strings"

	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// Style is the CSS that a picture needs. It holds every colour, light and dark.
//
//go:embed picture.css
var Style string

// The size of a character of data, in pixels.
const (
	CellWidth  = 8
	LineHeight = 21
)

// A Sheet holds what pictures refer to by number.
type Sheet struct {
	// Pieces are SVG, in which <use href="#p7" x="0" y="0"/> stands for piece 7.
	Pieces Table
	// Values has the whole text of each row that was cut. Such a row has its number in data-value.
	Values Table
}

// A Table numbers texts, and holds each once.
type Table struct {
	Texts   []string
	numbers map[string]int
}

// Add returns the number of a text.
func (t *Table) Add(s string) int {
	number, known := t.numbers[s]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		number = len(t.Texts)
		t.numbers[s], t.Texts = number, append(t.Texts, s)
	}
	return number
}

// use returns a reference to markup, placed at a point.
func (s *Sheet) use(markup string, x, y int) string {
	return `<use href="#p` + strconv.Itoa(s.Pieces.Add(markup)) + `" x="` + strconv.Itoa(x) + `" y="` +
		strconv.Itoa(y) + `"/>`
}

var inks = map[theme.Style]string{
	theme.Muted: "muted", theme.Faint: "muted", theme.Comment: "muted", theme.Accent: "accent", theme.Name: "accent",
	theme.Good: "good", theme.Bad: "bad", theme.Warning: "changed", theme.Changed: "changed",
	theme.Keyword: "keyword", theme.String: "string", theme.Number: "number",
	theme.FirstKey: "key1", theme.FirstKey + 1: "key2", theme.FirstKey + 2: "key3",
	theme.FirstKey + 3: "key4", theme.FirstKey + 4: "key5", theme.FirstKey + 5: "key6",
}

// Class returns the class in Style of a style's ink, or "" for plain text.
func Class(style theme.Style) string { return inks[style&^(theme.Bold|theme.Italic)] }

// Text draws a line whose baseline starts at a point.
func Text(class string, x, y int, line text.Line) string {
	if len(line) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<text class="%s" x="%d" y="%d">`, class, x, y)
	for style, piece := range line.Spans() {
		if ink := Class(style); ink != "" {
			b.WriteString(`<tspan class="` + ink + `">` + Escape(piece) + `</tspan>`)
		} else {
			b.WriteString(Escape(piece))
		}
	}
	return b.String() + "</text>"
}

// Escape returns s as text in SVG, without the two characters that XML forbids and text.Safe lets through.
func Escape(s string) string { return html.EscapeString(forbidden.Replace(text.Safe(s))) }

var forbidden = strings.NewReplacer("\ufffe", `\ufffe`, "\uffff", `\uffff`)
