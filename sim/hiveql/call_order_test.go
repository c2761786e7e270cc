package hiveql_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"udaflab/sim/lab"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A recordedCall is one call to a probe, by a real engine or by the simulation.
type recordedCall struct {
	// Compiling is set for a call that is made while the query compiles, and so in no task.
	Compiling    bool
	Evaluator    string
	Mode, Method string
	Buffer       string `json:"buffer_id"`
	Args         []json.RawMessage
	Returns      json.RawMessage
}

func (c recordedCall) String() string {
	return fmt.Sprintf("%s %s %s(%s) %s -> %s", c.Evaluator, c.Mode, c.Method, c.Buffer, c.Args, c.Returns)
}

const newBuffer = "getNewAggregationBuffer"

// A run's calls are compared as one sequence, which holds the order for each evaluator and for each buffer.
// Only what inPromisedOrder says is left free, and only the knownDifferences are excused.
func TestCallsComeInTheRecordedOrder(t *testing.T) {
	l, dir := newLab(t), probesWithOptionalMethods(t)
	for _, r := range readRecordings(t, "testdata/calls.jsonl") {
		t.Run(r.ID, func(t *testing.T) {
			if err := compareCalls(r, callsOf(t, r.simulate(t, l, dir))); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAMovedOrDroppedCallIsNoticed(t *testing.T) {
	l, dir := newLab(t), probesWithOptionalMethods(t)
	moved := map[string]int{}
	for _, r := range readRecordings(t, "testdata/calls.jsonl") {
		calls := callsOf(t, r.simulate(t, l, dir))
		if compareCalls(r, calls) != nil {
			t.Fatalf("%s differs before any call is moved", r.ID)
		}
		for i, c := range calls {
			if compareCalls(r, slices.Delete(slices.Clone(calls), i, i+1)) == nil {
				t.Errorf("%s passes without call %d, %s", r.ID, i+1, c)
			}
			if c.Method != "reset" && c.Method != "configure" {
				continue
			}
			moved[c.Method]++
			for to := range calls {
				changed := slices.Insert(slices.Delete(slices.Clone(calls), i, i+1), to, c)
				if to != i && compareCalls(r, changed) == nil {
					t.Errorf("%s passes with call %d, %s, moved to %d", r.ID, i+1, c, to+1)
				}
			}
		}
	}
	if moved["reset"] == 0 || moved["configure"] == 0 {
		t.Errorf("want both reset and configure moved, but moved %v", moved)
	}
}

// probesWithOptionalMethods returns a folder whose probes also define the methods that a trace would leave out.
func probesWithOptionalMethods(t *testing.T) string {
	const configure, closing = "\ndef configure(self, conf):\n    pass\n", "\ndef close(self):\n    pass\n"
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "probe"), os.DirFS("testdata/probe")); err != nil {
		t.Fatal(err)
	}
	for name, methods := range map[string]string{"probe_sum.star": configure + closing, "probe_split.star": configure} {
		path := filepath.Join(dir, "probe", name)
		script, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, append(script, methods...), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func callsOf(t *testing.T, run *lab.Run) (calls []recordedCall) {
	if run.Err != nil {
		t.Fatal(run.Err)
	}
	all := trace.Tour{From: 1, To: run.Trace().Len()}
	err := run.Trace().Walk(t.Context(), all, func(step trace.Step, detail trace.Detail) bool {
		if strings.HasPrefix(step.Site.Name, "probe") {
			calls = append(calls, callAt(step, detail))
		}
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return calls
}

// callAt describes a step as the recordings do. They hold no types, and no mode for configure, which is told none.
func callAt(step trace.Step, detail trace.Detail) recordedCall {
	c := recordedCall{
		Compiling: step.Task.Stage == nil,
		Evaluator: step.Task.Name + step.Mode.String(),
		Method:    step.Method.String(),
		Buffer:    step.Buffer.String(),
	}
	if c.Method != "configure" {
		c.Mode = step.Mode.String()
	}
	for _, arg := range detail.Args {
		c.Args = append(c.Args, value.JSON(arg))
	}
	if c.Method == "terminatePartial" || c.Method == "terminate" {
		c.Returns = value.JSON(detail.Returns)
	}
	return c
}

// compareCalls returns the first place where the simulated calls leave the recorded ones.
func compareCalls(r recording, simulated []recordedCall) error {
	got, want := inPromisedOrder(r, slices.Clone(simulated)), inPromisedOrder(r, expectedCalls(r))
	for i := range want {
		if got[i] != want[i] {
			before := strings.Join(got[:i], "\n")
			return fmt.Errorf("call %d is %s, but should be %s, after:\n%s", i+1, got[i], want[i], before)
		}
	}
	return nil
}

// inPromisedOrder spells out calls, and then their end, so that two runs read alike if they differ only in:
//   - the names of evaluators and buffers, which are numbered as they first appear;
//   - which object the compiler calls, since a trace does not say;
//   - on Hive, the order in which a mapper empties its hash table;
//   - on Hive, the order in which the partials of one key reach a reducer.
func inPromisedOrder(r recording, calls []recordedCall) (lines []string) {
	evaluators, buffers := map[string]string{}, map[string]string{}
	for i, c := range calls {
		calls[i].Buffer = rename(buffers, "b", c.Buffer)
		if c.Compiling {
			calls[i].Evaluator = "compiler"
		} else {
			calls[i].Evaluator = rename(evaluators, "e", c.Evaluator)
		}
	}
	for len(calls) > 0 {
		n := 1
		for r.engine() == "" && n < len(calls) && mayChangePlaces(calls[0], calls[n]) {
			n++
		}
		slices.SortFunc(calls[:n], func(a, b recordedCall) int { return cmp.Compare(a.String(), b.String()) })
		for _, c := range calls[:n] {
			lines = append(lines, c.String())
		}
		calls = calls[n:]
	}
	return append(lines, "the end")
}

func mayChangePlaces(a, b recordedCall) bool {
	if a.Evaluator != b.Evaluator || a.Method != b.Method {
		return false
	}
	return a.Method == "terminatePartial" || a.Method == "merge" && a.Buffer == b.Buffer
}

func rename(names map[string]string, prefix, old string) string {
	if old != "" && names[old] == "" {
		names[old] = fmt.Sprint(prefix, len(names)+1)
	}
	return names[old]
}
