package show_test

import (
	"slices"
	"testing"

	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
)

func plain(lines []text.Line) (all []string) {
	for _, line := range lines {
		all = append(all, line.String())
	}
	return all
}

func TestCodeWrapsBetweenWords(t *testing.T) {
	got := plain(show.WrapCode(text.Plain("ObjectInspectorFactory.getStandardList(element)"), 2, 24))
	if want := []string{"ObjectInspectorFactory", "  .getStandardList(", "  element)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATreeFoldsWhatStayedAndKeepsWhatChanged(t *testing.T) {
	field := scene.Field{Before: `[1000,2000,3000,4000]`, After: `[1000,2000,3000,4000,5000]`}
	got := plain(show.For(nil).Tree(nil, field.Tree(), 20, 3))
	if want := []string{"JSON 4 → 5 items", "⋮ 4 as before", "+ 5000"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
