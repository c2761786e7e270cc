package stepper

import (
	"context"
	"fmt"
	"os"

	"udaflab/sim/lang"

	"udaflab/datasets/runfile"
	"udaflab/sim/lab"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
	"udaflab/ui/workbench/screens/sqlview"
)

const noCode = "This needs to run the function, and a run file holds only what it did."

// needingCode returns a feature whose keys say why they cannot act on a run file.
func needingCode(feature Feature) Feature {
	return func(s *Stepper) []screen.Binding {
		keys := feature(s)
		for i, key := range keys {
			keys[i].Unable = func() string {
				if s.Cursor.Spec().IsRunFile() || key.Unable == nil {
					return screen.When(s.Cursor.Spec().IsRunFile(), lang.T(noCode))
				}
				return key.Unable()
			}
		}
		return keys
	}
}

// querying asks about the run's calls in SQL. It also marks a run file in the header.
func querying(s *Stepper) []screen.Binding {
	s.AddStatus(func() text.Line {
		if !s.Cursor.Spec().IsRunFile() {
			return nil
		}
		return text.Styled(theme.Muted, lang.T("run file"))
	})
	console := sqlview.New(s.App, s.Cursor, s.finder.Jump)
	s.OnClose(console.Forget)
	return screen.Grouped(lang.T("Find"),
		screen.Bind("S", lang.T("query the calls in SQL"), console.Open).Guarded(s.NoTrace))
}

// writeRunFile saves the whole run under a new name.
func (e *exporter) writeRunFile(p *widget.Prompt, path string) {
	if _, err := os.Lstat(path); err == nil {
		p.Refuse(fmt.Errorf("cannot write %s: %w", path, os.ErrExist))
		return
	}
	run := e.Cursor.At().Run
	e.App.Start(&e.job, lang.T("exporting"), func(ctx context.Context, report screen.Report) func() {
		progress := func(p lab.Progress) { report(p.What, p.Done, p.Total) }
		if _, err := runfile.Write(ctx, path, run, runfile.Options{Progress: progress}); err != nil {
			return func() { p.Refuse(err) }
		}
		return func() {
			e.App.Remove(p)
			e.App.Notify(lang.Sprintf("Wrote %s. %s", path, runfile.Warning))
		}
	})
}
