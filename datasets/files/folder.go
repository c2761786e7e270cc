package files

import (
	"os"
	"path/filepath"
	"strings"
)

// list returns the files of the table at path, in order. As Hadoop does, it
// passes over names that start with _ or a dot, such as _SUCCESS.
func list(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, pathError(path, err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, pathError(path, err)
	}
	var paths []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "_"), strings.HasPrefix(name, "."), isLitter(name):
		case entry.IsDir():
			return nil, problem(path, "it holds the folder %s, and a table's folder holds only files", name).
				WithHint("load that folder, or move it out")
		default:
			paths = append(paths, filepath.Join(path, name))
		}
	}
	if len(paths) > MaxFiles {
		return nil, problem(path, "it holds %d files, and the limit is %d", len(paths), MaxFiles)
	}
	return paths, nil
}

// isLitter reports whether name is a file that Windows or Office makes, and hides.
func isLitter(name string) bool {
	return strings.HasPrefix(name, "~$") || strings.EqualFold(name, "Thumbs.db") ||
		strings.EqualFold(name, "desktop.ini")
}

// ExpandHome replaces a leading ~/ with the home folder, as a shell would, for a path that was typed elsewhere.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}
