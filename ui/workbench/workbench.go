// Package workbench is the terminal interface. Its packages, each built on those before it:
//
//	screen     the stack of screens, keys as data, help and background jobs
//	show       values, and how they changed
//	highlight  source code
//	widget     lists, grids, prompts and dialogs
//	textarea   a text of several lines
//	editor     the command for the user's own editor
//	cursor     a run and the position in it
//	viewer     values in full
//	pane       the stepper's panes, with their focus and layout
//	plans      the plan controls, and the comparison of two plans
//	tables     the table browser
//	lineup     two runs' calls side by side
//	presenter  the dataflow drawn large
//	lines      one call of a script, line by line
//	queries    the query editor
//	picker     the file picker
//	cases      test cases, and the editor of rows
//	faults     check's findings
//	navigate   breakpoints, search and marks
//	profile    where a run's work and memory went
//	stepper    the screen that walks through a run
//	tutor      a stepper that gives a lesson
//	home       the first screen, and the list of lessons
//	drive      keys in and screens out, for tests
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

	"udaflab/datasets/scenario"
	"udaflab/sim/lab"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/screens/home"
	"udaflab/ui/workbench/screens/stepper"
	"udaflab/ui/workbench/screens/tutor"
)

// A Start says what the workbench opens on.
type Start struct {
	Spec *lab.Spec // nil is the home screen
	// Course opens the list of lessons, and Lesson, if set, one of them or a user's own.
	Course bool
	Lesson *scenario.Scenario
}

// Screens pushes the first screens. Esc leads home from a bundled scenario,
// but not from the user's own, which the home screen could not open again.
func (s Start) Screens(app *screen.App, l *lab.Lab) {
	switch {
	case s.Spec != nil:
		if s.Spec.Scenario.Bundled {
			app.Push(home.New(app, l))
		}
		stepper.Open(app, l, *s.Spec)
	case s.Lesson != nil && !s.Lesson.Bundled:
		tutor.Open(app, l, s.Lesson, func() {})
	default:
		first := home.New(app, l)
		if app.Push(first); s.Course {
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
