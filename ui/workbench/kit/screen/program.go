package screen

import (
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"
)

// Yield gives the terminal to another program, and calls done when that has ended.
func (a *App) Yield(program *exec.Cmd, done func(error)) {
	if a.terminal.Run != nil {
		a.Launch(program, done)
		return
	}
	a.Command(tea.ExecProcess(program, func(err error) tea.Msg {
		return call(func() {
			a.restoreMouse()
			done(err)
		})
	}))
}

// Launch starts a program that has a window of its own, and calls done if it ends before the workbench does.
func (a *App) Launch(program *exec.Cmd, done func(error)) {
	run := a.terminal.Run
	if run == nil {
		run = (*exec.Cmd).Run
	}
	a.Command(func() tea.Msg {
		err := run(program)
		return call(func() { done(err) })
	})
}
