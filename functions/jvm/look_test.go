package jvm

import (
	"path/filepath"
	"strings"
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

func TestStateIsPlainAndLookingChangesNothing(t *testing.T) {
	task := startProbe(t, shared, "state", value.IntType).ready()
	task.must(lifecycle.Iterate, nil, nil)
	state := task.must(lifecycle.Peek).State
	expect(t, value.Show(state.Buffer), `{sum 0, text "汽油", count 2, decimal 1.5, numbers [0.5], map {"k": NULL}, `+
		`bean {reads 0, next cycle to Bean}, stream ByteArrayInputStream, untouched Class, seen [1]}`)
	expect(t, value.Show(state.Fields), "{inputs [inspector of int, inspector of string]}")
	expect(t, value.Show(state.Statics), "{rows 1}")
}

func TestABriefLookKeepsBothEnds(t *testing.T) {
	task := startProbe(t, shared, "state", value.IntType).ready()
	calls := make([]lifecycle.Call, 1000)
	for i := range calls {
		calls[i] = lifecycle.Call{Method: lifecycle.Iterate, Evaluator: 5, Buffer: 9}
	}
	task.run(calls...)
	seenBy := func(look lifecycle.Look) value.Array {
		seen, _ := task.run(lifecycle.Call{Method: lifecycle.Peek, Buffer: 9,
			Look: look})[0].State.Buffer.(value.Struct).Get("seen")
		return seen.(value.Array)
	}
	brief := seenBy(lifecycle.LookBrief)
	expect(t, value.Show(value.Array{brief[0], brief[99], brief[100], brief[101], brief[200]}),
		"[1, 100, … 800 more, 901, 1000]")
	expect(t, len(seenBy(lifecycle.LookWhole)), 1000)
}

// linesAt returns the first and last line of a location.
func linesAt(t *testing.T, function lifecycle.Function, at lifecycle.Location) string {
	t.Helper()
	for _, file := range function.Info().Sources {
		if file.Name == at.File {
			return strings.TrimSpace(file.At(at.Line, 1).Text()) + " " +
				strings.TrimSpace(file.At(at.EndLine, 1).Text())
		}
	}
	t.Fatalf("no source has %+v", at)
	return ""
}

func TestTheRunningMethodIsShownWhereItIsDeclared(t *testing.T) {
	task := startProbe(t, shared, "no super.init", value.IntType)
	probe := task.setup.Site.Function
	expect(t, probe.Info().Sources[0].Name, "Probe.java")
	expect(t, linesAt(t, probe, task.must(lifecycle.Init).State.Method),
		"public ObjectInspector init(Mode mode, ObjectInspector[] params) { }")
	inherited := task.must(lifecycle.GetNewAggregationBuffer).State.Method
	expect(t, inherited.File, "Base.java")
	expect(t, linesAt(t, probe, inherited), "public AggregationBuffer getNewAggregationBuffer() { }")
}

func TestDataComesFirstAndMachineryIsFolded(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "Geared.java"), `
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.*;

public class Geared extends org.apache.hadoop.hive.ql.exec.UDF {
  static class Held {
    ObjectInspector input;
    long total = 3;
    List<StructField> columns;
    List<String> names;
  }

  ObjectInspectorConverters.Converter converter;
  Held held = new Held();

  public int evaluate(int n) { return n; }
}`)
	task := start(t, mustLoad(t, shared, path), lifecycle.Param{Type: value.IntType})
	task.must(lifecycle.Initialize)
	expect(t, value.Show(task.must(lifecycle.Evaluate, int64(1)).State.Fields),
		"{held {total 3, names NULL, (machinery) input, columns}, converter NULL}")
}
