package workbench_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/value"
	"udaflab/ui/scene"
	"udaflab/ui/workbench"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/drive"
	"udaflab/ui/workbench/screens/stepper"
)

// openFlow starts the workbench on a scenario as a new user would.
func openFlow(t testing.TB, width, height int, name string) *drive.Driver {
	t.Helper()
	s, err := datasets.Open(name)
	must(t, err)
	return drive.Fresh(t, width, height, workbench.Start{Spec: &lab.Spec{Scenario: s}}.Screens)
}

func seek(d *drive.Driver, step int) *cursor.Position {
	stepperOf(d).Cursor.Seek(step)
	d.Send(nil)
	return stepperOf(d).Cursor.At()
}

// squashed drops the spaces and quotes, which depend on where a value is drawn and how it wraps.
var squashed = strings.NewReplacer(" ", "", "\n", "", `"`, "", "'", "", `\`, "", "│", "").Replace

// regions reads the three boxes of a small screen, and what stands beneath them, each as one squashed text.
func regions(screen string) (boxes [3]string, beneath string) {
	lines := strings.Split(screen, "\n")
	top := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "╭") })
	bottom := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "╰─") })
	var edges []int
	for i, r := range lines[top] {
		if r == '╭' || r == '╮' {
			edges = append(edges, ansi.StringWidth(lines[top][:i]))
		}
	}
	for i := range boxes {
		for _, line := range lines[top+1 : bottom] {
			boxes[i] += squashed(ansi.Cut(line, edges[2*i]+1, edges[2*i+1]))
		}
	}
	return boxes, squashed(strings.Join(lines[bottom+1:], ""))
}

// leaves lists the plain values within v. Of JSON text it lists the words and numbers.
func leaves(v value.Value) (all []string) {
	var parts []value.Value
	switch v := v.(type) {
	case value.Struct:
		parts = v.Values
	case value.Array:
		parts = v
	case value.Map:
		parts = v.Values
	default:
		return strings.FieldsFunc(value.Text(v), func(r rune) bool { return strings.ContainsRune(`[]{}":, `, r) })
	}
	for _, part := range parts {
		all = append(all, leaves(part)...)
	}
	return all
}

func TestEveryStepShowsItsInputBufferAndCallOnASmallScreen(t *testing.T) {
	names := []string{"average", "create-date", "vehicle-count", "static-path", "app-events", "four-modes"}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			d := openFlow(t, 80, 24, name)
			stepperOf(d).Unfold()
			for step := 1; step <= stepperOf(d).Cursor.Len(); step++ {
				expectWholeStep(t, d, step)
			}
		})
	}
}

func expectWholeStep(t *testing.T, d *drive.Driver, step int) {
	at := seek(d, step)
	boxes, beneath := regions(d.Screen())
	expect := func(region string, wanted ...string) {
		for _, w := range wanted {
			if !strings.Contains(region, squashed(w)) {
				t.Fatalf("step %d does not show %s:\n%s", step, w, d.Screen())
			}
		}
	}
	call := at.Method.String() + "(" + at.Call().Arguments(at.Trace.Show) + ")"
	if at.Buffer != 0 {
		call = strings.Replace(call, "("+at.Buffer.String(), "(buffer", 1)
	}
	expect(beneath, call)
	if at.Call().Returned {
		expect(beneath, "→"+at.Trace.Show(at.Returns))
	}
	if at.Method.Plays(lifecycle.TakesRow | lifecycle.TakesPartial) {
		rows, _ := at.Task.Input()
		row, err := rows.Read(at.Row, at.Row+1)
		must(t, err)
		_, fromMark, _ := strings.Cut(boxes[0], "▶")
		expect(fromMark, leaves(value.Array(row[0]))...)
	}
	if at.Buffer != 0 {
		_, fromMark, _ := strings.Cut(boxes[1], "▶")
		expect(fromMark, changes(at.Before.Buffer, at.After.Buffer)...)
	}
	if at.IsForward() {
		expect(boxes[1], leaves(value.Array(at.Args))...)
	}
}

// changes lists what must be seen of a buffer: old → new for a plain field, and the new leaves of any other.
func changes(before, after value.Value) (wanted []string) {
	then, _ := before.(value.Struct)
	now, _ := after.(value.Struct)
	for i, v := range now.Values {
		old, was := then.Get(now.Names[i])
		switch _, list := v.(value.Array); {
		case list:
			wanted = append(wanted, leaves(v)[min(len(leaves(old)), len(leaves(v))):]...)
		case was && !value.Equal(old, v):
			wanted = append(wanted, value.Show(old)+"→"+value.Show(v))
		default:
			wanted = append(wanted, leaves(v)...)
		}
	}
	return wanted
}

func TestTheFlowOpensOnTheFirstRowWithTheCompilerFolded(t *testing.T) {
	d := openFlow(t, 80, 24, "average")
	d.See("step 5/35", "iterate(buffer, 10.0)", "0 → 1", "0.0 → 10.0", `buf["count"] += 1`)
	d.Press("left", "left", "left")
	d.See("step 1/35", "2 calls while the query compiles", "init(PARTIAL1, double)", "init(FINAL,")
	d.Press("right")
	d.See("step 3/35")
	d.Press("left", "enter", "right")
	d.See("step 2/35", "init(FINAL,")
	d.Miss("2 calls while")
}

func TestANoteOrAFailureWhileCompilingIsNotFolded(t *testing.T) {
	d := openFlow(t, 80, 24, write(t, "s.yaml", `query: SELECT my_avg(fare) FROM trips
lesson: {notes: [{at: {method: init}, pane: source, say: Types come first.}]}`))
	d.See("step 1/", "Types come first.", "def init", "look here")
	d = openFlow(t, 80, 24, write(t, "s.yaml", "query: SELECT mcount(city, fare) FROM trips"))
	d.See("step 1/1", "✗ fails", "getEvaluator(")
}

func TestTheChoiceOfThePanesIsRemembered(t *testing.T) {
	d := openFlow(t, 120, 36, "average")
	spec := stepperOf(d).Cursor.Spec()
	again := func() {
		stepper.Open(d.App, d.Lab, spec)
		d.Send(nil)
	}
	d.Press("tab")
	d.See("Buffers")
	d.Press("esc")
	d.Miss("Buffers")
	d.Press("v")
	again()
	d.See("Buffers", "step 1/35")
	d.Press("v")
	again()
	d.See("split 0", "step 5/35")
}

func TestTheTimelineIsClicked(t *testing.T) {
	d := openFlow(t, 80, 24, "average")
	line := strings.Split(d.Screen(), "\n")[22]
	before, _, _ := strings.Cut(line, "reduce-0")
	d.Mouse(tea.MouseButtonLeft, ansi.StringWidth(before), 22)
	d.See("[reduce-0]", "init(FINAL")
	d.Mouse(tea.MouseButtonLeft, 79, 22)
	d.See("step 35/35")
}

func TestEachKindOfRunHasItsPicture(t *testing.T) {
	for _, c := range []struct {
		name, until string
		wanted      []string
	}{
		{"static-path", "File does not exist", []string{`CONF[folder] ""`, "but in map-0, map-1", `"/user/alice/conf/"`}},
		{"app-events", "╰▶ buy", []string{"├▶ view"}},
		{"create-date", "1 → 2 items", []string{"+ createDate: 20220226", "JSON 1 item"}},
		{"window", "step 24/", []string{"┃ Oslo 2 6.0", "┃▶Oslo 3 9.0", "┃ Oslo 4 0.0"}},
		{"vehicle-count", "terminatePartial(", []string{"+ 汽油 3 → reduce-"}},
		{"pig-algebraic", "AVG.final({(42,2),(9,1)})", []string{"COUNT → 3", "Pig chose the algebraic way"}},
	} {
		d := openFlow(t, 80, 24, c.name)
		d.Until("right", c.until)
		d.See(c.wanted...)
	}
	d := openFlow(t, 80, 24, "app-events")
	ask(d, "SELECT device, n FROM app_log LATERAL VIEW OUTER event_json(log_field(line, 'et')) e AS n, j")
	d.Until("right", "OUTER adds")
	d.See("+ m2 NULL")
}

func TestAKeyKeepsItsColourFromSplitToResult(t *testing.T) {
	for _, name := range []string{"average", "four-modes", "window", "pig-accumulator"} {
		d := openFlow(t, 200, 50, name)
		at := seek(d, stepperOf(d).Cursor.Len())
		colours := map[value.Value]int{}
		for _, column := range scene.ChartOf(at.Trace).Whole(&at.Scene, 4, 20).Columns {
			for _, box := range column.Boxes {
				for _, row := range box.Rows {
					i := slices.IndexFunc(row.Cells, func(c scene.Cell) bool { return c.IsKey })
					if i < 0 {
						t.Fatalf("%s: a row of %s has no key", name, box.Title)
					}
					city := row.Cells[i].After
					if known := colours[city]; known != 0 && known != row.Colour {
						t.Errorf("%s: %v has colour %d in %s, after %d", name, city, row.Colour, box.Title, known)
					}
					colours[city] = row.Colour
				}
			}
		}
		if len(slices.Compact(slices.Sorted(maps.Values(colours)))) < len(colours) {
			t.Errorf("%s: two keys share a colour: %v", name, colours)
		}
	}
}

func TestAFindingOpensOnTheFlow(t *testing.T) {
	d := openFlow(t, 80, 24, "fault-split")
	d.Press("c", "enter")
	d.See("merge(buffer, 11.5)", "19.0 → 30.5", "[reduce-0]", "Good run")
}

func TestWithRoomTheWholeRunStaysInPlace(t *testing.T) {
	borders := func(screen string) (all []string) {
		for y, line := range strings.Split(screen, "\n") {
			for i := range line {
				if strings.HasPrefix(line[i:], "╭─ ") {
					all = append(all, fmt.Sprint(ansi.StringWidth(line[:i]), y))
				}
			}
		}
		return all
	}
	d := openFlow(t, 200, 50, "average")
	first := borders(d.Screen())
	for step := 1; step <= 35; step++ {
		seek(d, step)
		if now := borders(d.Screen()); len(now) != 7 || !slices.Equal(now, first) {
			t.Fatalf("at step %d the boxes are at %v, after %v:\n%s", step, now, first, d.Screen())
		}
	}
	d.See("Oslo 12.5")
	d.Miss("…")
}

func TestEverySampleIsDrawnAtAnySize(t *testing.T) {
	sizes := [][2]int{{20, 6}, {80, 24}, {33, 13}, {200, 50}, {120, 14}, {60, 40}, {132, 32}}
	for _, name := range strings.Fields(`create-date-sql distinct flush spark fault-stale-cell fault-exception
		pig-accumulator pig-weather pig-eval pig-storage pig-inverted-guard`) {
		d := openFlow(t, 80, 24, name)
		for step := 1; step <= stepperOf(d).Cursor.Len(); step += 2 {
			size := sizes[step%len(sizes)]
			d.Resize(size[0], size[1])
			at := seek(d, step)
			if size[1] >= 24 && at.Task.Stage != nil {
				d.See(at.Method.String() + "(")
			}
			d.Painted()
		}
	}
}

// manyMappers opens the flow of so many rows on 50 mappers, in the middle of the run.
func manyMappers(t testing.TB, width, height, rows int) *drive.Driver {
	d := openFlow(t, width, height, counted(t, rows, 100, "SELECT k, avg(v) FROM t GROUP BY k"))
	c := stepperOf(d).Cursor
	spec := c.Spec()
	spec.Forced = scenario.Plan{Mappers: new(50)}
	c.Load(cursor.Request{Spec: spec})
	d.Send(nil)
	task := c.At().Trace.Tasks[26]
	seek(d, task.First+task.Len()/3)
	return d
}

func TestManyTasksAreCounted(t *testing.T) {
	manyMappers(t, 80, 24, 1000).See("[map-25] of 50", "split 25")
	manyMappers(t, 200, 50, 1000).See("[map-25] of 50", "map-24", "+48 more")
}

// BenchmarkFlowStep reports what a step costs among a million calls on 50 mappers, as a multiple of a step of
// average. The two take turns, and the tenth percentiles are compared, since waiting for the processor only adds.
func BenchmarkFlowStep(b *testing.B) {
	small, large := openFlow(b, 80, 24, "average"), manyMappers(b, 80, 24, 1_000_000)
	starts := []int{3, stepperOf(large).Cursor.Step()}
	for _, size := range [][2]int{{80, 24}, {200, 50}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			var times [2][]time.Duration
			small.Resize(size[0], size[1])
			large.Resize(size[0], size[1])
			for n := 0; b.Loop(); n++ {
				for i, d := range []*drive.Driver{small, large} {
					start := time.Now()
					stepperOf(d).Cursor.Seek(starts[i] + n%33)
					d.App.View()
					times[i] = append(times[i], time.Since(start))
				}
			}
			quick := func(all []time.Duration) float64 { return float64(slices.Sorted(slices.Values(all))[len(all)/10]) }
			b.ReportMetric(quick(times[0])/1e3, "small-µs")
			b.ReportMetric(quick(times[1])/quick(times[0]), "large/small")
		})
	}
}
