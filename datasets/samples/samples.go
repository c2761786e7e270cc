// Package samples holds the scenarios that are compiled into the binary.
package samples

import (
	"cmp"
	"embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"udaflab/datasets/scenariofile"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

//go:embed *.yaml
var bundled embed.FS

const extension = ".yaml"

// Names returns the names of the bundled scenarios, in teaching order.
func Names() []string {
	entries, _ := bundled.ReadDir(".") // what is embedded can always be read
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), extension))
	}
	for _, name := range twinned {
		names = append(names, name+twinSuffix)
	}
	orders := make(map[string]int, len(names))
	for _, name := range names {
		text, _ := read(name)
		orders[name] = orderOf(text)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(orders[a], orders[b]) })
	return names
}

// orderOf finds the order key without the cost of parsing YAML. A scenario with none goes last.
func orderOf(text string) int {
	order := math.MaxInt
	if _, rest, found := strings.Cut("\n"+text, "\norder:"); found {
		_, _ = fmt.Sscan(rest, &order) // Load refuses what is not a number
	}
	return order
}

// Load returns a fresh copy of the bundled scenario called name.
func Load(name string) (*scenario.Scenario, error) {
	text, err := read(name)
	if err != nil {
		problem := fmt.Sprintf("no bundled scenario is called %q", name)
		return nil, &source.Error{Message: problem, Hint: source.Suggest(name, Names()), Cause: err}
	}
	s, err := scenariofile.Parse(&source.File{Name: name + extension, Text: text})
	if err != nil {
		return nil, err
	}
	s.Bundled = true
	return s, nil
}

func read(name string) (string, error) {
	if original, isTwin := strings.CutSuffix(name, twinSuffix); isTwin && slices.Contains(twinned, original) {
		text, err := read(original)
		return twinOf(text), err
	}
	text, err := bundled.ReadFile(name + extension)
	return string(text), err
}
