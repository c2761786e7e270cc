package export

import (
	"context"
	"fmt"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/search"
	"udaflab/sim/trace"
	"udaflab/ui/scene"
	"udaflab/ui/text"
)

// mostWindows is how many replays an export makes to see every live buffer, as each starts its task anew.
const mostWindows = 6

// withFailure returns a tour that also visits the call at which the run failed.
func withFailure(t *trace.Trace, tour trace.Tour) trace.Tour {
	if t.Failure == nil {
		return tour
	}
	wider := tour
	wider.To = t.Len()
	wider.Only = func(s trace.Step) bool {
		return s.Number == t.Len() || s.Number <= tour.To && (tour.Only == nil || tour.Only(s))
	}
	return wider
}

func wholeTour(t *trace.Trace) trace.Tour {
	return trace.Tour{From: 1, To: t.Len(), Look: lifecycle.LookBrief}
}

func stepsOf(t *trace.Trace, tour trace.Tour) (steps []int) {
	for n := tour.From; n <= tour.To; n++ {
		if tour.Only == nil || tour.Only(t.Step(n)) {
			steps = append(steps, n)
		}
	}
	return steps
}

// scenesOf returns the scene of each step of a tour. Steps that are scattered over a long run take one pass,
// and list only the buffer that was called.
func scenesOf(ctx context.Context, t *trace.Trace, tour trace.Tour) (scenes []scene.Scene, err error) {
	steps, windows := stepsOf(t, tour), map[int]bool{}
	for _, n := range steps {
		if index := n - t.TaskAt(n).First; index >= trace.WindowSteps {
			windows[n-index%trace.WindowSteps] = true
		}
	}
	if len(windows) > mostWindows {
		tour.Before = true
		err = t.Walk(ctx, tour, func(step trace.Step, detail trace.Detail) bool {
			scenes = append(scenes, alone(t, step, detail))
			return true
		})
		return scenes, err
	}
	for _, n := range steps {
		frame, err := t.Frame(ctx, n)
		if err != nil {
			return nil, err
		}
		scenes = append(scenes, scene.Scene{Trace: t, Frame: frame})
	}
	return scenes, nil
}

func alone(t *trace.Trace, step trace.Step, detail trace.Detail) scene.Scene {
	s := scene.Of(t, step, detail)
	s.Live = int(step.Task.Record(step.Number - step.Task.First).Live)
	if step.Buffer != 0 {
		s.Buffers = []trace.Buffer{{
			ID: step.Buffer, Site: step.Site, Key: step.Key, Last: step.Method,
			Value: detail.After.Buffer, Before: detail.Before.Buffer,
		}}
	}
	return s
}

// flagsOf spells a query as a command line asks for it.
func flagsOf(q search.Query) string {
	var flags []string
	add := func(name string, values ...string) {
		for _, v := range values {
			if v != "" {
				flags = append(flags, fmt.Sprintf("--%s %s", name, text.ShellWord(v)))
			}
		}
	}
	add("method", q.Methods...)
	add("task", q.Tasks...)
	add("key", q.Keys...)
	add("steps", q.Steps)
	add("where", q.Where)
	add("search", q.Text)
	add("line", q.Line)
	return text.Safe(strings.Join(flags, " "))
}
