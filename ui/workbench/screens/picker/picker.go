// Package picker lets the user choose a file, settle how it is read, and have it as a table.
//
// Fill in a Picker and Open it. The user walks the folders and then settles a form, which reads
// the file again after each change. FirstQuery writes a query for the table that comes of it.
package picker

import (
	"udaflab/sim/lab"
	"udaflab/sim/lang"
	"udaflab/sim/scenario"
	"udaflab/sim/table"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/screen"
)

// A Picker asks for a table or a scenario. Its screens close before it answers.
type Picker struct {
	App *screen.App
	Lab *lab.Lab
	// Replaces names the tables of the present query, in place of which a file can be read.
	Replaces []string
	// Table gets the chosen table: how to read it, and what came of that.
	Table func(scenario.Table, *table.Table)
	// Scenario gets a chosen scenario file.
	Scenario func(*scenario.Scenario)
	// Folder is where browsing starts, and is left where it ended. Empty is the current folder.
	Folder string
}

// Open shows the files.
func (p *Picker) Open() { p.App.Push(newBrowser(p)) }

const (
	// firstLine is that of a box's content, under the heading and the border.
	firstLine = 2
	// wide is the least width at which the preview stands beside a list, and not under it.
	wide = 72
)

// arrange draws a heading, a list and a preview, and returns the list's width.
func arrange(path text.Line, list, preview func(width, height int) []text.Line, width, height int) ([]text.Line, int) {
	lines := []text.Line{text.Join(text.Banner(lang.T("Open a file  ")), path)}
	height--
	if width >= wide {
		left := min(max(width/3, 34), 52)
		return append(lines, text.Beside(left, list(left, height), preview(width-left, height))...), left
	}
	return append(append(lines, list(width, height-height/2)...), preview(width, height/2)...), width
}
