package pigvalue

import (
	"path"
	"path/filepath"
)

// AbsolutePath is LoadFunc's own relativeToAbsolutePath.
func AbsolutePath(location, folder string) string {
	if path.IsAbs(location) || filepath.IsAbs(location) {
		return location
	}
	return path.Join(folder, location)
}
