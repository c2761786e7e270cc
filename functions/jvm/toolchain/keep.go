package toolchain

import (
	"os"
	"path/filepath"
)

// Keep writes a file at a CachePath, whole or not at all. Failing costs only time, so it is not reported.
func Keep(path string, data []byte) {
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "draft")
	if err != nil {
		return
	}
	_, writeErr := draft.Write(data)
	if draft.Close() != nil || writeErr != nil || os.Rename(draft.Name(), path) != nil {
		_ = os.Remove(draft.Name())
	}
}
