package trace

import (
	"context"
	"errors"

	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A Recording is what a real engine's tasks logged, as plain data. It may know much less than a simulation does.
type Recording struct {
	Settings plan.Settings
	Query    source.Span // the statement, if it is known
	// Uses are the functions that were called. A site with no code has a *Described for its Function.
	Uses []plan.Use
	// Tasks come stage by stage, a stage after those that feed it. Each attempt is a task.
	Tasks []RecordedTask

	// Columns and Rows are the result, if it is known. Origins, if set, has the call that gave each row, or nil.
	Columns []value.Field
	Rows    []value.Row
	Origins []*CallRef
	// Failure, if set, is why the job failed. A call's own Failure does not end the run, since a retry may follow.
	Failure string
}

// A RecordedTask is the calls of one attempt, which may have been cut short.
type RecordedTask struct {
	Name  string    // such as map-3 or map-3.lost1
	Stage string    // such as map or reduce2; "" for calls made while compiling
	Role  plan.Role // the same for all of a stage's tasks
	Calls []RecordedCall
}

// A RecordedCall is one call with its details. Detail.Before is worked out from the calls before it.
type RecordedCall struct {
	Use    int // indexes Recording.Uses
	Method lifecycle.Method
	Mode   lifecycle.Mode
	Reason lifecycle.Reason
	Key    value.Row        // as Step.Key, so nil where it is not known
	Buffer lifecycle.Handle // any number that tells the task's buffers apart; 0 is none
	Detail
	// From is the call of an earlier stage that gave the partial which this one takes, if that is known.
	From *CallRef
}

// A CallRef names a call by its indexes in Recording.Tasks and in that task's Calls.
type CallRef struct{ Task, Call int }

// ErrNoCode is the error of whatever needs to run a function of which there is only a record.
var ErrNoCode = errors.New("a run file holds what the function did, and runs no code")

// Described is a function that is known only by its description.
type Described struct {
	About lifecycle.Info
	// Where is the class or the file that it came from, as --function takes it; "" if that is not known.
	Where string
}

// Info implements lifecycle.Function.
func (d *Described) Info() lifecycle.Info { return d.About }

// Start implements lifecycle.Function, and always fails.
func (*Described) Start(context.Context, *lifecycle.Process) (lifecycle.Instance, error) {
	return nil, ErrNoCode
}

// lookUp returns a Replayer that runs nothing, because it has every detail.
func lookUp(details map[*Task][]Detail) Replayer {
	return func(ctx context.Context, task *Task, watch Watch) error {
		if watch.NeedsCode() {
			return ErrNoCode
		}
		for i := watch.From; i < min(watch.To, task.Len()) && ctx.Err() == nil; i++ {
			if watch.Picks(i) && !watch.Visit(i, details[task][i]) {
				break
			}
		}
		return ctx.Err()
	}
}

// NeedsCode reports whether only running the function can serve the watch:
// it asks about lines, or for no detail at all, and so for what the running does.
func (w Watch) NeedsCode() bool { return w.LineDetail() != lifecycle.NoLines || w.Visit == nil }
