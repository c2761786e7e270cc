// Package course holds the lessons and the talk that are compiled into the binary.
// Each lesson is a scenario file, named for its place in the course and then for itself.
package course

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"udaflab/datasets/scenariofile"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

//go:embed *.yaml
var bundled embed.FS

//go:embed talk/talk.yaml
var talk string

// Talk returns a fresh copy of the talk, which is a lesson outside the course.
func Talk() (*scenario.Scenario, error) { return parse("talk", talk) }

// Names returns the names of the lessons, in the order in which they are taken.
func Names() []string {
	entries, _ := bundled.ReadDir(".") // what is embedded can always be read
	names := make([]string, len(entries))
	for i, entry := range entries {
		_, names[i], _ = strings.Cut(strings.TrimSuffix(entry.Name(), ".yaml"), "-")
	}
	return names
}

// Load returns a fresh copy of the lesson called name, which must be one of Names.
func Load(name string) (*scenario.Scenario, error) {
	entries, _ := bundled.ReadDir(".")
	text, _ := bundled.ReadFile(entries[slices.Index(Names(), name)].Name())
	return parse(name, string(text))
}

func parse(name, text string) (*scenario.Scenario, error) {
	s, err := scenariofile.Parse(&source.File{Name: name + ".yaml", Text: text})
	if err == nil {
		s.Bundled = true
	}
	return s, err
}

// All returns the lessons in order. They are shared, and must not be changed.
func All() ([]*scenario.Scenario, error) { return loadAll() }

var loadAll = sync.OnceValues(func() (all []*scenario.Scenario, err error) {
	for _, name := range Names() {
		s, err := Load(name)
		if err != nil {
			return all, err
		}
		all = append(all, s)
	}
	return all, nil
})
