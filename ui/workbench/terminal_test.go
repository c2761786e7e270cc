//go:build unix

package workbench_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// A terminal is the real program in a pseudo-terminal.
type terminal struct {
	t       *testing.T
	command *exec.Cmd
	pty     *os.File

	mutex    sync.Mutex
	emulator *vt.Emulator
}

var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(buildDir, "udaflab")
	if output, err := exec.Command("go", "build", "-o", path, "udaflab").CombinedOutput(); err != nil {
		return string(output), err
	}
	return path, nil
})

var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "udaflab"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(buildDir) }()
	m.Run()
}

// program returns the command for the real binary, with a home and a current folder of its own.
func program(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	path, err := binary()
	if err != nil {
		t.Fatalf("%v: %s", err, path)
	}
	command := exec.CommandContext(t.Context(), path, args...)
	command.Dir = t.TempDir()
	command.Env = []string{"TERM=xterm-256color", "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	return command
}

func startTerminal(t *testing.T, command *exec.Cmd) *terminal {
	t.Helper()
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: 100, Rows: 30})
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, command: command, pty: file, emulator: vt.NewEmulator(100, 30)}
	t.Cleanup(func() { _ = file.Close() })
	go func() { _, _ = io.Copy(term, file) }()
	go func() { _, _ = io.Copy(file, term.emulator) }() // its answers to the program's questions
	return term
}

func (term *terminal) Write(output []byte) (int, error) {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.emulator.Write(output)
}

func (term *terminal) until(what string, holds func() bool) {
	term.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		term.mutex.Lock()
		done, screen := holds(), term.emulator.String()
		term.mutex.Unlock()
		if done {
			return
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("waited in vain for %s:\n%s", what, screen)
		}
	}
}

// send types keys, and waits until the screen shows each of some texts.
func (term *terminal) send(keys string, wanted ...string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
	for _, each := range wanted {
		term.until(each, func() bool { return strings.Contains(strings.Join(strings.Fields(term.emulator.String()), " "), each) })
	}
}

func TestTheRealProgramFromHomeToTheLastStepAndBack(t *testing.T) {
	const right, left, escape = "\x1b[C", "\x1b[D", "\x1b"
	term := startTerminal(t, program(t))
	term.send("", "Take the course", "Average fare by city")
	term.send("j\r", "step 5/35")
	term.send(strings.Repeat(right, 3), "step 8/35", "10.0 → 18.0")
	term.send(strings.Repeat(right, 27), "step 35/35", "Oslo 12.5")
	term.send(strings.Repeat(left, 33), "step 1/35", "while the query compiles")
	term.send(escape, "Step through a run")
	term.send("q")
	if err := term.command.Wait(); err != nil {
		t.Errorf("quitting: %v", err)
	}
	term.until("the terminal to be restored", func() bool { return !term.emulator.IsAltScreen() })
}

func TestASignalLeavesTheTerminalRestored(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			term := startTerminal(t, program(t, "average"))
			term.send("", "step 5/35")
			must(t, term.command.Process.Signal(signal))
			term.until("the terminal to be restored", func() bool { return !term.emulator.IsAltScreen() })
			must(t, term.command.Wait())
		})
	}
}

func TestWithNoTerminalItPointsToRun(t *testing.T) {
	output, err := program(t, "average").CombinedOutput()
	if err == nil || !strings.Contains(string(output), "needs a terminal") || !strings.Contains(string(output), "udaflab run") {
		t.Errorf("got %v: %s", err, output)
	}
}
