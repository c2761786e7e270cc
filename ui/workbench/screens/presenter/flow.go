package presenter

import (
	"slices"

	"udaflab/sim/plan"
	"udaflab/sim/trace"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/workbench/kit/cursor"
)

// A part is what a column shows.
type part uint8

const (
	input  part = iota // what each task reads: its split, or its share of a shuffle
	work               // the tasks themselves
	result             // the rows of the answer
)

// A column is a box for each task of the stages that are equally far from the result.
type column struct {
	part  part
	tasks []*trace.Task // one nil task for the result
	// width and rows are the most that its boxes need, so that they keep their size from step to step.
	width, rows int
}

// A flow is a run as columns, from its splits to its result.
type flow struct {
	trace   *trace.Trace
	columns []column
}

func newFlow(t *trace.Trace) *flow {
	var levels [][]*trace.Task
	for _, task := range t.Tasks {
		if task.Stage == nil || task.Stage.Role == plan.Committer {
			continue
		}
		level := 0
		for stage := task.Stage; stage.Output != nil; stage = stage.Output.To {
			level++
		}
		levels = append(levels, make([][]*trace.Task, max(level+1-len(levels), 0))...)
		levels[level] = append(levels[level], task)
	}
	f := &flow{trace: t}
	for _, tasks := range slices.Backward(levels) {
		in, own := f.measure(input, tasks), f.measure(work, tasks)
		in.rows = max(in.rows, own.rows)
		own.rows = in.rows
		f.columns = append(f.columns, in, own)
	}
	f.columns = append(f.columns, f.measure(result, []*trace.Task{nil}))
	return f
}

// measure looks at the first steps of the first tasks, which is all of a small run.
func (f *flow) measure(part part, tasks []*trace.Task) column {
	const mostTasks, mostSteps, mostRows, widest = 4, 60, 16, 44
	t, c := f.trace, column{part: part, tasks: tasks, width: narrowBox + 4, rows: 2}
	for _, task := range tasks[:min(len(tasks), mostTasks)] {
		steps := []int{t.Len()}
		for i := 0; part == work && i < min(task.Len(), mostSteps); i++ {
			steps = append(steps, task.First+i)
		}
		for _, step := range steps {
			at := &cursor.Position{Scene: scene.At(t, step), Print: show.For(t)}
			s := contentsOf(at, moment{}, part, task, mostRows)
			c.width, c.rows = max(c.width, min(s.width(), widest)), max(c.rows, len(s.rows)+len(s.foot))
		}
	}
	return c
}

// active returns the index of the column in which a step happens. Planning counts as the first tasks'.
func (f *flow) active(at *cursor.Position) int {
	if i := slices.IndexFunc(f.columns, func(c column) bool { return c.part == work && slices.Contains(c.tasks, at.Task) }); i >= 0 {
		return i
	}
	if at.Task.Stage == nil {
		return min(1, len(f.columns)-1)
	}
	return len(f.columns) - 1
}
