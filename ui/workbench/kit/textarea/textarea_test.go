package textarea

import (
	"math/rand/v2"
	"strings"
	"testing"

	bubbles "github.com/charmbracelet/bubbles/textarea"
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
		a.Type(tea.KeyMsg{Type: test.key})
		if marked(a) != test.to {
			t.Errorf("%s on %q gives %q, not %q", test.key, test.from, marked(a), test.to)
		}
	}
}

func TestUpAndDownKeepTheColumn(t *testing.T) {
	a := New("城市名\nx\nabcd", highlight.Query)
	a.MoveRows(-1)
	if !a.MoveRows(-1) || marked(a) != "城市|名\nx\nabcd" || a.MoveRows(-1) {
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
	a.Redo()
	if marked(a) != "  ab|" {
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
			drawn += strings.TrimSuffix(line.String(), " ")
			if line.Width() > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		if want := strings.NewReplacer("\t", "    ", "\x1b", `\x1b`).Replace(a.text); drawn != want {
			t.Fatalf("drew %q for %q", drawn, want)
		}
		for a.Move(0); a.caret < len(a.text); a.Move(a.next()) {
			at := a.caret
			a.MoveTo(a.Place(at))
			if a.caret != at {
				t.Fatalf("offset %d of %q comes back as %d", at, a.text, a.caret)
			}
		}
	}
}

// If Bubbles' textarea comes to keep these texts, it may be able to replace this package.
func TestBubblesWouldChangeTheText(t *testing.T) {
	for name, query := range map[string]string{
		"a tab":         "SELECT split(line, '\t')",
		"Hive's ctrl-a": "SELECT split(line, '\x01')",
		"many lines":    strings.Repeat("1,\n", 10_001),
	} {
		if New(query, highlight.Query).Text() != query {
			t.Errorf("an Area changes %s", name)
		}
		theirs := bubbles.New()
		theirs.CharLimit, theirs.MaxHeight = 0, 0
		theirs.SetValue(query)
		if theirs.Value() == query {
			t.Errorf("Bubbles now keeps %s", name)
		}
	}
}
