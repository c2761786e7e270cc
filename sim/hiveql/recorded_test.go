package hiveql_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"udaflab/sim/lab"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A recording is a script with what the real engine made of it. testdata/README.md describes the files.
type recording struct {
	ID, Script, Error string
	Flags             []string
	Types             []string
	Rows              [][]string
	Ordered           bool
	Calls             []recordedCall
	Differs           string // why udaflab is known to answer otherwise
}

type recordedCall struct {
	Mode    string `json:"mode,omitempty"`
	Method  string `json:"method"`
	Args    []any  `json:"args,omitempty"`
	Returns any    `json:"returns,omitempty"`
}

func TestAgreesWithRecordings(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.jsonl")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	l := newLab(t)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			var want recording
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			t.Run(want.ID, func(t *testing.T) { replay(t, l, want) })
		}
	}
}

func replay(t *testing.T, l *lab.Lab, want recording) {
	spec := specOf("testdata", want.Script)
	if i := slices.Index(want.Flags, "--engine"); i >= 0 {
		spec.Flags.Engine = want.Flags[i+1]
	}
	run := l.Run(t.Context(), spec, lab.Options{})
	switch problem := difference(run, want); {
	case problem != "" && want.Differs == "":
		t.Fatalf("%s\n%s", problem, want.Script)
	case problem == "" && want.Differs != "":
		t.Fatalf("agrees with Hive, but is marked as differing: %s", want.Differs)
	}
	if want.Calls != nil {
		if got, want := tally(t, callsOf(t, run.Trace())), tally(t, want.Calls); !maps.Equal(got, want) {
			t.Errorf("calls:\n got %v\nwant %v", got, want)
		}
	}
}

func difference(run *lab.Run, want recording) string {
	if (run.Err != nil) != (want.Error != "") {
		return fmt.Sprintf("got the error %v, want %q", run.Err, want.Error)
	}
	if run.Err != nil {
		return ""
	}
	var types []string
	for _, column := range run.Trace().Columns {
		types = append(types, column.Type.String())
	}
	if want.Types != nil && !slices.Equal(types, want.Types) {
		return fmt.Sprintf("got the types %v, want %v", types, want.Types)
	}
	if got := cells(run.Trace().Rows); !sameRows(got, want.Rows, want.Ordered) {
		return fmt.Sprintf("rows:\n got %q\nwant %q", got, want.Rows)
	}
	return ""
}

func sameRows(got, want [][]string, ordered bool) bool {
	if len(got) != len(want) {
		return false
	}
	rest := slices.Clone(got)
	for _, row := range want {
		i := slices.IndexFunc(rest, func(other []string) bool { return slices.EqualFunc(other, row, sameCell) })
		if i < 0 || ordered && i > 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return true
}

var fraction = regexp.MustCompile(`-?\d+\.\d+(E-?\d+)?`)

// sameCell lets doubles differ by rounding, since sums depend on order, but not by spelling.
func sameCell(got, want string) bool {
	if !slices.Equal(fraction.Split(got, -1), fraction.Split(want, -1)) {
		return false
	}
	return slices.EqualFunc(fraction.FindAllString(got, -1), fraction.FindAllString(want, -1), func(g, w string) bool {
		a, _ := strconv.ParseFloat(g, 64)
		b, _ := strconv.ParseFloat(w, 64)
		return g == w || a != b && math.Abs(a-b) <= max(1e-9*math.Abs(b), 1e-12)
	})
}

func callsOf(t *testing.T, run *trace.Trace) []recordedCall {
	var calls []recordedCall
	err := run.Walk(t.Context(), trace.Tour{From: 1, To: run.Len()}, func(step trace.Step, detail trace.Detail) bool {
		call := recordedCall{Mode: step.Mode.String(), Method: step.Method.String()}
		for _, arg := range detail.Args {
			call.Args = append(call.Args, json.RawMessage(value.JSON(arg)))
		}
		if detail.Returned(step.Method) && detail.Returns != nil {
			call.Returns = json.RawMessage(value.JSON(detail.Returns))
		}
		if strings.HasPrefix(step.Site.Name, "probe") {
			calls = append(calls, call)
		}
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return calls
}

// tally counts the calls that carry data, since no engine promises the order of keys or partials.
func tally(t *testing.T, calls []recordedCall) map[string]int {
	counts := map[string]int{}
	for _, call := range calls {
		if slices.Contains([]string{"reset", "iterate", "terminatePartial", "merge", "terminate", "process", "forward"}, call.Method) {
			text, err := json.Marshal(call)
			if err != nil {
				t.Fatal(err)
			}
			counts[string(text)]++
		}
	}
	return counts
}
