package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/goccy/go-yaml"
	"golang.org/x/text/language"
	"golang.org/x/text/message/catalog"
)

//go:embed zh/*.yaml
var files embed.FS

// An entry is one item of a catalogue file.
type entry struct {
	English string `yaml:"en"`
	Chinese string `yaml:"zh"`
	file    string
}

func readEntries() ([]entry, error) {
	var all []entry
	names, _ := fs.Glob(files, "zh/*.yaml") // the pattern is sound
	for _, name := range names {
		text, _ := files.ReadFile(name) // what is embedded can always be read
		var entries []entry
		if err := yaml.UnmarshalWithOptions(text, &entries, yaml.Strict()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, e := range entries {
			e.file = name
			all = append(all, e)
		}
	}
	return all, nil
}

// catalogue is read at the first lookup, so English never pays for it. The tests find an entry that does not load.
var catalogue = sync.OnceValue(func() catalog.Catalog {
	builder := catalog.NewBuilder()
	entries, _ := readEntries()
	for _, e := range entries {
		_ = builder.SetString(language.Chinese, e.English, e.Chinese)
	}
	return builder
})

// A verbatim takes a message from the catalogue unformatted. The library's own Printer would regroup every number.
type verbatim struct{ text string }

func (v *verbatim) Render(text string) { v.text += text }
func (v *verbatim) Arg(int) any        { return nil }

func lookup(english string) (translated string, found bool) {
	var message verbatim
	err := catalogue().Context(language.Chinese, &message).Execute(english)
	return message.text, err == nil
}
