// Package cases shows a scenario's test cases, edits the rows of a run, and saves runs as cases.
// A stepper makes one Desk, which runs the cases in the background and opens both screens.
package cases

import (
	"udaflab/sim/lab"
	"udaflab/sim/lang"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// A Desk is what the screens of this package share, for as long as a cursor lives.
type Desk struct {
	app    *screen.App
	cursor *cursor.Cursor
	suite  *suite

	edited   bool          // the cursor's given rows, if it has any, came from the editor
	question screen.Screen // the last that Confirm asked
}

// NewDesk returns the desk for a cursor.
func NewDesk(app *screen.App, l *lab.Lab, c *cursor.Cursor) *Desk {
	return &Desk{app: app, cursor: c, suite: newSuite(app, l, c)}
}

// Stop abandons the cases that are running.
func (d *Desk) Stop() { d.suite.close() }

// Unsaved reports whether rows have been edited and not saved.
func (d *Desk) Unsaved() bool { return d.edited && len(d.cursor.Spec().Given) > 0 }

// Status returns a few words for a header, if there are unsaved rows or failing cases.
func (d *Desk) Status() text.Line {
	switch failed := d.suite.count().failed; {
	case d.Unsaved():
		return text.Styled(theme.Warning, lang.T("unsaved rows (R)"))
	case failed == 1:
		return text.Styled(theme.Bad, lang.T("✗ 1 case fails (T)"))
	case failed > 1:
		return text.Styled(theme.Bad, lang.Sprintf("✗ %s cases fail (T)", words.Number(failed)))
	}
	return nil
}
