package jvm

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"udaflab/functions/jvm/jvmtest"
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// A jdb is the JDK's own debugger, attached.
type jdb struct {
	*testing.T
	in  io.Writer
	out *bufio.Reader
}

func attachJDB(t *testing.T, address string) jdb {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	host, port, _ := net.SplitHostPort(address)
	command := exec.CommandContext(ctx, filepath.Join(jvmtest.Need(t).JDK.Home(), "bin", "jdb"), "-J-Duser.language=en",
		"-connect", "com.sun.jdi.SocketAttach:hostname="+host+",port="+port)
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = command.Wait()
	})
	j := jdb{t, in, bufio.NewReader(out)}
	j.await("main[1]")
	return j
}

func (j jdb) await(wanted string) {
	j.Helper()
	var said strings.Builder
	for !strings.HasSuffix(said.String(), wanted) {
		next, err := j.out.ReadByte()
		if err != nil {
			j.Fatalf("jdb never said %q, but:\n%s", wanted, said.String())
		}
		said.WriteByte(next)
	}
}

func (j jdb) do(command, answer string) {
	j.Helper()
	_, _ = fmt.Fprintln(j.in, command)
	j.await(answer)
}

// debugMerges runs a task that merges nothing, and then one that merges three partials and looks at the second.
// It returns the attached debugger, and a channel for how the tasks end.
func debugMerges(t *testing.T, oneCall bool) (jdb, <-chan error) {
	function, addresses := loadExample(t, ownHost(t), "MCount"), make(chan string, 1)
	waiting := func(address string) { addresses <- address }
	ctx := lifecycle.WithDebugging(t.Context(), lifecycle.Debugging{OneCall: oneCall, Waiting: waiting})
	params := []lifecycle.Param{{Type: value.BigIntType}}
	setup := &lifecycle.Setup{Site: &lifecycle.Site{Function: function, Params: params}, Mode: lifecycle.Final, Params: params}
	merge := func(partial int64, look lifecycle.Look) lifecycle.Call {
		return lifecycle.Call{Method: lifecycle.Merge, Look: look, Evaluator: 1, Buffer: 1, Args: []value.Value{partial}}
	}
	runTask := func(merges ...lifecycle.Call) error {
		instance, err := function.Start(ctx, &lifecycle.Process{})
		if err != nil {
			return err
		}
		t.Cleanup(instance.Close) // so that the next task has other copies of the classes
		calls := append([]lifecycle.Call{
			{Method: lifecycle.Init, Evaluator: 1, Setup: setup},
			{Method: lifecycle.GetNewAggregationBuffer, Evaluator: 1, Buffer: 1},
		}, merges...)
		outcomes := make([]lifecycle.Outcome, len(calls))
		made, err := instance.Run(ctx, calls, outcomes)
		if err == nil && outcomes[made-1].Failure != nil {
			return outcomes[made-1].Failure
		}
		return err
	}
	done := make(chan error, 2)
	go func() {
		done <- errors.Join(runTask(), runTask(merge(10, 0), merge(20, lifecycle.LookBrief), merge(30, 0)))
	}()
	select {
	case address := <-addresses:
		expect(t, strings.HasPrefix(address, "127.0.0.1:"), true)
		return attachJDB(t, address), done
	case err := <-done:
		t.Fatalf("no debugger was awaited: %v", err)
		return jdb{}, nil
	}
}

func TestADebuggerStopsInMergeForAsLongAsItLikes(t *testing.T) {
	t.Parallel()
	j, done := debugMerges(t, false)
	j.do("stop in example.MCount$Evaluator.merge", "Set breakpoint")
	j.do("run", "MCount$Evaluator.merge(), line=78")
	j.await("[1] ")
	j.do("print buf.count", "buf.count = 0")
	time.Sleep(lifecycle.MaxCallTime + time.Second)
	j.do("clear example.MCount$Evaluator.merge", "Removed")
	j.do("exit", "")
	expect(t, <-done, nil)
}

func TestADebuggerCanBeShownOneCall(t *testing.T) {
	t.Parallel()
	j, done := debugMerges(t, true)
	j.do("stop in example.MCount$Evaluator.merge", "Set breakpoint")
	j.do("run", "MCount$Evaluator.merge(), line=78")
	j.await("[1] ")
	j.do("print buf.count", "buf.count = 10")
	j.do("cont", "disconnected")
	expect(t, <-done, nil)
}
