package jvm

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"

	"udaflab/functions/jvm/toolchain"
)

// A compilation is kept in the cache folder, so that a second command on the same source need not compile it.
type compilation struct {
	Version string // the class path's stamp
	Paths   []string
	Digest  string // of the sources' text
	Classes map[string][]byte
}

func (f *Function) compilationPath() (string, error) {
	jars := toolchain.JoinPath(f.tools.Hive.Core())
	return toolchain.CachePath("compiled-v1", f.sources.files[0].Path, f.tools.JDK.Home(), jars)
}

func (s sources) digest() string {
	texts := make([]string, len(s.files))
	for i, file := range s.files {
		texts[i] = file.Text
	}
	return toolchain.Digest(texts...)
}

// recall fills in f's classes and other sources, if an earlier compilation still holds.
func (f *Function) recall() bool {
	path, _ := f.compilationPath()
	data, err := os.ReadFile(path)
	var kept compilation
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) != nil || kept.Version != f.version {
		return false
	}
	current := sources{f.sources.encoding, []*javaFile{f.sources.files[0]}}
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
func (f *Function) remember() {
	kept := compilation{f.version, f.sources.paths(), f.sources.digest(), f.classes}
	path, err := f.compilationPath()
	if err != nil || !f.sources.unchanged() || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "draft")
	if err != nil {
		return
	}
	encodeErr := gob.NewEncoder(draft).Encode(kept)
	if draft.Close() != nil || encodeErr != nil || os.Rename(draft.Name(), path) != nil {
		_ = os.Remove(draft.Name())
	}
}
