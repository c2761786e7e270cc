package textarea

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"udaflab/ui/highlight"
)

func marked(a *Area) string { return a.text[:a.caret] + "|" + a.text[a.caret:] }

func TestKeys(t *testing.T) {
	for _, test := range []struct {
		from string
		key  tea.KeyType
		to   string
	}{
		{"ae\u0301|", tea.KeyBackspace, "a|"},
		{"a\n|b", tea.KeyBackspace, "a|b"},
		{"|", tea.KeyBackspace, "|"},
		{"|城市", tea.KeyRight, "城|市"},
		{"max(my_fare) |", tea.KeyCtrlW, "max(|"},
		{"a|b\nc", tea.KeyCtrlK, "a|\nc"},
		{"a|\nc", tea.KeyCtrlK, "a|c"},
		{"a\nbc|", tea.KeyHome, "a\n|bc"},
		{"a|, bc d", tea.KeyCtrlRight, "a, bc| d"},
	} {
		before, after, _ := strings.Cut(test.from, "|")
		a := New(before+after, highlight.Query)
		a.Move(len(before))
		if a.Type(tea.KeyMsg{Type: test.key}); marked(a) != test.to {
			t.Errorf("%s on %q gives %q, not %q", test.key, test.from, marked(a), test.to)
		}
	}
}

func TestUpAndDownKeepTheColumn(t *testing.T) {
	a := New("城市名\nx\nabcd", highlight.Query)
	if a.MoveRows(-1); !a.MoveRows(-1) || marked(a) != "城市|名\nx\nabcd" || a.MoveRows(-1) {
		t.Errorf("got %q", marked(a))
	}
}

func TestUndoGoesByWords(t *testing.T) {
	a := New("  ", highlight.Query)
	for _, r := range "ab cd" {
		a.Insert(string(r))
	}
	a.Break()
	for _, want := range []string{"  ab cd\n  |", "  ab cd|", "  ab |", "  ab|", "  |"} {
		if got := marked(a); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
		a.Undo()
	}
	if a.Redo(); marked(a) != "  ab|" {
		t.Errorf("redo gives %q", marked(a))
	}
}

func TestRowsFitLoseNothingAndPlaceEveryCharacter(t *testing.T) {
	pieces := []string{"a", "select", " ", " ", "\n", "\t", "城", "e\u0301", "\x1b", "'", "👩‍🔬"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var b strings.Builder
		for range random.IntN(40) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		a, width, drawn := New(b.String(), highlight.Query), 5+random.IntN(20), ""
		for i, row := range a.Rows(width) {
			if i > 0 && !row.Continued {
				drawn += "\n"
			}
			line := a.Draw(i)
			if drawn += strings.TrimSuffix(line.String(), " "); line.Width() > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		if want := strings.NewReplacer("\t", "    ", "\x1b", `\x1b`).Replace(a.text); drawn != want {
			t.Fatalf("drew %q for %q", drawn, want)
		}
		for a.Move(0); a.caret < len(a.text); a.Move(a.next()) {
			at := a.caret
			if a.MoveTo(a.Place(at)); a.caret != at {
				t.Fatalf("offset %d of %q comes back as %d", at, a.text, a.caret)
			}
		}
	}
}
