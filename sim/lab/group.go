package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Group is all that went into one answer of a UDAF, as its calls show it.
type Group struct {
	Site *lifecycle.Site
	Key  value.Row
	// Splits has the arguments of the rows that each partial was made from, in the order in which those were merged.
	Splits [][]value.Row
	// Answer is what the function gave, unless it ended in Failure.
	Answer  value.Value
	Failure *lifecycle.Failure

	trace *trace.Trace
}

// GroupAt returns the group that a step works on. If the step has none and the run has only one, it returns that.
func GroupAt(ctx context.Context, t *trace.Trace, step int) (*Group, error) {
	at, err := keyedStep(t, step)
	if err != nil {
		return nil, err
	}
	if at.Site.Windowed {
		return nil, errors.New("this call is for a window's frame, and only a group of a GROUP BY can become a case")
	}
	g := &Group{Site: at.Site, Key: t.GroupKey(at), trace: t}
	f := follower{held: map[trace.BufferID]pieces{}, given: map[int]pieces{}}
	var last *pieces
	tour := trace.Tour{From: 1, To: t.Len(), Only: func(s trace.Step) bool { return g.has(s) }}
	err = t.Walk(ctx, tour, func(s trace.Step, d trace.Detail) bool {
		f.follow(s, d)
		if s.Method.Plays(lifecycle.GivesAnswer) || d.Failure != nil { // an attempt that counts follows those lost
			last, g.Answer, g.Failure = new(f.held[s.Buffer]), d.Returns, d.Failure
		}
		return true
	})
	switch {
	case err != nil:
		return nil, err
	case last == nil:
		return nil, errors.New("the run does not hold this group's answer; a log may have reached its cap")
	case last.partial:
		return nil, errors.New("the run does not hold all of this group's rows; a log may have reached its cap")
	}
	g.Splits = last.splits
	return g, nil
}

func (g *Group) has(s trace.Step) bool {
	return s.Site == g.Site && s.Key != nil && value.CompareRows(g.trace.GroupKey(s), g.Key) == 0
}

func keyedStep(t *trace.Trace, step int) (trace.Step, error) {
	if at := t.Step(step); at.Key != nil {
		return at, nil
	}
	var only *Group
	var found trace.Step
	for n := 1; n <= t.Len(); n++ {
		s := t.Step(n)
		if s.Key != nil && only == nil {
			only, found = &Group{Site: s.Site, Key: t.GroupKey(s), trace: t}, s
		} else if s.Key != nil && !only.has(s) {
			return s, fmt.Errorf("step %d is for no group; go to a call of the one that you want", step)
		}
	}
	if only == nil {
		return found, errors.New("no call of this run is known to be for a group; record it with --key")
	}
	return found, nil
}

// pieces are the rows that a buffer or a partial stands for.
type pieces struct {
	splits  [][]value.Row
	open    bool // the last split is the buffer's own, and takes its next row
	partial bool // some rows are not known
}

// A follower follows rows through buffers and partials.
type follower struct {
	held  map[trace.BufferID]pieces
	given map[int]pieces // by step
	// loose are the partials that the task in hand has given and not yet merged itself.
	loose []loosePartial
	task  *trace.Task
}

type loosePartial struct {
	step  int
	value value.Value
}

func (f *follower) follow(s trace.Step, d trace.Detail) {
	if s.Task != f.task {
		f.task, f.loose = s.Task, nil
	}
	own := f.held[s.Buffer]
	switch {
	case s.Method.Plays(lifecycle.MakesBuffer | lifecycle.ClearsBuffer):
		own = pieces{}
	case s.Method.Plays(lifecycle.TakesRow):
		if !own.open {
			own.splits, own.open = append(slices.Clone(own.splits), nil), true
		}
		own.splits[len(own.splits)-1] = append(own.splits[len(own.splits)-1], d.Args)
	case s.Method.Plays(lifecycle.GivesPartial):
		f.given[s.Number] = pieces{splits: slices.Clone(own.splits), partial: own.partial}
		f.loose = append(f.loose, loosePartial{s.Number, d.Returns})
	case s.Method.Plays(lifecycle.TakesPartial) && len(d.Args) == 1:
		merged := f.source(s, d.Args[0])
		own = pieces{splits: append(own.splits, merged.splits...), partial: own.partial || merged.partial}
	}
	f.held[s.Buffer] = own
}

// source returns what a merge's partial stands for. It crossed a shuffle, or else the task itself gave it.
func (f *follower) source(s trace.Step, partial value.Value) pieces {
	if s.Row >= 0 && s.Row < len(s.Task.Received) {
		if sent := f.given[s.Task.Received[s.Row].Origin.Step()]; sent.splits != nil || sent.partial {
			return sent
		}
		return pieces{splits: [][]value.Row{nil}} // from a task with no rows
	}
	for i, loose := range slices.Backward(f.loose) {
		if value.Equal(loose.value, partial) {
			f.loose = slices.Delete(f.loose, i, i+1)
			return f.given[loose.step]
		}
	}
	return pieces{partial: true}
}
