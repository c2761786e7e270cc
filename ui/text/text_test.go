package text

import (
	"flag"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"udaflab/ui/theme"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the flag picks another

func TestSafeMakesCommandsVisible(t *testing.T) {
	for raw, want := range map[string]string{
		"汽油 it's fine":     "汽油 it's fine",
		"\x1b[2Jgone":      `\x1b[2Jgone`,
		"a\nb\tc\r":        `a\nb\tc\r`,
		"\u009b1m\x7f":     `\u009b1m\x7f`,
		"\u202egnp.exe":    `\u202egnp.exe`,
		"half \xe6\xb1 of": `half \xe6\xb1 of`,
	} {
		if got := Safe(raw); got != want {
			t.Errorf("Safe(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestFitCountsCells(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{{"汽油", 6, "汽油  "}, {"汽油柴油", 6, "汽油… "}, {"abcdef", 4, "abc…"}, {"abc", 0, ""}, {"abc", -1, ""}} {
		if got := Fit(c.text, c.width); got != c.want {
			t.Errorf("Fit(%q, %d) = %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestSliceBlanksHalfACharacter(t *testing.T) {
	if got := Plain("a").Add(theme.Bold, "汽油b").Slice(2, 6).String(); got != " 油b" {
		t.Errorf("got %q", got)
	}
}

func TestWrap(t *testing.T) {
	for raw, want := range map[string][]string{
		"one two three":   {"one two", "three"},
		"abcdefghij":      {"abcdefg", "hij"},
		"a\n\n  b":        {"a", "", "  b"},
		"汽油柴油电动":          {"汽油柴", "油电动"},
		"    abcdefgh ij": {"    abc", "defgh", "ij"},
	} {
		var got []string
		for _, line := range Paragraph(0, raw, 7) {
			got = append(got, line.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("Paragraph(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestLinesKeepTheirWidthAndTheirText(t *testing.T) {
	word := rapid.StringOf(rapid.SampledFrom([]rune("ab  汽é\x1b\n")))
	rapid.Check(t, func(t *rapid.T) {
		line := Plain(word.Draw(t, "first")).Add(theme.Bold, word.Draw(t, "second"))
		width := rapid.IntRange(2, 20).Draw(t, "width")
		if got := line.Fit(width).String(); Width(got) != width {
			t.Fatalf("%q is not %d cells", got, width)
		}
		wrapped := line.Wrap(width)
		if Widest(wrapped) > width {
			t.Fatalf("%v is wider than %d", wrapped, width)
		}
		got, want := Join(wrapped...).String(), line.String()
		if strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Fatalf("wrapping made %q of %q", got, want)
		}
	})
}

func TestBarIsFullOnlyWhenDone(t *testing.T) {
	for done, want := range map[int]string{0: "────", 1: "━───", 50: "━━──", 99: "━━━─", 100: "━━━━"} {
		if got := Bar(theme.Plain, done, 100, 4).String(); got != want {
			t.Errorf("%d%% is %s, want %s", done, got, want)
		}
	}
}

func TestCutLeftKeepsTheEnd(t *testing.T) {
	for width, want := range map[int]string{9: "a/汽油/b", 8: "a/汽油/b", 5: "…油/b", 4: "… /b", 0: "…"} {
		if got := Plain("a/汽油/b").CutLeft(width).String(); got != want {
			t.Errorf("in %d cells it is %q, want %q", width, got, want)
		}
	}
}

// BenchmarkBoxes paints two boxes side by side in 160×45 cells, here and with Lip Gloss's borders and joins.
func BenchmarkBoxes(b *testing.B) {
	const width, height = 80, 45
	t := theme.New(termenv.TrueColor, true)
	row := Styled(theme.Name, "iterate").Add(theme.Plain, "(b1, ").Add(theme.Number, "12.5").Add(theme.Muted, ") → 4")
	content := slices.Repeat([]Line{row}, height-BoxHeight)
	paint := func(lines []Line) string {
		painted := make([]string, len(lines))
		for i, line := range lines {
			painted[i] = line.Paint(t)
		}
		return strings.Join(painted, "\n")
	}
	b.Run("lines", func(b *testing.B) {
		box := Box{Border: theme.Faint}
		for b.Loop() {
			paint(Beside(width, box.Draw(content, width, height), box.Draw(content, width, height)))
		}
	})
	b.Run("lipgloss", func(b *testing.B) {
		renderer := lipgloss.NewRenderer(io.Discard)
		renderer.SetColorProfile(termenv.TrueColor)
		box := renderer.NewStyle().Border(border).BorderForeground(lipgloss.Color("#5a6272"))
		box = box.Padding(0, 1).Width(width - 2)
		for b.Loop() {
			lipgloss.JoinHorizontal(lipgloss.Top, box.Render(paint(content)), box.Render(paint(content)))
		}
	})
}
