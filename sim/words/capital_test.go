package words

import "testing"

func TestCapitalChangesOnlyTheFirstLetter(t *testing.T) {
	for text, want := range map[string]string{"": "", "hive on": "Hive on", "été": "Été", "没有调用": "没有调用"} {
		if got := Capital(text); got != want {
			t.Errorf("Capital(%q) = %q, want %q", text, got, want)
		}
	}
}
