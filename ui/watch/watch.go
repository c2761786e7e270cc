// Package watch tells when files have been saved.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long files must be left alone, since one save is several events.
const settle = 60 * time.Millisecond

// A Watcher watches a set of files and folders. It is safe for concurrent use.
type Watcher struct {
	events *fsnotify.Watcher
	mutex  sync.Mutex
	paths  map[string]bool
}

// New returns a watcher of nothing.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	return &Watcher{events: events, paths: map[string]bool{}}, nil
}

// Close ends the watch, and any Wait.
func (w *Watcher) Close() error { return w.events.Close() }

// Add watches more paths, which need not exist yet. It watches the folder of
// each, because many editors save by renaming a new file over the old.
func (w *Watcher) Add(paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range paths {
		target, _ := filepath.EvalSymlinks(path)
		for _, name := range []string{path, target} {
			if absolute, err := filepath.Abs(name); err == nil && name != "" {
				w.add(absolute)
			}
		}
	}
}

// Set watches these paths in place of all others.
func (w *Watcher) Set(paths ...string) {
	w.mutex.Lock()
	maps.DeleteFunc(w.paths, func(_ string, watched bool) bool { return watched })
	w.mutex.Unlock()
	w.Add(paths...)
}

// add watches the nearest folder that exists, since a build may remove a jar's folder and make it again.
// It ignores one that cannot be watched: reading from it reports the cause.
func (w *Watcher) add(path string) {
	w.paths[path] = true
	folder := filepath.Dir(path)
	for errors.Is(w.events.Add(folder), fs.ErrNotExist) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		_ = w.events.Add(path)
	}
}

// Wait returns nil once something watched has changed and settled.
func (w *Watcher) Wait(ctx context.Context) error {
	_, err := w.Next(ctx)
	return err
}

// A Save is the last change that was seen.
type Save struct {
	Path string // empty if it is unknown
	Seen time.Time
}

// Next is Wait, and also says what it waited for.
func (w *Watcher) Next(ctx context.Context) (last Save, err error) {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return Save{}, fsnotify.ErrClosed
			}
			if w.covers(event) {
				last, settled = Save{event.Name, time.Now()}, time.After(settle)
			}
		case <-w.events.Errors:
			last.Seen, settled = time.Now(), time.After(settle) // events were lost, so anything may have changed
		case <-settled:
			return last, nil
		case <-ctx.Done():
			return Save{}, ctx.Err()
		}
	}
}

func (w *Watcher) covers(event fsnotify.Event) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	path := event.Name
	switch watched, named := w.paths[path]; {
	case event.Op == fsnotify.Chmod:
		return false
	case named:
		return watched
	case w.paths[strings.TrimSuffix(path, "-wal")]:
		// SQLite's newest rows; a reader creates the file, but never writes it
		return event.Has(fsnotify.Write)
	case w.paths[filepath.Dir(path)]:
		return filepath.Base(path)[0] != '.'
	case event.Has(fsnotify.Write):
		return false
	}
	return w.descend(path)
}

// descend follows a folder that has come or gone on the way to watched paths,
// and reports whether one of those is there.
func (w *Watcher) descend(folder string) (arrived bool) {
	for path, watched := range w.paths {
		if watched && strings.HasPrefix(path, folder+string(filepath.Separator)) {
			w.add(path)
			_, err := os.Stat(path)
			arrived = arrived || err == nil
		}
	}
	return arrived
}

// SavedSince returns one of paths that has been written since a moment, or "".
// It finds a save that came too early for a Watcher.
func SavedSince(moment time.Time, paths ...string) string {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && info.ModTime().After(moment) && info.ModTime().Before(time.Now()) {
			return path
		}
	}
	return ""
}

// Ignore leaves out a file of a watched folder, such as one that the watcher's owner writes.
func (w *Watcher) Ignore(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if absolute, err := filepath.Abs(path); err == nil && path != "" {
		w.paths[absolute] = false
	}
}
