// Package check finds lifecycle faults. It knows no function by name, and no host.
//
// It gathers the rows that reached a function in the user's own runs, and derives more. An Execution
// is some of those rows in splits, with a Route by which an engine runs them. Each probe describes
// executions, whose answers are held against a reference's. A difference is shrunk, put down to a cause
// by changing the calls until it goes away, traced to its first call, and put in words as a Finding.
package check

import (
	"cmp"
	"context"
	"slices"

	"udaflab/sim/trace"
)

// DefaultBudget is how many executions a function's search tries, unless it runs out of them.
const DefaultBudget = 1200

// An Example is one of the user's own runs.
type Example struct {
	Trace *trace.Trace
	// Confirmed is set where a test case vouches for the answers.
	Confirmed bool
	// Borrowed is set where the run was made only to learn the rows, so its failure is not the user's.
	Borrowed bool
}

// Options tune a check.
type Options struct {
	Seed uint64
	// Budget is how many executions to try for each function; 0 is DefaultBudget.
	// References and shrinking come on top of it.
	Budget int
	// OrderMatters declares that the answer is meant to depend on the order of rows.
	OrderMatters bool
	// Tolerance is the relative error that a sketch may have.
	Tolerance float64
	Files     map[string]string // what functions can read: path to text
	Progress  func(Progress)
}

// Progress says how far the search of all functions has come.
type Progress struct {
	Function, Probe string
	Done, Total     int
}

// A Report is what a check tried and found.
type Report struct {
	Runs     int // every execution that ran
	Searches []Search
	Findings []Finding // the gravest first
}

// A Search is what was tried on one function.
type Search struct {
	Function string // the call, such as f(string, 3)
	// Rows counts the different rows of the user's from which inputs were derived.
	Rows int
	// Reference describes the execution that the others were held against.
	Reference string
	Probes    []Tally
}

// A Tally is what one probe tried.
type Tally struct {
	Name       string
	Executions int
	// Exhaustive is set where the probe has no other executions, and unset where these were a sample.
	Exhaustive bool
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Faults returns the errors and the warnings.
func (r *Report) Faults() []Finding {
	return r.Findings[:len(r.Findings)-r.Count(Note)]
}

// Run checks each function that the examples call. An error means that ctx ended or a host broke.
func Run(ctx context.Context, examples []Example, options Options) (*Report, error) {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	subjects, err := gather(ctx, examples)
	if err != nil {
		return nil, err
	}
	report, budget := &Report{}, options.Budget
	for i, subject := range subjects {
		s := newSearch(ctx, subject, options)
		s.progress = func(probe string, done int) {
			if options.Progress != nil {
				options.Progress(Progress{subject.site.Name, probe, i*budget + done, len(subjects) * budget})
			}
		}
		summary := s.all()
		if s.err != nil {
			return nil, s.err
		}
		report.Runs += s.runs
		report.Searches = append(report.Searches, summary)
		report.Findings = append(report.Findings, s.findings()...)
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return report, nil
}
