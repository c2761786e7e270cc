package lab

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"udaflab/datasets/files"
	"udaflab/datasets/scenario"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// waysKept is how many readings of one file are kept.
const waysKept = 4

// A readWay is everything but a file's content that decides its table.
type readWay struct {
	Name    string
	Columns []value.Field
	Options scenario.ReadOptions
	Text    table.TextFormat
}

type reading struct {
	way    readWay
	stamp  string
	loaded files.Loaded
}

// A fileCache keeps tables until their files change, so that a rerun does not read them again.
type fileCache struct {
	mutex  sync.Mutex
	byPath map[string][]reading
}

func (c *fileCache) get(path string, way readWay, load func() (files.Loaded, error)) (files.Loaded, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	stamp := stampOf(path)
	current := slices.DeleteFunc(c.byPath[path], func(r reading) bool { return r.stamp != stamp || stamp == "" })
	if c.byPath == nil {
		c.byPath = map[string][]reading{}
	}
	c.byPath[path] = current
	if i := slices.IndexFunc(current, func(r reading) bool { return reflect.DeepEqual(r.way, way) }); i >= 0 {
		return current[i].loaded, nil
	}
	loaded, err := load()
	if err == nil {
		c.byPath[path] = append(current[max(len(current)+1-waysKept, 0):], reading{way, stamp, loaded})
	}
	return loaded, err
}

// stampOf changes whenever a file, or any file in a folder, does. It is empty if there is none to look at.
func stampOf(path string) string {
	path, _ = files.SplitPath(path)
	root, err := filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	var stamp strings.Builder
	if log, err := os.Stat(root + "-wal"); err == nil { // a SQLite file's newest rows
		fmt.Fprintln(&stamp, log.Size(), log.ModTime().UnixNano())
	}
	_ = filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error { // the reader reports what cannot be read
		if info, err := os.Stat(name); err == nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return stamp.String()
}
