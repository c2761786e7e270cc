package jvm

import (
	"bytes"
	"encoding/gob"
	"os"
	"slices"

	"udaflab/functions/jvm/toolchain"
)

// A compilation is kept in the cache folder, so that a second command on the same source need not compile it.
type compilation struct {
	Version string // the class path's stamp
	Paths   []string
	Digest  string // of the sources' text
	Classes map[string][]byte
}

// compilationPath returns the place for a compilation of the sources that f has so far, or "" if there is no cache.
func (f *Function) compilationPath() string {
	inputs := append(f.sources.paths(), f.tools.JDK.Home(), toolchain.JoinPath(f.tools.Hive.Core()))
	path, _ := toolchain.CachePath("compiled-v1", inputs...)
	return path
}

func (s sources) digest() string {
	texts := make([]string, len(s.files))
	for i, file := range s.files {
		texts[i] = file.Text
	}
	return toolchain.Digest(texts...)
}

// recall fills in f's classes and other sources, if an earlier compilation still holds.
func (f *Function) recall(path string) bool {
	data, err := os.ReadFile(path)
	var kept compilation
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) != nil || kept.Version != f.version {
		return false
	}
	current := f.sources
	current.files = slices.Clone(current.files)
	for _, path := range kept.Paths {
		if _, err := current.add(path); err != nil {
			return false
		}
	}
	if current.digest() != kept.Digest {
		return false
	}
	f.sources, f.classes = current, kept.Classes
	return true
}

// remember keeps f's compilation if it can. Failing costs only time.
func (f *Function) remember(path string) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(compilation{f.version, f.sources.paths(), f.sources.digest(), f.classes})
	if err == nil && path != "" && f.sources.unchanged() {
		toolchain.Keep(path, data.Bytes())
	}
}
