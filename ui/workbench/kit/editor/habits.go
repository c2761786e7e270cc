package editor

import (
	"path/filepath"
	"slices"
	"strings"
)

// habits are how some editors are told a place, and whether they open a window.
type habits struct {
	programs string
	form     string
	windowed bool
}

var known = []habits{
	{"vi vim nvim view nvi elvis vis joe jed mg ne mcedit pico", "+LINE FILE", false},
	{"nano rnano", "+LINE,COLUMN FILE", false},
	{"emacs emacsclient kak micro", "+LINE:COLUMN FILE", false},
	{"hx helix", "FILE:LINE:COLUMN", false},
	{"code codium vscodium cursor windsurf", "--goto FILE:LINE:COLUMN", true},
	{"subl sublime zed zeditor", "FILE:LINE:COLUMN", true},
	{"gvim mvim gedit pluma xed geany bbedit", "+LINE FILE", true},
	{"idea idea64 goland pycharm charm kate kwrite mate", "--line LINE FILE", true},
	{"notepad++", "-nLINE FILE", true},
	{"notepad open xdg", "FILE", true},
}

// habitsOf knows a program under names such as vim.basic, emacs-29.1, code-insiders and Code.exe.
func habitsOf(program string) (habits, bool) {
	name := strings.ToLower(filepath.Base(program))
	if end := strings.IndexAny(name, ".-_"); end >= 0 {
		name = name[:end]
	}
	for _, h := range known {
		if slices.Contains(strings.Fields(h.programs), name) {
			return h, true
		}
	}
	return habits{}, false
}
