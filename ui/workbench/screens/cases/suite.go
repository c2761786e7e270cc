package cases

import (
	"context"
	"reflect"
	"time"

	"udaflab/sim/lab"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// settleDelay lets the run on screen be drawn, and a burst of saves end, before the cases take the processor.
const settleDelay = 200 * time.Millisecond

// A suite runs the scenario's cases in the background, one at a time, and again whenever the code may have changed.
type suite struct {
	app    *screen.App
	lab    *lab.Lab
	cursor *cursor.Cursor

	verdicts map[string]*lab.Verdict // by case; kept while newer ones are on their way
	fresh    map[string]bool
	job      screen.Job
	round    int      // counts the reasons to start again, so that only the last is acted on
	last     lab.Spec // of the last run
	wanted   bool     // the list has been opened
	watched  bool     // and is open now
}

func newSuite(app *screen.App, l *lab.Lab, c *cursor.Cursor) *suite {
	s := &suite{app: app, lab: l, cursor: c, verdicts: map[string]*lab.Verdict{}}
	c.OnRun(s.ran)
	return s
}

// ran starts the cases again after a run.
// Those of a bundled scenario wait until they are asked for, or its function is replaced.
func (s *suite) ran(run *lab.Run) {
	last := s.last
	s.last = run.Spec
	if onlyChoicesDiffer(last, run.Spec) || !s.wanted && !run.Spec.HasOwnFile() && len(run.Spec.Functions) == 0 {
		return
	}
	if s.watched {
		s.restart()
		return
	}
	s.close()
	round := s.round
	s.app.After(settleDelay, func() {
		if s.round == round {
			s.restart()
		}
	})
}

// onlyChoicesDiffer reports whether b is a with another case, query, plan or rows, none of which changes a verdict.
func onlyChoicesDiffer(a, b lab.Spec) bool {
	same := reflect.DeepEqual
	return a.Scenario == b.Scenario && same(a.Functions, b.Functions) && same(a.Tables, b.Tables) &&
		(a.Case != b.Case || !same(a.Query, b.Query) || !same(a.Given, b.Given) || !same(a.Forced, b.Forced))
}

func (s *suite) close() {
	s.round++
	s.job.Abandon()
}

func (s *suite) restart() {
	s.close()
	s.fresh = map[string]bool{}
	s.test(s.cursor.Spec(), 0)
}

func (s *suite) test(spec lab.Spec, index int) {
	if index == len(spec.Scenario.Cases) {
		return
	}
	name := spec.Scenario.Cases[index].Name
	s.app.Start(&s.job, "", func(ctx context.Context, _ screen.Report) func() {
		verdict := s.lab.Test(ctx, spec.ForCase(name))
		return func() {
			s.verdicts[name], s.fresh[name] = &verdict, true
			s.test(spec, index+1)
		}
	})
}

type tally struct{ passed, failed, skipped, waiting int }

func (s *suite) count() (t tally) {
	sc := s.cursor.Spec().Scenario
	if sc == nil {
		return t
	}
	for _, k := range sc.Cases {
		switch v := s.verdicts[k.Name]; {
		case v == nil:
		case v.Skipped != "":
			t.skipped++
		case v.Passed:
			t.passed++
		default:
			t.failed++
		}
		if !s.fresh[k.Name] {
			t.waiting++
		}
	}
	return t
}
