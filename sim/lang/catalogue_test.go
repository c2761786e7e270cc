package lang

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
)

// proseKeys are the keys of a scenario file whose values are shown through Bundled.
var proseKeys = []string{"title", "group", "notes", "say", "ask", "task", "hints"}

// addProse adds the prose under a node of a scenario file. Tables and anchors hold data, whatever their keys.
func addProse(keys map[string]string, place, key string, node any) {
	switch node := node.(type) {
	case string:
		if slices.Contains(proseKeys, key) {
			keys[strings.TrimSpace(node)] = place
		}
	case []any:
		for _, item := range node {
			addProse(keys, place, key, item)
		}
	case map[string]any:
		if slices.Contains([]string{"tables", "given", "expect", "at", "plan"}, key) {
			return
		}
		for inner, item := range node {
			addProse(keys, place, inner, item)
		}
	}
}

func addBundledKeys(t *testing.T, keys map[string]string) {
	for _, folder := range []string{"samples", "course", "course/*"} {
		names, _ := filepath.Glob("../../datasets/" + folder + "/*.yaml")
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			var file any
			if err := yaml.Unmarshal(text, &file); err != nil {
				t.Fatal(err)
			}
			addProse(keys, name, "", file)
		}
	}
}

func TestCatalogueHasWhatTheProgramSaysAndNoMore(t *testing.T) {
	keys := keysInSource(t)
	addBundledKeys(t, keys)
	entries, err := readEntries()
	if err != nil {
		t.Fatal(err)
	}
	homes := map[string]string{}
	for _, e := range entries {
		if home, twice := homes[e.English]; twice {
			t.Errorf("%s: also in %s: %q", e.file, home, e.English)
		}
		homes[e.English] = e.file
		if keys[e.English] == "" {
			t.Errorf("%s: stale: %q", e.file, e.English)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if homes[key] == "" {
			t.Errorf("%s: missing: %q", keys[key], key)
		}
	}
}

var placeholder = regexp.MustCompile(`%%|%(?:\[(\d+)\])?([-+#0-9.]*[a-zA-Z])|\{[a-z]+\}`)

// placeholders returns the names in braces, and each verb with the number of its argument.
func placeholders(text string) []string {
	var all []string
	argument := 0
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		if match[2] == "" {
			all = append(all, match[0])
			continue
		}
		argument++
		if match[1] != "" {
			argument, _ = strconv.Atoi(match[1])
		}
		all = append(all, fmt.Sprint(argument, match[2]))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestPlaceholdersAreComparedByArgument(t *testing.T) {
	english := placeholders("%d of %s for {key}")
	for text, same := range map[string]bool{
		"{key} %[2]s %[1]d": true, "{key} %s %d": false, "%d %s": false, "%d %s {row}": false, "{key} %d": false,
	} {
		if slices.Equal(english, placeholders(text)) != same {
			t.Errorf("%q: want same to be %v", text, same)
		}
	}
}

func TestEveryEntryLoadsAndKeepsItsPlaceholders(t *testing.T) {
	entries, err := readEntries()
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if got, _ := lookup(e.English); got == "" || got != e.Chinese {
			t.Errorf("%s: %q gives %q, not %q", e.file, e.English, got, e.Chinese)
		}
		if !slices.Equal(placeholders(e.English), placeholders(e.Chinese)) {
			t.Errorf("%s: the placeholders differ: %q and %q", e.file, e.English, e.Chinese)
		}
	}
}
