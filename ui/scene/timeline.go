package scene

import (
	"udaflab/sim/lang"
	"udaflab/sim/trace"
	"udaflab/sim/words"
)

// A Span is a stretch of the timeline: the steps of a task, or of all the tasks of a stage.
type Span struct {
	Name        string
	First, Last int
}

// Timeline divides a run's steps by task or, if that gives more than most spans, by stage.
func Timeline(t *trace.Trace, most int) []Span {
	var byTask, byStage []Span
	var previous *trace.Task
	for _, task := range t.Tasks {
		if task.Len() == 0 {
			continue
		}
		span := Span{task.Name, task.First, task.Last()}
		if task.Stage == nil {
			span.Name = lang.T("compile")
		}
		byTask = append(byTask, span)
		if previous != nil && previous.Stage == task.Stage {
			byStage[len(byStage)-1].Last = span.Last
			continue
		}
		if task.Stage != nil && task.Stage.Tasks > 1 {
			span.Name = task.Stage.Name + " ×" + words.Number(task.Stage.Tasks)
		}
		byStage, previous = append(byStage, span), task
	}
	if len(byTask) <= most {
		return byTask
	}
	return byStage
}

// Compiling returns how many of a run's first steps are made while the query compiles.
func Compiling(t *trace.Trace) int {
	if len(t.Tasks) == 0 || t.Tasks[0].Stage != nil {
		return 0
	}
	return t.Tasks[0].Len()
}

// Opening returns the step at which to open a run: the first that moves data, or else its failure, or else its first.
func Opening(t *trace.Trace) int {
	for step := Compiling(t) + 1; step <= t.Len(); step++ {
		if m := t.Step(step).Method; takes(m) || gives(m) {
			return step
		}
	}
	if t.Failure != nil {
		return max(t.Len(), 1)
	}
	return 1
}
