package real

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"udaflab/datasets"
	"udaflab/functions/jvm/jvmtest"
	"udaflab/functions/jvm/toolchain"
	"udaflab/functions/real/calls"
	"udaflab/functions/real/driver"
	"udaflab/functions/real/recording"
	"udaflab/sim/lab"
	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/value"
)

func TestKeysTravelAsAFirstArgument(t *testing.T) {
	for _, c := range []struct{ query, key, want string }{
		{"SELECT k, f((v), 1) FROM t GROUP BY k, j + 1", "", "SELECT k, f(struct(k, j + 1), (v), 1) FROM t GROUP BY k, j + 1"},
		{"SELECT f(v) FROM t", "", "SELECT f(true, v) FROM t"},
		{"SELECT f(DISTINCT v) FROM t GROUP BY k", "", "SELECT f(DISTINCT v) FROM t GROUP BY k"},
		{"SELECT f(v) FROM t GROUP BY k WITH ROLLUP", "", "SELECT f(v) FROM t GROUP BY k WITH ROLLUP"},
		{
			"SELECT f(DISTINCT v) FROM t GROUP BY k", "it's;",
			`SELECT f(DISTINCT IF((k) = 'it\'s\073', struct(k), NULL), v) FROM t GROUP BY k`,
		},
		{
			"SELECT * FROM (SELECT f(v) OVER w FROM t WINDOW w AS (PARTITION BY k, j)) x", "NULL|2",
			"SELECT * FROM (SELECT f(IF((k) IS NULL AND (j) = '2', struct(k, j), NULL), v) OVER w " +
				"FROM t WINDOW w AS (PARTITION BY k, j)) x",
		},
		{"SELECT f(v) FROM t", "a", "--key chooses a group, and f has no GROUP BY or PARTITION BY"},
		{"SELECT f(v) FROM t GROUP BY k, j", "a", "f is grouped by k, j; give one --key for each"},
		{"SELECT f(*) FROM t GROUP BY k", "a", "--key travels beside a function's arguments, so f must have some, and not *"},
	} {
		s, err := readScript(newLab(t), specOf(c.query))
		if err != nil {
			t.Fatal(err)
		}
		var key []string
		if c.key != "" {
			key = strings.Split(c.key, "|")
		}
		_, err = s.carryKeys([]driver.Recorded{{Name: "f"}}, key)
		got := s.text(s.query)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

// A bench gathers trials for one start of an engine, each with options of its own.
type bench struct {
	*testing.T
	lab     *lab.Lab
	options Options
	trials  []*trial
	checks  []func(*testing.T, *trial)
	names   []string
}

func (b *bench) add(name string, spec lab.Spec, record *Record, check func(*testing.T, *trial)) *trial {
	options := b.options
	options.Simulate = func(spec lab.Spec) *lab.Run { return b.lab.Run(b.Context(), spec, lab.Options{}) }
	options.Record, options.Calls = record, record == nil
	one, err := prepare(b.Context(), b.lab, spec, options)
	if err != nil {
		b.Fatal(name, err)
	}
	b.trials, b.checks, b.names = append(b.trials, one), append(b.checks, check), append(b.names, name)
	return one
}

func (b *bench) run() {
	if err := runTrials(b.Context(), b.lab, b.trials); err != nil {
		b.Fatal(err)
	}
	for i, one := range b.trials {
		b.Run(b.names[i], func(t *testing.T) { b.checks[i](t, one) })
	}
}

func blending(script string) lab.Spec {
	spec := specOf(script)
	spec.Functions = []scenario.Function{{Name: "blend", Where: filepath.Join("testdata", "Blend.java")}}
	return spec
}

// Each INSERT is a split. Key a has three, whose averages are 2, 10 and 7.
const threeSplits = `CREATE TABLE t (k string, v int);
	INSERT INTO t VALUES ('a', 1), ('b', 100), ('a', 3); INSERT INTO t VALUES ('a', 10), ('c', NULL), ('c', 4);
	INSERT INTO t VALUES ('b', 200), ('a', 13), ('a', 1), ('b', 300);`

// expectCase requires that only key was recorded, and that its case gives the engine's own answer here.
func (b *bench) expectCase(key string, splits ...int) func(*testing.T, *trial) {
	return func(t *testing.T, one *trial) {
		if one.Real.Failure != "" {
			t.Fatal(one.Real.Failure)
		}
		recorded, err := one.Trace()
		if err != nil {
			t.Fatal(err)
		}
		group, err := lab.GroupAt(t.Context(), recorded, 1) // which is for no key, so there must be only one
		if err != nil {
			t.Fatal(err)
		}
		frame, err := recorded.Frame(t.Context(), recorded.Len())
		if at := frame.After.Method; err != nil || at.File != "Blend.java" || at.EndLine != at.Line+3 {
			t.Errorf("%s is at %+v: %v", frame.Method, at, err)
		}
		var lengths []int
		for _, split := range group.Splits {
			lengths = append(lengths, len(split))
		}
		if slices.Sort(lengths); !slices.Equal(lengths, splits) {
			t.Errorf("got splits of %v, want %v", lengths, splits)
		}
		spec, err := b.lab.KeepGroup(group, filepath.Join(t.TempDir(), "case.yaml"), nil)
		if err != nil {
			t.Fatal(err)
		}
		run := b.lab.Run(t.Context(), spec, lab.Options{})
		want := one.Real.Rows[slices.IndexFunc(one.Real.Rows, func(row value.Row) bool { return row[0] == key })]
		if run.Err != nil || !lab.Mark(run).Passed || fmt.Sprint(run.Trace().Rows) != fmt.Sprint([]value.Row{want}) {
			t.Errorf("the case does not give %v: %v\n%s", want, run.Err, spec.Scenario.File.Text)
		}
	}
}

func expectSameCalls(t *testing.T, one *trial) {
	if c := one.Calls; !c.Agrees() || c.Same == 0 || one.Verdict == Differ {
		t.Errorf("%s\nverdict %d; after %d calls:\n%v\n%v", one.Real.Failure, one.Verdict, c.Same,
			c.Simulated[c.Same:], c.Real[c.Same:])
	}
}

func TestRecordingOnHive(t *testing.T) {
	needEngines(t)
	b := &bench{T: t, lab: newLab(t), options: Options{On: Engines[0]}}
	// The recorder must not hide a reused object, nor an evaluator that cannot be rebuilt.
	for _, name := range []string{"create-date-java", "app-events-java", "fault-reused-object", "fault-serialisation"} {
		s, err := datasets.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		b.add(name, lab.Spec{Scenario: s}, nil, expectSameCalls)
	}
	b.checks[3] = func(t *testing.T, one *trial) {
		expectSameCalls(t, one)
		if !strings.Contains(one.Real.Failure, "NoSuchMethodException") {
			t.Errorf("Hive says %q", one.Real.Failure)
		}
	}
	const query = "SELECT k, blend(v) FROM t GROUP BY k"
	b.add("one key", blending(threeSplits+query), &Record{Key: []string{"a"}}, b.expectCase("a", 1, 2, 2))
	// Hive leaves the NULL out, so c has only its 4.
	b.add("distinct", blending(threeSplits+"SELECT k, blend(DISTINCT v) FROM t GROUP BY k"),
		&Record{Key: []string{"c"}}, b.expectCase("c", 1))
	b.add("cap", blending(threeSplits+query), &Record{Cap: 5}, func(t *testing.T, one *trial) {
		reducer := one.Real.Recording.Tasks[4]
		if !reducer.Capped || len(reducer.Calls) != 5 || len(one.Real.Rows) != 3 {
			t.Errorf("got %+v, and the rows %v", reducer, one.Real.Rows)
		}
	})
	b.addObjectStore(blending("SET fs.store.impl=ObjectStore;" + threeSplits + query))
	b.run()
}

func (b *bench) addObjectStore(spec lab.Spec) {
	tools, classes := jvmtest.Need(b), b.TempDir()
	javac := exec.CommandContext(b.Context(), tools.JDK.Javac, "-J-XX:TieredStopAtLevel=1", "-proc:none", "-d", classes,
		"-cp", toolchain.JoinPath(tools.Hive.Core()), filepath.Join("testdata", "ObjectStore.java"))
	if output, err := javac.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	spec.Classpath = []string{classes}
	b.add("object store", spec, &Record{Folder: "store:" + b.TempDir()}, func(t *testing.T, one *trial) {
		logs, err := recording.Read(strings.TrimPrefix(one.Job.Recorder.Folder, "store:"))
		if err != nil {
			t.Fatal(one.Real.Failure, err)
		}
		others := func(c calls.Call) bool { return c.Method != lifecycle.Iterate }
		if rows := slices.DeleteFunc(calls.Recorded(logs), others); len(rows) != 10 || logs.Notes() != nil {
			t.Errorf("got %v, and the notes %q", rows, logs.Notes())
		}
	})
}

// expectRecordings records on Spark, where master's executors can be killed.
func expectRecordings(t *testing.T, master string) {
	b := &bench{T: t, lab: newLab(t), options: Options{Master: master}}
	b.add("calls", blending(threeSplits+"SELECT k, blend(v) FROM t WHERE k = 'b' GROUP BY k"), nil, expectSameCalls)

	// Past 128 keys Spark sorts, and merges a key's later rows with its earlier ones inside the task.
	many := "CREATE TABLE m (k string, v int); INSERT INTO m VALUES ('a', 1), ('a', 2)"
	for i := range 200 {
		many += fmt.Sprintf(", ('k%d', %[1]d)", i)
	}
	b.add("many keys", blending(many+", ('a', 9); SELECT k, blend(v) FROM m GROUP BY k"),
		&Record{Key: []string{"a"}}, b.expectCase("a", 1, 2))

	fuse := filepath.Join(t.TempDir(), "fuse")
	script := strings.Replace(threeSplits, "('a', 13), ('a', 1)", "('a', 1), ('a', 13)", 1)
	b.add("a death", blending(script+fmt.Sprintf("SELECT k, blend(v, '%s') FROM t GROUP BY k", fuse)),
		&Record{Key: []string{"a"}}, func(t *testing.T, one *trial) {
			b.expectCase("a", 1, 2, 2)(t, one)
			died := func(task *recording.Task) bool {
				return task.Lost && !task.Ended && task.Number == 2 && task.Calls[len(task.Calls)-1].Args[0] == int64(1)
			}
			if !slices.ContainsFunc(one.Real.Recording.Tasks, died) {
				t.Errorf("no attempt died after its first row: %q", one.Real.Recording.Notes())
			}
		})
	if err := os.WriteFile(fuse, nil, 0o600); err != nil { // only now, or the simulation would die
		t.Fatal(err)
	}
	b.run()
}
