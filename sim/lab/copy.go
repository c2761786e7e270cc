package lab

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/lazy"
	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

// A Copy is a place for the user's own copy of a bundled script or Java class.
type Copy struct {
	// Root is the script, or the folder that holds a Java class's packages.
	Root string
	info lifecycle.Info
}

// CopyOf returns the nth place, counted from 1, for a copy in the current folder: my_avg.star, then my_avg_2.star.
func CopyOf(info lifecycle.Info, n int) Copy {
	name := info.Sources[0].Name
	root := strings.TrimSuffix(name, path.Ext(name))
	if n > 1 {
		root = fmt.Sprintf("%s_%d", root, n)
	}
	if info.Language != lifecycle.Java {
		root += path.Ext(name)
	}
	return Copy{root, info}
}

// FreeCopyOf returns the first place that nothing has taken.
func FreeCopyOf(info lifecycle.Info) Copy { return freeCopyIn("", info) }

func freeCopyIn(dir string, info lifecycle.Info) Copy {
	for n := 1; ; n++ {
		place := CopyOf(info, n)
		place.Root = filepath.Join(dir, place.Root)
		if _, err := os.Lstat(place.Root); err != nil {
			return place
		}
	}
}

var packageLine = lazy.Regexp(`(?m)^package ([\w.]+);`)

// Path returns where one of the function's sources is in the copy.
func (c Copy) Path(file *source.File) string {
	if c.info.Language != lifecycle.Java {
		return c.Root
	}
	folder := ""
	if match := packageLine().FindStringSubmatch(file.Text); match != nil {
		folder = strings.ReplaceAll(match[1], ".", "/")
	}
	return filepath.Join(c.Root, folder, file.Name)
}

// Found reports whether the copy is on disk, and whether it is still as the sample is.
func (c Copy) Found() (found, unchanged bool) {
	unchanged = true
	for _, file := range c.info.Sources {
		onDisk, err := os.ReadFile(c.Path(file))
		if err != nil {
			return false, false
		}
		unchanged = unchanged && string(onDisk) == file.Text
	}
	return true, unchanged
}

// WriteCopy makes a copy. It never overwrites a file.
func (l *Lab) WriteCopy(c Copy) error {
	for _, file := range c.info.Sources {
		if err := os.MkdirAll(filepath.Dir(c.Path(file)), 0o777); err != nil {
			return fmt.Errorf("%s cannot be made: %w", c.Root, errors.Unwrap(err))
		}
		if err := l.data.CreateFile(c.Path(file), []byte(file.Text)); err != nil {
			return err
		}
	}
	return nil
}

// Using returns s with the copy in place of the sample, under every name that the sample has.
func (l *Lab) Using(s Spec, c Copy) Spec {
	main := c.info.Sources[0]
	own := slices.Clone(s.Functions)
	if !s.Scenario.Bundled {
		own = append(own, s.Scenario.Functions...)
	}
	for _, name := range slices.Sorted(maps.Keys(l.sampleFunctions())) {
		sample := l.sampleFunctions()[name]
		hidden := slices.ContainsFunc(own, scenario.FunctionNamed(name))
		if path.Base(sample.Where) == main.Name && !hidden {
			s.Functions = append(slices.Clip(s.Functions), scenario.Function{Name: sample.Name, Where: c.Path(main)})
			s.Copied = append(slices.Clip(s.Copied), name)
		}
	}
	return s
}
