package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func write(path string) error { return os.WriteFile(path, []byte("x"), 0o600) }

func TestEveryWayOfSavingIsSeen(t *testing.T) {
	for name, save := range map[string]func(path string) error{
		"in place": write,
		"by rename": func(path string) error {
			return errors.Join(write(path+".new"), os.Rename(path+".new", path))
		},
		"keeping a backup": func(path string) error { return errors.Join(os.Rename(path, path+"~"), write(path)) },
		"to a log":         func(path string) error { return write(path + "-wal") },
		"in a new folder": func(path string) error {
			return errors.Join(os.RemoveAll(filepath.Dir(path)), os.Mkdir(filepath.Dir(path), 0o700), write(path))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, path := watching(t)
			for range 2 {
				if err := save(path); err != nil {
					t.Fatal(err)
				}
				expectSave(t, w)
			}
		})
	}
}

// watching returns a watcher of one file, in a folder of its own.
func watching(t *testing.T) (*Watcher, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "target", "f.jar")
	w, err := New()
	if err = errors.Join(err, os.Mkdir(filepath.Dir(path), 0o700), write(path)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	w.Add(path)
	return w, path
}

func expectSave(t *testing.T, w *Watcher) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	if err := w.Wait(ctx); err != nil {
		t.Fatal(err)
	}
}

func TestOtherFilesAreNotSaves(t *testing.T) {
	w, old := watching(t)
	path := old + ".2"
	w.Set(path)
	if err := errors.Join(write(path), write(old), write(path+".swp")); err != nil {
		t.Fatal(err)
	}
	if last, err := w.Next(t.Context()); last.Path != path {
		t.Errorf("got %s, %v", last, err)
	}
}

func TestSavedSinceIgnoresAClockThatIsAhead(t *testing.T) {
	_, path := watching(t)
	now := time.Now()
	for age, want := range map[time.Duration]string{time.Hour: "", time.Second: path, -time.Hour: ""} {
		if err := os.Chtimes(path, now, now.Add(-age)); err != nil {
			t.Fatal(err)
		}
		if got := SavedSince(now.Add(-time.Minute), path); got != want {
			t.Errorf("saved %s ago: got %q", age, got)
		}
	}
}
