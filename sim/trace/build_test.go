package trace_test

import (
	"reflect"
	"slices"
	"testing"

	"udaflab/sim/engine"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/search"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// retriedSum is a sum of 2 and 3, whose mapper failed once, listed as the logs might be found.
func retriedSum() trace.Recording {
	site := &lc.Site{Name: "total", Function: &trace.Described{}, Params: []lc.Param{{Type: value.IntType}}}
	call := func(method lc.Method, mode lc.Mode, buffer int64, args ...value.Value) trace.RecordedCall {
		c := trace.RecordedCall{Method: method, Mode: mode, Key: value.Row{"a"}, Buffer: 70}
		c.Args, c.After.Buffer = args, buffer
		if method.GivesValue() {
			c.Returns = buffer
		}
		return c
	}
	two, three := call(lc.Iterate, lc.Partial1, 2, int64(2)), call(lc.Iterate, lc.Partial1, 5, int64(3))
	failed, merge := two, call(lc.Merge, lc.Final, 5, int64(5))
	failed.Failure, merge.From = &lc.Failure{Message: "lost"}, &trace.CallRef{Task: 2, Call: 2}
	return trace.Recording{
		Settings: engine.Defaults(), Uses: []plan.Use{{Site: site}},
		Tasks: []trace.RecordedTask{
			{Name: "map-0.lost1", Stage: "map", Role: plan.Map, Calls: []trace.RecordedCall{failed}},
			{Name: "reduce-0", Stage: "reduce", Role: plan.Reduce, Calls: []trace.RecordedCall{
				merge, call(lc.Terminate, lc.Final, 5)}},
			{Name: "map-0", Stage: "map", Role: plan.Map, Calls: []trace.RecordedCall{
				two, three, call(lc.TerminatePartial, lc.Partial1, 5)}},
		},
		Columns: []value.Field{{Name: "total", Type: value.IntType}},
		Rows:    []value.Row{{int64(5)}}, Origins: []*trace.CallRef{{Task: 1, Call: 1}},
	}
}

func TestARecordingBecomesATrace(t *testing.T) {
	built, err := trace.Build(retriedSum())
	if err != nil {
		t.Fatal(err)
	}
	var steps []string
	for n := 1; n <= built.Len(); n++ {
		s := built.Step(n)
		steps = append(steps, s.Task.Name+" "+s.Task.Label()+" "+s.Method.String()+" "+s.Buffer.String())
	}
	want := []string{
		"map-0.lost1 PARTIAL1 iterate b1", "map-0 PARTIAL1 iterate b2", "map-0 PARTIAL1 iterate b2",
		"map-0 PARTIAL1 terminatePartial b2", "reduce-0 FINAL merge b3", "reduce-0 FINAL terminate b3",
	}
	if !slices.Equal(steps, want) || built.Err() != nil {
		t.Fatalf("the steps are %q, and the error %v", steps, built.Err())
	}
	frame, err := built.Frame(t.Context(), 3)
	if err != nil || frame.Before.Buffer != int64(2) || frame.After.Buffer != int64(5) || frame.Row != 1 {
		t.Errorf("step 3 is %+v, %v", frame, err)
	}
	input, _ := frame.Task.Input()
	if rows, _ := input.Read(0, input.Len()); !reflect.DeepEqual(rows, []value.Row{{int64(2)}, {int64(3)}}) {
		t.Errorf("map-0 reads %v", rows)
	}
	if merge := built.Step(5); merge.Task.Received[merge.Row].Origin.Step() != 4 {
		t.Errorf("the merge takes %+v", merge.Task.Received)
	}
	hits, err := search.Behind(t.Context(), built, 0, 0)
	for n := 1; n <= built.Len(); n++ {
		if err != nil || hits.Has(n) != (n > 1) {
			t.Errorf("step %d is behind the answer: %v, %v", n, hits.Has(n), err)
		}
	}
}

func TestARecordingMayKnowLittle(t *testing.T) {
	r := retriedSum()
	r.Tasks[1].Calls[0].From, r.Columns, r.Rows, r.Failure = &trace.CallRef{Task: 9}, nil, nil, "the job was killed"
	built, err := trace.Build(r)
	if err != nil || built.Err().Error() != "task reduce-0 failed: the job was killed" {
		t.Fatal(err, built.Err())
	}
	if merge := built.Step(5); merge.Task.InputLen() != 1 || merge.Task.Received != nil {
		t.Errorf("the merge's task is %+v", merge.Task)
	}
	r.Tasks[0].Calls[0].Use = 1
	if _, err := trace.Build(r); err == nil {
		t.Error("a call of an unknown function was taken")
	}
}
