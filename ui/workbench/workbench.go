// Package workbench is the terminal interface: Open runs it on what a Start names.
//
// The packages under screens are what the user sees, and those under kit are what screens are made of.
// A screen may open another, but the kit imports no screen.
package workbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/glossary"
	"udaflab/ui/workbench/screens/home"
	"udaflab/ui/workbench/screens/project"
	"udaflab/ui/workbench/screens/stepper"
	"udaflab/ui/workbench/screens/talk"
	"udaflab/ui/workbench/screens/tutor"
)

// A Start says what the workbench opens on.
type Start struct {
	Spec *lab.Spec // nil is the home screen
	// Places opens the list of their Java functions.
	Places *lab.Places
	// Course opens the list of lessons, and Lesson, if set, one of them or a user's own.
	Course bool
	Lesson *scenario.Scenario
	// Talk is presented to a room.
	Talk *lab.Spec
}

// Screens pushes the first screens. Esc leads home from a bundled scenario,
// but not from the user's own, which the home screen could not open again.
func (s Start) Screens(app *screen.App, l *lab.Lab) {
	app.Everywhere(glossary.Key(app))
	switch {
	case s.Talk != nil:
		talk.Open(app, l, *s.Talk)
	case s.Places != nil:
		project.Open(app, l, *s.Places)
	case s.Spec != nil:
		if s.Spec.Scenario.Bundled {
			app.Push(home.New(app, l))
		}
		stepper.Open(app, l, *s.Spec)
	case s.Lesson != nil && !s.Lesson.Bundled:
		tutor.Open(app, l, s.Lesson, func() {})
	default:
		first := home.New(app, l)
		app.Push(first)
		if s.Course {
			first.OpenCourse(s.Lesson)
		}
	}
}

// Open takes over the terminal until the user quits or a signal comes, and then restores it. Bubble Tea heeds
// interrupts in place of ctx, since one that is typed into the user's editor must not end the workbench.
func Open(ctx context.Context, l *lab.Lab, start Start) error {
	ctx, cancel := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGHUP, syscall.SIGQUIT)
	defer cancel()
	var program *tea.Program
	app := screen.NewApp(ctx, screen.Terminal{
		Theme:  theme.For(os.Stdout),
		Send:   func(msg tea.Msg) { program.Send(msg) },
		Tick:   tea.Tick,
		Folder: screen.UserFolder(),
		Copy:   func(content string) { fmt.Fprint(os.Stdout, ansi.SetSystemClipboard(content)) },
	})
	defer app.Close()
	program = tea.NewProgram(app, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithMouseCellMotion())
	start.Screens(app, l)
	if _, err := program.Run(); err != nil && ctx.Err() == nil && !errors.Is(err, tea.ErrInterrupted) {
		return fmt.Errorf("the workbench stopped: %w", err)
	}
	return nil
}
