package exec

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/plan"
	"udaflab/sim/query"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// pigWork is what a worker keeps for Pig's functions. None of their calls waits in a batch.
type pigWork struct {
	evalFuncs []*evaluator // in the order in which they were made
	group     *group       // whose bag is in hand, if any
	tally     trace.PigTally
}

// Ask makes the calls that compile a Pig site, as far as one method, and returns
// that method's answer: NULL if the function has none. The trace holds those calls.
func Ask(ctx context.Context, site *lifecycle.Site, method lifecycle.Method, settings plan.Settings, options Options) (value.Value, *trace.Trace, error) {
	r := newRun(&plan.Plan{Query: &query.Query{Span: site.Span}, Settings: settings, Uses: []plan.Use{{Site: site}}}, options)
	r.question = &question{method: method}
	t, err := r.all(ctx)
	return r.question.answer, t, err
}

// A question is the last call of a run that only compiles.
type question struct {
	method lifecycle.Method
	answer value.Value
}

// declarePig makes the calls that a function gets while Pig parses and plans.
func (w *worker) declarePig(site *lifecycle.Site) error {
	e, err := w.construct(site, nil)
	if err != nil {
		return err
	}
	for _, c := range planningCalls(e) {
		outcome, err := w.ask(c)
		if err != nil {
			return err
		}
		if q := w.run.question; q != nil && q.method == c.method {
			if !w.replaying {
				q.answer = outcome.Value
			}
			break
		}
	}
	w.release(e.self)
	return nil
}

func planningCalls(e *evaluator) []call {
	switch use := e.site.Pig; use.As {
	case lifecycle.PigLoad:
		return []call{e.pigCall(lifecycle.RelativeToAbsolutePath, use.Path, use.Folder), e.pigCall(lifecycle.GetSchema, use.Location)}
	case lifecycle.PigStore:
		return []call{e.pigCall(lifecycle.CheckSchema, pigvalue.Schema(use.Input))}
	default:
		return []call{e.pigCall(lifecycle.GetArgToFuncMapping), e.pigCall(lifecycle.OutputSchema, pigvalue.Schema(use.Input))}
	}
}

// construct makes an instance of a Pig function. It counts as a buffer, since it holds the state.
func (w *worker) construct(site *lifecycle.Site, reader lifecycle.Reader) (*evaluator, error) {
	e, err := w.newEvaluator(site, lifecycle.NoMode)
	if err != nil {
		return nil, err
	}
	if e.self = w.addBuffer(e); site.Pig.As == lifecycle.PigEval {
		w.pig.evalFuncs = append(w.pig.evalFuncs, e)
	}
	c := e.pigCall(lifecycle.Construct, site.Pig.Constructor...)
	c.setup = &lifecycle.Setup{Site: site, Reader: reader}
	_, err = w.ask(c)
	return e, err
}

func (e *evaluator) pigCall(method lifecycle.Method, args ...value.Value) call {
	return call{on: e, method: method, key: noKey, buffer: e.self, args: args}
}

// callPig makes a call for the group in hand, if any.
func (w *worker) callPig(e *evaluator, method lifecycle.Method, reason lifecycle.Reason, args ...value.Value) (value.Value, error) {
	c := e.pigCall(method, args...)
	if c.reason = reason; w.pig.group != nil {
		c.key = w.pig.group.id
	}
	outcome, err := w.ask(c)
	return outcome.Value, err
}

// askEach makes calls whose answers do not matter.
func (w *worker) askEach(calls ...call) (err error) {
	for i := 0; i < len(calls) && err == nil; i++ {
		_, err = w.ask(calls[i])
	}
	return err
}

// execPig calls exec, or makes one of a function's other methods, as Pig's base classes do.
func (w *worker) execPig(e *evaluator, args value.Row) (value.Value, error) {
	bag := slices.IndexFunc(args, func(arg value.Value) bool { return pigvalue.Tuples(arg) != nil })
	switch info := e.site.Function.Info(); {
	case info.Defines(lifecycle.Exec) && bag >= 0 && w.pig.group != nil:
		return w.callPig(e, lifecycle.Exec, lifecycle.WholeBag, args...)
	case info.Defines(lifecycle.Exec):
		return w.callPig(e, lifecycle.Exec, lifecycle.Usual, args...)
	case info.IsAccumulator():
		if _, err := w.callPig(e, lifecycle.Cleanup, lifecycle.BeforeBatches); err != nil {
			return nil, err
		}
		if _, err := w.callPig(e, lifecycle.Accumulate, lifecycle.ForExec, args...); err != nil {
			return nil, err
		}
		return w.takeValue(e)
	case bag < 0:
		return nil, nil
	}
	outputs := value.Array{}
	for _, tuple := range pigvalue.Tuples(args[bag]) {
		output, err := w.callPig(e, lifecycle.Initial, lifecycle.ForExec, slices.Replace(slices.Clone(args), bag, bag+1, value.Value(value.Array{tuple}))...)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, output)
	}
	return w.callPig(e, lifecycle.FinalStage, lifecycle.ForExec, outputs)
}

// takeValue gets an accumulator's answer, and cleans it up.
func (w *worker) takeValue(e *evaluator) (value.Value, error) {
	answer, err := w.callPig(e, lifecycle.GetValue, lifecycle.Usual)
	if err == nil {
		_, err = w.callPig(e, lifecycle.Cleanup, lifecycle.Usual)
	}
	return answer, err
}

// finishPig ends a task. A combiner is no task of its own in Hadoop, so its instances are just dropped.
func (w *worker) finishPig() (err error) {
	for i := 0; i < len(w.pig.evalFuncs) && err == nil && w.task.Stage.Role != plan.Combine; i++ {
		_, err = w.ask(w.pig.evalFuncs[i].pigCall(lifecycle.Finish))
	}
	return err
}

// Warn implements lifecycle.Warner, for expressions.
func (w *worker) Warn(warning lifecycle.Warning) { w.pig.tally.Warn(warning, w.count-1) }

// tallyPig keeps what a call wrote and warned of, and shows the warnings after what it printed.
func (w *worker) tallyPig(outcome *lifecycle.Outcome) {
	if !w.replaying {
		w.pig.tally.Written = append(w.pig.tally.Written, outcome.Written...)
	}
	var shown strings.Builder
	for _, warning := range outcome.Warnings {
		if w.pig.tally.Warn(warning, w.count); shown.Len() < lifecycle.MaxOutput {
			fmt.Fprintf(&shown, "warning %s: %s\n", warning.Kind, warning.Message)
		}
	}
	outcome.Output += shown.String()
}

func newPigOperator(op plan.Op, l link) operator {
	switch op := op.(type) {
	case *plan.Load:
		return &load{link: l, site: op.Site}
	case *plan.Store:
		return &store{link: l, op: op}
	case *plan.Commit:
		return &commit{link: l, site: op.Site}
	case *plan.Flatten:
		return &flatten{link: l, widths: op.Widths, packs: slices.Contains(op.Widths, query.AnyWidth)}
	case *plan.Bags:
		return &bags{link: l, op: op}
	default:
		panic(fmt.Sprintf("exec: unknown operator %T", op))
	}
}
