package cases

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"udaflab/sim/value"
	"udaflab/ui/workbench/kit/widget"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the flag picks another

func TestACellReadsBackAsItIsSpelt(t *testing.T) {
	text, _ := value.ParseType("string")
	awkward := rapid.SampledFrom([]string{"", "NULL", "null", " a", `"q"`, "a\tb\n", "\x1b[2J", "007", "北京", `a\b`, "\xff"})
	for seed := range 300 {
		want := rapid.OneOf(awkward, rapid.String()).Example(seed)
		typed := widget.NewInput(spell(want)).Text()
		if got, err := parse(typed, text); err != nil || got != want {
			t.Fatalf("%q is spelt %s, which reads as %q, %v", want, typed, got, err)
		}
	}
}

func TestTypedCells(t *testing.T) {
	for _, c := range []struct{ kind, typed, want string }{
		{"int", " 7 ", "7"}, {"int", "", "NULL"}, {"string", "null", "NULL"}, {"string", `""`, `""`},
		{"array<int>", "[1, null]", "[1, NULL]"}, {"map<int,string>", `{"1": "a"}`, `{1: "a"}`},
		{"tinyint", "300", `"300" does not fit the type tinyint`},
	} {
		kind, _ := value.ParseType(c.kind)
		v, err := parse(c.typed, kind)
		got := value.Show(v)
		if err != nil {
			got = err.Error()[:min(len(c.want), len(err.Error()))]
		}
		if got != c.want {
			t.Errorf("%q as %s gives %s, not %s", c.typed, c.kind, got, c.want)
		}
	}
}
