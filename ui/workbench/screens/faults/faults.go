// Package faults is the workbench's side of check.
//
// faults.go runs a check, and report.go lists what it found. A finding opens in
// a stepper, to which beside.go adds the other run. save.go writes findings as cases.
package faults

import (
	"context"
	"errors"

	"udaflab/sim/lab"
	"udaflab/ui/workbench/kit/screen"
)

// Check searches spec for faults in a job, and then shows the report. open steps through one of its findings.
func Check(app *screen.App, job *screen.Job, l *lab.Lab, spec lab.Spec, open func(Exhibit)) {
	app.Start(job, "checking", func(ctx context.Context, report screen.Report) func() {
		checked, err := l.Check(ctx, spec, lab.CheckOptions{Progress: func(p lab.Progress) { report("checking "+p.What, p.Done, p.Total) }})
		switch {
		case errors.Is(err, lab.ErrNothingToCheck):
			return func() { app.Warn("The query calls no UDAF, UDTF or function of yours to check.") }
		case err != nil:
			return func() { app.Warn("The check could not run: " + err.Error()) }
		}
		return func() { app.Push(newReport(app, checked, defaultPath(spec), open)) }
	})
}
