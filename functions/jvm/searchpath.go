package jvm

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/functions/jvm/outline"
	"udaflab/functions/project"
)

// A searchPath is a class path in which each build file has been replaced by its project's sources and libraries.
type searchPath struct {
	entries []string
	// given holds the entries that the user named, which no project brought.
	given      []string
	processors []string
	encoding   string
	buildFile  string // the first, if there was any
	version    string // the stamp of entries
}

// settle asks the build tool about each build file on classpath. An encoding that is given wins over theirs.
func settle(ctx context.Context, classpath []string, encoding string) (path searchPath, err error) {
	path.encoding = encoding
	for _, entry := range classpath {
		if !project.IsBuildFile(entry) || !isFile(entry) {
			path.entries, path.given = append(path.entries, entry), append(path.given, entry)
			continue
		}
		modules, err := project.Open(ctx, entry)
		if err != nil {
			return path, err
		}
		all := project.Merge(modules)
		path.entries = slices.Concat(path.entries, all.Sources, all.Classpath)
		path.processors = append(path.processors, all.Processors...)
		path.encoding, path.buildFile = cmp.Or(path.encoding, all.Encoding), cmp.Or(path.buildFile, entry)
	}
	path.version, err = stamp(slices.Concat(path.entries, path.processors))
	path.version += path.encoding
	return path, err
}

// sources returns none, ready to be read in the path's encoding.
func (p searchPath) sources() sources { return sources{encoding: p.encoding, buildFile: p.buildFile} }

// strays returns the package of each source in classpath's folders that is not where its package line leads.
func (s sources) strays(classpath []string) map[string]string {
	packages := map[string]string{}
	for _, folder := range slices.DeleteFunc(slices.Clone(classpath), isFile) {
		paths, _ := project.SourcesIn(folder) // in a huge folder, those that it came to
		for _, path := range paths {
			text, err := s.read(path)
			name := outline.Of(text).Package
			if err == nil && filepath.Dir(path) != filepath.Join(folder, pathOf(name)) {
				packages[path] = name
			}
		}
	}
	return packages
}

// declaring returns the stray source of a class, or "".
func (s sources) declaring(class string, classpath []string) string {
	var paths []string
	for path, name := range s.strays(classpath) {
		if filepath.Join(pathOf(name), filepath.Base(path)) == sourcePath(class) {
			paths = append(paths, path)
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return append(paths, "")[0]
}
