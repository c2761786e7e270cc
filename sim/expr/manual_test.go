package expr

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/functions.md")

const manualPath = "../../docs/functions.md"

func TestManualIsCurrent(t *testing.T) {
	opening, err := os.ReadFile("testdata/opening.md")
	if err != nil {
		t.Fatal(err)
	}
	want := string(opening) + manualTables()
	if *update {
		if err := os.WriteFile(manualPath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(manualPath); string(got) != want {
		t.Errorf("%s is out of date (%v); run go test ./sim/expr -update", manualPath, err)
	}
}

func manualTables() string {
	var out strings.Builder
	cell := strings.NewReplacer("|", `\|`).Replace
	prose := strings.NewReplacer("|", `\|`, "*", `\*`, "$", `\$`, "[", `\[`).Replace
	for _, g := range groups() {
		fmt.Fprintf(&out, "\n## %s\n\n| Usage | Result |\n| --- | --- |\n", g.title)
		for _, f := range g.functions {
			summary := prose(f.summary)
			for _, synonym := range f.names()[1:] {
				summary += " Also `" + cell(synonym) + "`."
			}
			fmt.Fprintf(&out, "| `%s` | %s |\n", cell(f.usage), summary)
		}
	}
	return out.String()
}
