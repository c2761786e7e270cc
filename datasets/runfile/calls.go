package runfile

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
)

const (
	// longText is the size from which a cell of calls is kept in pieces.
	longText = 256
	// wholeBytes is how much of long collections is looked at, unless all is asked for. The file grows only by
	// what changed, but each look at a buffer takes time for all of it.
	wholeBytes = 64 << 20
	// reportEvery is how many calls are written between reports of progress.
	reportEvery = 256
)

// callColumns are those of udaflab_calls, which are among the fields of trace.Trace.Fields.
var callColumns = []string{
	"step", "task", "function", "mode", "method", "key", "buffer_id", "args", "returns", "buffer", "error",
}

// A callWriter writes the rows of udaflab_calls and, unless they are nil, the lists of details.
type callWriter struct {
	*writer
	insert, update *sql.Stmt
	details, whole *listWriter
	abridged       []bool // by step
	err            error
}

func (w *callWriter) write(ctx context.Context) error {
	w.abridged = make([]bool, w.trace.Len()+1)
	for _, task := range w.trace.Tasks {
		if task.Len() == 0 {
			continue
		}
		watch := trace.Watch{To: task.Len(), Look: lifecycle.LookBrief, Surroundings: w.details != nil}
		watch.Visit = func(index int, detail trace.Detail) bool { return w.add(w.trace.Step(task.First+index), detail) }
		if err := w.trace.Recall(ctx, task, watch); err != nil || w.err != nil {
			return cmp.Or(w.err, err)
		}
		if err := w.fillUp(task); err != nil {
			return err
		}
	}
	return w.makeWhole(ctx)
}

// fillUp writes the calls that a replay did not reach, as it can where a function is not repeatable.
func (w *callWriter) fillUp(task *trace.Task) error {
	for w.written < task.Last() && w.err == nil {
		w.add(w.trace.Step(w.written+1), trace.Detail{Unrepeatable: true})
	}
	return w.err
}

func (w *callWriter) add(step trace.Step, detail trace.Detail) bool {
	if step.Number%reportEvery == 0 {
		w.report("writing calls", step.Number, w.trace.Len())
	}
	cells := make([]any, len(callColumns))
	fields := w.trace.Fields(step, detail)
	for i, name := range fields.Names {
		switch at := slices.Index(callColumns, name); name {
		case "args", "returns", "buffer":
			cells[at] = w.cell(value.JSON(fields.Values[i]))
		case "key":
			cells[at] = string(value.JSON(fields.Values[i]))
		default:
			if at >= 0 {
				cells[at] = fields.Values[i]
			}
		}
	}
	_, w.err = w.insert.Exec(cells...)
	w.written, w.abridged[step.Number] = step.Number, detail.IsAbridged()
	if w.details != nil {
		w.details.detail(detail)
		w.details.add(step.Number)
	}
	return w.err == nil
}

// cell returns JSON as udaflab_calls holds it: as text, or as the id of a piece.
func (w *callWriter) cell(text []byte) any {
	if len(text) < longText {
		return string(text)
	}
	return w.pieces.put(text, true)
}

// makeWhole looks again at the calls in which a collection was cut, for as long as that is affordable.
// After that it looks only at those that give a value, where a buffer is at its largest.
func (w *callWriter) makeWhole(ctx context.Context) error {
	stopped, err := w.lookAgain(ctx, 1, func(trace.Step) bool { return true })
	if stopped == 0 || err != nil {
		return err
	}
	const format = "from step %s on, most buffers keep only the two ends of a collection of more than %d elements; " +
		"writing it with --whole keeps them all"
	w.notices = append(w.notices, fmt.Sprintf(format, words.Number(stopped), lifecycle.BriefLength))
	_, err = w.lookAgain(ctx, stopped, func(step trace.Step) bool { return step.Method.GivesValue() })
	return err
}

// lookAgain makes some calls whole, and returns the step at which it had looked at too much, or 0.
func (w *callWriter) lookAgain(ctx context.Context, from int, picks func(trace.Step) bool) (stopped int, err error) {
	unlimited := w.options.Whole || w.trace.Len() <= trace.WholeSteps
	tour := trace.Tour{From: from, To: w.trace.Len(), Look: lifecycle.LookWhole, Before: w.details != nil}
	tour.Only = func(step trace.Step) bool { return w.abridged[step.Number] && picks(step) }
	spent := 0
	err = w.trace.Walk(ctx, tour, func(step trace.Step, detail trace.Detail) bool {
		if spent > cmp.Or(w.options.WholeBytes, wholeBytes) && !unlimited {
			stopped = step.Number
			return false
		}
		if detail.IsAbridged() { // as in a run file that does not have it whole
			return true
		}
		w.report("writing long buffers", step.Number, w.trace.Len())
		text := value.JSON(w.trace.Plain(detail.After.Buffer))
		spent += len(text) + value.Size(detail.After.Fields) + value.Size(detail.After.Statics)
		if step.Buffer != 0 {
			_, w.err = w.update.Exec(w.cell(text), step.Number)
		}
		if w.whole != nil {
			w.whole.state(detail.Before)
			w.whole.state(detail.After)
			w.whole.add(step.Number)
		}
		return w.err == nil
	})
	return stopped, cmp.Or(w.err, err)
}

func (w *writer) writeRecords(list *listWriter) {
	numbers := map[lifecycle.Method]int{}
	for i, method := range lifecycle.Methods() {
		numbers[method] = i
	}
	for _, task := range w.trace.Tasks {
		for i, r := range task.Records() {
			for _, n := range [...]int32{
				int32(numbers[r.Method]), int32(r.Mode), int32(r.Reason), int32(r.Use),
				int32(r.Buffer), r.Key, r.Row, r.Live,
			} {
				list.int(int(n))
			}
			list.add(task.First + i)
		}
	}
}
