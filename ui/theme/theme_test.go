package theme

import (
	"bytes"
	"math"
	"strconv"
	"testing"

	"github.com/muesli/termenv"
)

func TestPaint(t *testing.T) {
	for name, c := range map[string]struct {
		theme *Theme
		style Style
		want  string
	}{
		"a pipe gets plain text":         {For(&bytes.Buffer{}), Bad | Bold, "x"},
		"no colour keeps bold":           {New(termenv.Ascii, true), Bad | Bold, "\x1b[1mx\x1b[0m"},
		"no colour reverses a selection": {New(termenv.Ascii, true), Selected, "\x1b[7mx\x1b[0m"},
		"sixteen colours":                {New(termenv.ANSI, true), Bad | Italic, "\x1b[3;31mx\x1b[0m"},
		"a light background":             {New(termenv.ANSI256, false), Accent, "\x1b[38;5;26mx\x1b[0m"},
		"a dark background":              {New(termenv.ANSI256, true), Accent, "\x1b[38;5;75mx\x1b[0m"},
	} {
		if got := c.theme.Paint(c.style, "x"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// contrast is WCAG's ratio for two colours written as #rrggbb.
func contrast(a, b string) float64 {
	luminance := func(hex string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			channel, _ := strconv.ParseUint(hex[1+2*i:3+2*i], 16, 8)
			sum += weight * math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestInksCanBeReadOnLightAndDark(t *testing.T) {
	for ink := Muted; ink < inkCount; ink++ {
		least := 4.0
		if ink == Faint {
			least = 2.5
		}
		light, dark := contrast(inks[ink].light, "#ffffff"), contrast(inks[ink].dark, "#1c1c1c")
		if min(light, dark) < least {
			t.Errorf("ink %d has contrast %.1f on light and %.1f on dark", ink, light, dark)
		}
	}
}

// BenchmarkPaint sets a Theme beside a Lip Gloss style that is made once and renders each piece.
func BenchmarkPaint(b *testing.B) {
	t := New(termenv.TrueColor, true)
	b.Run("theme", func(b *testing.B) {
		for b.Loop() {
			t.Paint(Accent|Bold, "terminatePartial")
		}
	})
	b.Run("lipgloss", func(b *testing.B) {
		style := t.gloss(Accent | Bold)
		for b.Loop() {
			style.Render("terminatePartial")
		}
	})
}
