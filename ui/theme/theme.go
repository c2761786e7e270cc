package theme

import (
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// A Theme paints text for one terminal. The zero Theme leaves text as it is.
type Theme struct {
	renderer *lipgloss.Renderer
	profile  termenv.Profile
	openings []atomic.Pointer[string] // the escape sequence of each Style that has been used
}

// For returns the theme for w. A pipe or a file gets plain text, NO_COLOR leaves only
// attributes such as bold, and UDAFLAB_THEME=light or dark overrides what the terminal reports.
func For(w io.Writer) *Theme {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return &Theme{}
	}
	chosen := os.Getenv("UDAFLAB_THEME")
	dark := chosen == "dark" || chosen != "light" && lipgloss.HasDarkBackground()
	return New(termenv.NewOutput(w, termenv.WithTTY(true)).EnvColorProfile(), dark)
}

// New returns the theme for a terminal with the given colours and background.
func New(profile termenv.Profile, dark bool) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(min(profile, termenv.ANSI)) // with no colours it would drop bold too
	renderer.SetHasDarkBackground(dark)
	return &Theme{renderer, profile, make([]atomic.Pointer[string], styleCount)}
}

func (t *Theme) gloss(s Style) lipgloss.Style {
	paper := s & paperMask
	hasPapers := t.profile < termenv.ANSI
	return t.renderer.NewStyle().
		Foreground(inks[s&inkMask].colour(t.profile)).
		Background(papers[paper>>paperShift].colour(t.profile)).
		Bold(s&Bold != 0).Italic(s&Italic != 0).Underline(s&Underline != 0).
		Reverse(s&Reverse != 0 || paper == Selected && !hasPapers)
}

// opening asks Lip Gloss once for each style, since rendering each piece of text takes
// about 20 times as long (BenchmarkPaint).
func (t *Theme) opening(s Style) string {
	if t.renderer == nil {
		return ""
	}
	if known := t.openings[s].Load(); known != nil {
		return *known
	}
	sequence, _, _ := strings.Cut(t.gloss(s).Render("x"), "x")
	t.openings[s].Store(&sequence)
	return sequence
}

// Paint returns text in a style. It does not make the text safe.
func (t *Theme) Paint(style Style, text string) string {
	var b strings.Builder
	t.Write(&b, style, text)
	return b.String()
}

// Write appends text in a style to b.
func (t *Theme) Write(b *strings.Builder, style Style, text string) {
	opening := t.opening(style)
	if opening == "" || text == "" {
		b.WriteString(text)
		return
	}
	b.WriteString(opening)
	b.WriteString(text)
	b.WriteString(termenv.CSI + termenv.ResetSeq + "m")
}
