package samples

import (
	"math"
	"strings"
	"testing"

	"udaflab/datasets/scenariofile"
	"udaflab/sim/source"
)

func TestEverySampleLoadsInItsOrder(t *testing.T) {
	last := 0
	for _, name := range Names() {
		s, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if s.Order == 0 {
			s.Order = math.MaxInt
		}
		if s.Name != name || !s.Bundled || s.Order < last {
			t.Errorf("%s: named %s, bundled %t, order %d after %d", name, s.Name, s.Bundled, s.Order, last)
		}
		last = s.Order
		text := scenariofile.Format(s)
		if again, err := scenariofile.Parse(&source.File{Name: name, Text: text}); err != nil || scenariofile.Format(again) != text {
			t.Errorf("%s does not read back as it was written: %v\n%s", name, err, text)
		}
	}
}

func TestAnUnknownNameGetsASuggestion(t *testing.T) {
	if _, err := Load("averge"); err == nil || !strings.Contains(err.Error(), "did you mean average?") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkNames(b *testing.B) {
	for b.Loop() {
		Names()
	}
}
