package highlight

import (
	"reflect"
	"testing"

	"udaflab/sim/source"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

func TestFile(t *testing.T) {
	keyword := func(word string) text.Line { return text.Styled(theme.Keyword, word).Add(theme.Plain, " ") }
	for file, want := range map[source.File][]text.Line{
		{Name: "f.star", Text: "def f1('#') # if"}: {
			keyword("def").Add(theme.Name, "f1").Add(theme.Plain, "(").Add(theme.String, "'#'").
				Add(theme.Plain, ") ").Add(theme.Comment, "# if"),
		},
		{Name: "F.java", Text: "/* a\r\nif */return 1L"}: {
			text.Styled(theme.Comment, "/* a"),
			text.Join(text.Styled(theme.Comment, "if */"), keyword("return")).Add(theme.Number, "1L"),
		},
		{Name: "f.go", Text: "var `\x1b`"}: {keyword("var").Add(theme.String, "`\\x1b`")},
		{Name: "query", Text: "Select 2"}:  {keyword("Select").Add(theme.Number, "2")},
	} {
		if got := File(&file); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", file.Name, got, want)
		}
	}
}

func TestFlatDropsCommentsAndKeepsStrings(t *testing.T) {
	if got, want := Flat("SELECT 'a  --b' -- why\n  FROM\tt\n"), "SELECT 'a  --b' FROM t"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
