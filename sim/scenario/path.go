package scenario

import (
	"path/filepath"
	"strings"
)

// IsFile reports whether a path is named as a scenario file is.
func IsFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml"
}

// OfRunFile returns the scenario that stands for a run file.
func OfRunFile(path string) *Scenario {
	return &Scenario{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), RunFile: path}
}

// IsScript reports whether a function's Where names a Starlark file.
func IsScript(where string) bool { return strings.EqualFold(filepath.Ext(where), ".star") }

// IsSource reports whether a function's Where names a file, and not a class.
func IsSource(where string) bool { return IsScript(where) || filepath.Ext(where) == ".java" }

// Within returns what a path means in a file in dir.
func Within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// RelativeTo returns path as it is written in a file in dir. An absolute one stays so.
func RelativeTo(dir, path string) string {
	if relative, err := filepath.Rel(Absolute(dir), Absolute(path)); err == nil && !filepath.IsAbs(path) {
		return filepath.ToSlash(relative)
	}
	return path
}

// Absolute returns path from the root, or as it is if there is no current folder.
func Absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// FromHere returns an absolute path as it is written from the current folder, where it can be.
func FromHere(path string) string {
	if relative, err := filepath.Rel(Absolute("."), path); err == nil {
		return relative
	}
	return path
}
