package jvm

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

func startTrouble(t *testing.T, host *Host) *task {
	t.Helper()
	return startProbe(t, host, "trouble", value.StringType).ready()
}

func TestFailuresAreClassified(t *testing.T) {
	for deed, want := range map[string]lifecycle.Failure{
		"refuse":  {Cause: lifecycle.Refused, Message: "HiveException: not that"},
		"wrap":    {Cause: lifecycle.Crashed, Message: "HiveException: java.lang.NullPointerException"},
		"crash":   {Cause: lifecycle.Crashed, Message: `NumberFormatException: For input string: "x"`},
		"recurse": {Cause: lifecycle.Crashed, Message: "StackOverflowError"},
	} {
		task := startTrouble(t, shared)
		outcomes := task.run(task.call(lifecycle.Iterate, "", nil), task.call(lifecycle.Iterate, deed, nil),
			task.call(lifecycle.Reset))
		expect(t, len(outcomes), 2)
		failure := outcomes[1].Failure
		expect(t, failure.Cause, want.Cause)
		expect(t, failure.Message, want.Message)
		expect(t, failure.Location.File, "Trouble.java")
		expect(t, strings.HasPrefix(failure.Stack[0], "probes.Trouble.iterate(Trouble.java:"), true)
		expect(t, value.Show(outcomes[1].State.Buffer), "{sum 0}")
	}
}

func TestResultsAreReadWithTheDeclaredInspector(t *testing.T) {
	task := startTrouble(t, shared)
	task.must(lifecycle.Iterate, "misfit", nil)
	failure := task.try(lifecycle.TerminatePartial).Failure
	expect(t, failure.Cause, lifecycle.WrongType)
	expect(t, strings.HasPrefix(failure.Message, "a java.lang.String does not fit the declared type bigint"), true)

	split := start(t, loadProbe(t, shared, "ProbeSplit"), lifecycle.Param{Type: value.StringType})
	split.must(lifecycle.Initialize)
	outcome := split.try(lifecycle.ProcessRow, "a;!;b")
	expect(t, outcome.Failure.Cause, lifecycle.WrongType)
	expect(t, outcome.Failure.Location.File, "ProbeSplit.java")
	expect(t, len(outcome.Forwards), 1)
}

func TestOutputBelongsToItsCall(t *testing.T) {
	task := startTrouble(t, shared)
	for range 2 { // the first closes System.out
		outcomes := task.run(task.call(lifecycle.Iterate, "print", nil), task.call(lifecycle.Reset))
		expect(t, outcomes[0].Output, "out 汽油\nerr")
		expect(t, outcomes[1].Output, "")
	}
	expect(t, task.must(lifecycle.Iterate, "log", nil).Output, "INFO 3 rows\nWARN odd\nINFO 汽油\n")
	expect(t, task.must(lifecycle.Iterate, "print past System.out", nil).Output, "raw")
}

func TestTheNextRunWorksAfterTheWorst(t *testing.T) {
	t.Setenv("UDAFLAB_JAVA_OPTS", "-Xmx128m")
	host := ownHost(t)
	for deed, want := range map[string]string{
		"hang": "still running after 5 seconds", "exit": "called System.exit", "hoard": "ran out of memory",
		"halt": "exit status 4",
	} {
		task, bystander := startTrouble(t, host), startTrouble(t, host)
		jvm := task.instance.(*instance).child
		outcomes := task.run(task.call(lifecycle.Reset), task.call(lifecycle.Iterate, deed, nil))
		last := outcomes[len(outcomes)-1]
		if last.Failure == nil || !strings.Contains(last.Failure.Message, want) {
			t.Fatalf("%s: got %+v", deed, last.Failure)
		}
		if deed != "halt" {
			expect(t, len(outcomes), 2)
			expect(t, last.Failure.Location.File, "Trouble.java")
			bystander.must(lifecycle.Reset)
		}
		task.instance.Close()
		bystander.instance.Close()
		<-jvm.gone
	}
	startTrouble(t, host).must(lifecycle.Iterate, "", nil)
}

func TestCancellingDoesNotWaitForACall(t *testing.T) {
	host := ownHost(t)
	task := startTrouble(t, host)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := task.instance.Run(ctx, []lifecycle.Call{task.call(lifecycle.Iterate, "hang", nil)},
		make([]lifecycle.Outcome, 1))
	expect(t, errors.Is(err, context.DeadlineExceeded), true)
	startTrouble(t, host).must(lifecycle.Iterate, "", nil)

	// If we were killed, this is all that the JVM would notice.
	jvm := task.instance.(*instance).child
	if err := jvm.stdin.Close(); err != nil {
		t.Fatal(err)
	}
	<-jvm.gone
}
