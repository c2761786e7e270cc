package jvm

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

func TestWhatTheResolverSetIsLostUnlessSerializable(t *testing.T) {
	for name, want := range map[string]int64{"setting": 0, "kept setting": 7} {
		planner := startProbe(t, shared, name, value.IntType)
		setting, _ := planner.must(lifecycle.GetEvaluator).State.Fields.Get("setting")
		expect[value.Value](t, setting, int64(7))

		state := startProbe(t, shared, name, value.IntType).must(lifecycle.Init).State
		setting, _ = state.Fields.Get("setting")
		expect[value.Value](t, setting, want)
		if resolved, _ := state.Statics.Get("resolved"); resolved != nil && resolved != int64(0) {
			t.Errorf("the task saw the client's static: %v", resolved)
		}
	}
}

func TestAnEvaluatorThatCannotTravel(t *testing.T) {
	for name, want := range map[string]string{"unserialisable": "names", "inner": "must be a static class"} {
		failure := startProbe(t, shared, name, value.IntType).try(lifecycle.Configure).Failure
		if failure == nil || failure.Cause != lifecycle.Unserialised || !strings.Contains(failure.Message, want) {
			t.Errorf("%s: got %+v", name, failure)
		}
	}
}

func TestStaticsBelongToAProcess(t *testing.T) {
	probe := loadProbe(t, shared, "Probe")
	rowsAfterOne := func(process *lifecycle.Process) value.Value {
		task := startIn(t, process, probe, probeParams("state", value.IntType)...).ready()
		defer task.instance.Close()
		rows, _ := task.must(lifecycle.Iterate, nil, nil).State.Statics.Get("rows")
		return rows
	}
	kept := &lifecycle.Process{}
	for i := range int64(3) {
		expect[value.Value](t, rowsAfterOne(&lifecycle.Process{}), int64(1))
		expect[value.Value](t, rowsAfterOne(kept), i+1)
		runtime.GC() // which ends the processes that nothing holds
	}
}

func TestConfigureIsAbsentUnlessOverridden(t *testing.T) {
	expect(t, startProbe(t, shared, "sum", value.IntType).must(lifecycle.Configure).Absent, true)
	outcome := startProbe(t, shared, "configured", value.IntType).must(lifecycle.Configure)
	setting, _ := outcome.State.Fields.Get("setting")
	expect(t, outcome.Absent, false)
	expect(t, setting, "on")
}

func TestWithoutSuperInitOnlyHiveMergesRows(t *testing.T) {
	sums := map[lifecycle.Wrapper]string{lifecycle.HiveOperators: "{sum 2}", lifecycle.SparkWrappers: "{sum 1000}"}
	for wrapper, want := range sums {
		task := startProbe(t, shared, "no super.init", value.IntType)
		task.setup.Wrapper = wrapper
		expect(t, strings.Contains(task.must(lifecycle.Init).Output, "super.init"), wrapper == lifecycle.HiveOperators)
		task.must(lifecycle.GetNewAggregationBuffer)
		expect(t, value.Show(task.must(lifecycle.Iterate, int64(2), nil).State.Buffer), want)
	}
}

func TestTasksRunSideBySide(t *testing.T) {
	var tasks errgroup.Group
	for n := range int64(8) {
		task := startProbe(t, shared, "sum", value.BigIntType).ready()
		tasks.Go(func() error {
			outcomes := make([]lifecycle.Outcome, 1)
			for range 200 {
				if _, err := task.instance.Run(t.Context(), []lifecycle.Call{task.call(lifecycle.Iterate, n, nil)}, outcomes); err != nil {
					return err
				}
			}
			sum, _ := outcomes[0].State.Buffer.(value.Struct).Get("sum")
			expect[value.Value](t, sum, 200*n)
			return nil
		})
	}
	if err := tasks.Wait(); err != nil {
		t.Fatal(err)
	}
}
