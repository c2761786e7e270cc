package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/piglatin"
	"udaflab/sim/scenario"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
)

// A Verdict says whether a run did what its case expects.
type Verdict struct {
	Run    *Run
	Passed bool
	// Skipped, if set, says why the case cannot run on this machine.
	Skipped string
	// Problem is one line on what went wrong. Where an error is the cause, it is in Run.Err.
	Problem  string
	Expected []value.Row
	// Missing indexes the expected rows that did not come, and Extra the run's rows that were not expected.
	Missing, Extra []int
	// Row and Column are the first wrong cell of the run's result, or -1.
	Row, Column int
	// ExpectedRow is the expected row that Row should have been, or -1.
	ExpectedRow int

	misordered bool // the rows are right, and only their order is not
}

// Failed reports whether the case ran, and did not do what it expects.
func (v Verdict) Failed() bool { return v.Problem != "" }

// Test runs a spec and marks it.
func (l *Lab) Test(ctx context.Context, spec Spec) Verdict { return Mark(l.Run(ctx, spec, Options{})) }

// Mark holds a run against its case. With no case, the run only has to succeed.
func Mark(run *Run) Verdict {
	v := Verdict{Run: run, Row: -1, Column: -1, ExpectedRow: -1}
	c := cmp.Or(run.Case, &scenario.Case{})
	v.Skipped = whySkipped(run)
	switch {
	case v.Skipped != "":
		return v
	case c.ExpectError != "" && run.Err == nil:
		v.Problem = fmt.Sprintf("expected an error with %q, but the run succeeded", c.ExpectError)
	case c.ExpectError != "" && !strings.Contains(run.Err.Error(), c.ExpectError):
		v.Problem = fmt.Sprintf("expected an error with %q, but got another", c.ExpectError)
	case c.ExpectError != "":
	case run.Err != nil:
		v.Problem = "the run failed"
	case c.Expect != nil && run.Trace() == nil:
		v.Problem = "the case expects rows, but its script has no query"
	case c.Expect != nil:
		v.compare(c.Expect, run.Trace(), run.Spec.Scenario.Check.Ruler())
	}
	v.Passed = v.Problem == ""
	return v
}

// Step returns the call that best explains a failure: the one that produced the wrong cell, or else the last.
// t is the verdict's trace, or that of another run of its spec.
func (v Verdict) Step(t *trace.Trace) int {
	if t.Failure == nil && v.Row >= 0 && v.Row < len(t.Rows) && v.Column < len(t.Columns) {
		return cmp.Or(t.CellStep(v.Row, v.Column), t.Len())
	}
	return t.Len()
}

func (v *Verdict) compare(expect *scenario.Rows, t *trace.Trace, ruler value.Ruler) {
	var err error
	if t.Engine().HasTuples() {
		v.Expected, t, err = piglatin.Expectation(expect, t)
	} else {
		v.Expected, err = expect.Typed(t.Columns)
	}
	if err != nil {
		v.Problem = "the expected rows do not fit the query's columns: " + err.Error()
		return
	}
	v.Missing, v.Extra = ruler.Unmatched(v.Expected, t.Rows)
	switch {
	case len(v.Missing) > 0 && len(v.Extra) > 0:
		v.Row = v.Extra[0]
		got := t.Rows[v.Row]
		v.ExpectedRow = slices.MinFunc(v.Missing, func(a, b int) int {
			return compareMisses(wrongCells(v.Expected[a], got, ruler), wrongCells(v.Expected[b], got, ruler))
		})
		v.blame(t, v.Expected[v.ExpectedRow], ruler)
	case len(v.Missing) > 0:
		v.Problem = fmt.Sprintf("%s did not come, such as %s",
			words.CountInEnglish(len(v.Missing), "expected row"), t.ShowRow(v.Expected[v.Missing[0]]))
	case len(v.Extra) > 0:
		v.Row, v.Column = v.Extra[0], len(t.Columns)-1
		v.Problem = fmt.Sprintf("%s too many, such as %s",
			words.CountInEnglish(len(v.Extra), "row"), t.ShowRow(t.Rows[v.Row]))
	case t.Plan.Query.Ordered:
		for i := 0; i < len(t.Rows) && v.Problem == ""; i++ {
			if wrong := wrongCells(v.Expected[i], t.Rows[i], ruler); len(wrong) > 0 {
				v.Row, v.Column, v.ExpectedRow, v.misordered = i, wrong[0], i, true
				v.Problem = fmt.Sprintf("the rows are right, but out of order from row %d", i+1)
			}
		}
	}
}

func (v *Verdict) blame(t *trace.Trace, expected value.Row, ruler value.Ruler) {
	got := t.Rows[v.Row]
	v.Column = wrongCells(expected, got, ruler)[0]
	v.Problem = fmt.Sprintf("%s in row %d is %s, but should be %s",
		t.Columns[v.Column].Name, v.Row+1, t.Show(got[v.Column]), t.Show(expected[v.Column]))
}

// compareMisses prefers the row whose first wrong cell comes later, since keys come first, and then the one with fewer.
func compareMisses(a, b []int) int {
	return cmp.Or(cmp.Compare(b[0], a[0]), cmp.Compare(len(a), len(b)))
}

func wrongCells(expected, got value.Row, ruler value.Ruler) []int {
	var wrong []int
	for i := range got {
		if !ruler.Same(expected[i], got[i]) {
			wrong = append(wrong, i)
		}
	}
	return wrong
}
