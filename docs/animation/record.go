package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const (
	quiet    = 300 * time.Millisecond // without output, after which a screen counts as drawn
	passing  = 280 * time.Millisecond // for which a screen on the way to a beat is shown
	mostKeys = 100                    // for one beat
)

// A frame is a screen, as SVG for each of its lines.
type frame struct {
	lines []string
	lasts time.Duration
}

type terminal struct {
	mutex    sync.Mutex
	emulator *vt.Emulator
	written  time.Time
}

func (t *terminal) Write(output []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.written = time.Now()
	return t.emulator.Write(output)
}

// settled waits for the program to stop drawing.
func (t *terminal) settled() (shown string, lines []string) {
	for lines == nil {
		time.Sleep(quiet)
		t.mutex.Lock()
		shown = t.emulator.String()
		if time.Since(t.written) >= quiet && strings.TrimSpace(shown) != "" {
			lines = drawScreen(t.emulator)
		}
		t.mutex.Unlock()
	}
	return shown, lines
}

// record builds the program, starts it with args in an empty home, and plays the beats.
// Frames begin at the first beat's end.
func record(args []string, beats []beat) (frames []frame, err error) {
	home, err := os.MkdirTemp("", "udaflab-animation")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(home)) }()
	program := exec.Command(filepath.Join(home, "udaflab"), args...)
	if output, err := exec.Command("go", "build", "-o", program.Path, "udaflab").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	program.Dir = home
	program.Env = []string{"HOME=" + home, "TERM=xterm-256color", "COLORTERM=truecolor", "UDAFLAB_THEME=dark"}
	file, err := pty.StartWithSize(program, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, program.Process.Kill(), file.Close()) }()
	t := &terminal{emulator: vt.NewEmulator(columns, rows)}
	go func() { _, _ = io.Copy(t, file) }()
	go func() { _, _ = io.Copy(file, t.emulator) }() // its answers to the program's questions
	t.settled()
	for i, b := range beats {
		passed, err := t.play(file, b)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			passed = passed[len(passed)-1:]
		}
		frames = append(frames, passed...)
	}
	return frames, nil
}

func (t *terminal) play(keyboard io.Writer, b beat) (frames []frame, err error) {
	for range mostKeys {
		if _, err := io.WriteString(keyboard, b.key); err != nil {
			return nil, err
		}
		shown, lines := t.settled()
		if strings.Contains(strings.Join(strings.Fields(shown), " "), b.until) {
			return append(frames, frame{lines, b.linger}), nil
		}
		frames = append(frames, frame{lines, passing})
	}
	return nil, fmt.Errorf("the screen never showed %q", b.until)
}
