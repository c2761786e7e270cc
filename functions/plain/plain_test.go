package plain_test

import (
	"context"
	"errors"
	"testing"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// lister collects its arguments. It panics on "panic" and refuses "refuse".
type lister struct{}

type list struct{ items value.Array }

func (l *list) Snapshot(look lifecycle.Look) value.Value {
	return value.Array(plain.Sample(len(l.items), look, func(i int) value.Value { return l.items[i] }))
}

func (lister) Init(mode lifecycle.Mode, _ []lifecycle.Param) (value.Type, error) {
	if mode.GivesPartial() {
		return value.ArrayOf(value.IntType), nil
	}
	return value.ArrayOf(value.StringType), nil
}

func (lister) NewBuffer() (plain.Buffer, error)                     { return &list{}, nil }
func (lister) Reset(b plain.Buffer) error                           { clear(b.(*list).items); return nil }
func (lister) TerminatePartial(b plain.Buffer) (value.Value, error) { return b.(*list).items, nil }
func (lister) Terminate(b plain.Buffer) (value.Value, error)        { return b.(*list).items, nil }
func (l lister) Merge(b plain.Buffer, partial value.Value) error {
	return l.Iterate(b, partial.(value.Array))
}

func (lister) Iterate(b plain.Buffer, args []value.Value) error {
	for _, arg := range args {
		switch arg {
		case "panic":
			panic("as asked")
		case "refuse":
			return errors.New("refused")
		}
		b.(*list).items = append(b.(*list).items, arg)
	}
	return nil
}

const partial1, final, buffer lifecycle.Handle = 40, 7, 900

// started returns an instance with two evaluators, of which the FINAL one made the buffer.
func started(t *testing.T) lifecycle.Instance {
	t.Helper()
	function := plain.Stateless(lifecycle.Info{}, lister{})
	instance, err := function.Start(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	outcomes := run(t, instance,
		lifecycle.Call{Method: lifecycle.Configure, Evaluator: partial1, Setup: &lifecycle.Setup{}},
		lifecycle.Call{Method: lifecycle.Init, Evaluator: partial1, Setup: &lifecycle.Setup{Mode: lifecycle.Partial1}},
		lifecycle.Call{Method: lifecycle.Init, Evaluator: final, Setup: &lifecycle.Setup{Mode: lifecycle.Final}},
		on(final, lifecycle.GetNewAggregationBuffer))
	if len(outcomes) != 4 || !outcomes[0].Absent || outcomes[3].Failure != nil {
		t.Fatalf("got %+v", outcomes)
	}
	return instance
}

func on(evaluator lifecycle.Handle, method lifecycle.Method, args ...value.Value) lifecycle.Call {
	return lifecycle.Call{Method: method, Evaluator: evaluator, Buffer: buffer, Args: args, Look: lifecycle.LookBrief}
}

func run(t *testing.T, instance lifecycle.Instance, calls ...lifecycle.Call) []lifecycle.Outcome {
	t.Helper()
	outcomes := make([]lifecycle.Outcome, len(calls))
	n, err := instance.Run(t.Context(), calls, outcomes)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes[:n]
}

func TestEachEvaluatorReadsASharedBufferWithItsOwnType(t *testing.T) {
	outcomes := run(t, started(t), on(partial1, lifecycle.Iterate, int64(1)),
		on(partial1, lifecycle.TerminatePartial), on(final, lifecycle.Terminate), on(final, lifecycle.Reset))
	if got := value.Show(value.Array{outcomes[1].Value, outcomes[2].Value}); got != `[[1], ["1"]]` {
		t.Errorf("got %s", got)
	}
}

func TestBatchStopsAtAFailureAndStillLooks(t *testing.T) {
	for arg, cause := range map[string]lifecycle.Cause{"panic": lifecycle.Crashed, "refuse": lifecycle.Refused,
		"text": lifecycle.WrongType} {
		outcomes := run(t, started(t), on(partial1, lifecycle.Iterate, int64(1), arg),
			on(partial1, lifecycle.TerminatePartial), on(final, lifecycle.Reset))
		last := outcomes[len(outcomes)-1]
		if last.Failure == nil || last.Failure.Cause != cause || last.State.Buffer.(value.Array)[0] != int64(1) {
			t.Errorf("%s: got %+v", arg, last)
		}
	}
}

func TestPeekNeedsNoEvaluatorAndReleaseDropsTheBuffer(t *testing.T) {
	outcomes := run(t, started(t), on(5, lifecycle.Peek), on(0, lifecycle.Release), on(final, lifecycle.Peek),
		on(final, lifecycle.Reset))
	if outcomes[0].State.Buffer == nil || outcomes[2].State.Buffer != nil || outcomes[3].Failure == nil {
		t.Errorf("got %+v", outcomes)
	}
}

func TestEndedContextIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if n, err := started(t).Run(ctx, []lifecycle.Call{on(final, lifecycle.Reset)}, make([]lifecycle.Outcome, 1)); n != 0 || err == nil {
		t.Errorf("got %d, %v", n, err)
	}
}

func TestAdapterAllocatesNothingForACall(t *testing.T) {
	instance := started(t)
	calls := []lifecycle.Call{{Method: lifecycle.Iterate, Evaluator: partial1, Buffer: buffer}}
	outcomes := make([]lifecycle.Outcome, 1)
	allocations := testing.AllocsPerRun(100, func() { _, _ = instance.Run(t.Context(), calls, outcomes) })
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func (l lister) Resolve(*lifecycle.Site) (plain.Evaluator, error) { return l, nil }
