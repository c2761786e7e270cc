package export

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/ui/highlight"
	"udaflab/ui/scene"
	"udaflab/ui/text"
)

type step struct {
	Number, Task, Row, ResultRows int
	Function, Method, Args, Why   string
	Mode, Key, Buffer, Returns    string  `json:",omitempty"`
	Output, Failure, Note         string  `json:",omitempty"`
	Buffers                       []int   `json:",omitempty"` // indexes replay.Buffers
	Unlisted                      int     `json:",omitempty"` // live buffers that are left out
	Fields, Statics               []field `json:",omitempty"`
	Source                        *place  `json:",omitempty"`
	Unrepeatable                  bool    `json:",omitempty"`

	state string // the called buffer on one line
}

type buffer struct {
	ID, Key string
	Fields  []field
}

// A field has Before only if the step changed it.
type field struct {
	Name, Value string
	Before      *string `json:",omitempty"`
}

type place struct{ File, From, To, Failed int }

// A stepBuilder adds steps to a replay.
type stepBuilder struct {
	*replay
	trace   *trace.Trace
	notes   map[int]string
	buffers map[string]int
	sources map[*source.File]int
}

func (b *stepBuilder) addAll(ctx context.Context, tour trace.Tour) (err error) {
	if tour.Only == nil {
		for n := tour.From; n <= tour.To && err == nil; n++ {
			var frame trace.Frame
			if frame, err = b.trace.Frame(ctx, n); err == nil {
				err = b.add(frame)
			}
		}
		return err
	}
	// Scattered steps would each need a replay for their frames, so they show only the buffer that was called.
	last := map[trace.BufferID]value.Value{}
	walkErr := b.trace.Walk(ctx, tour, func(s trace.Step, detail trace.Detail) bool {
		frame, atHand := b.trace.FrameAtHand(s.Number)
		if !atHand {
			detail.Before = detail.After
			frame = trace.Frame{Step: s, Detail: detail}
			if s.Buffer != 0 {
				before, seen := last[s.Buffer]
				if !seen {
					before = detail.After.Buffer
				}
				frame.Buffers = []trace.Buffer{{ID: s.Buffer, Key: s.Key, Value: detail.After.Buffer, Before: before}}
			}
		}
		last[s.Buffer], err = detail.After.Buffer, b.add(frame)
		return err == nil
	})
	return errors.Join(walkErr, err)
}

func (b *stepBuilder) add(frame trace.Frame) error {
	t := b.trace
	f := &scene.Scene{Trace: t, Frame: frame}
	call := f.Call()
	s := step{
		Number: f.Number, Task: slices.Index(t.Tasks, f.Task), Row: f.Row, ResultRows: t.RowsAt(f.Number),
		Function: text.Safe(f.Site.Name), Method: call.Method, Args: text.Safe(call.Arguments(clipped(t))),
		Why: text.Safe(f.Why()), Mode: f.Mode.String(), Key: clip(t.ShowKey(f.Key)), Buffer: f.Buffer.String(),
		Output: safeLines(f.Output), Note: safeLines(b.notes[f.Number]),
		Fields: b.fields(f.EvaluatorFields()), Statics: b.fields(f.Statics()),
		Unlisted: max(f.Live-len(f.Buffers), 0), Source: b.place(f), Unrepeatable: f.Unrepeatable,
	}
	if call.Returned {
		s.Returns = clip(t.Show(call.Returns))
	}
	if f.Failure != nil {
		s.Failure = failureText(f.Failure)
	}
	if f.Buffer != 0 {
		s.state = clip(t.ShowState(f.After.Buffer))
	}
	for _, live := range f.Buffers {
		s.Buffers = append(s.Buffers, b.buffer(f, live))
	}
	b.Steps = append(b.Steps, s)
	return b.readInput(&b.Tasks[s.Task].Input, f.Step)
}

// failureText names the function's file without its folder, which is no business of the reader's.
func failureText(err error) string {
	message := err.Error()
	if thrown, found := errors.AsType[*lifecycle.Failure](err); found && thrown.Location.Line > 0 {
		message = strings.Replace(message, thrown.Location.File, filepath.Base(thrown.Location.File), 1)
	}
	return safeLines(message)
}

// readInput lists a small input whole, and of a large one only the rows that steps read.
func (b *stepBuilder) readInput(g *grid, s trace.Step) error {
	input, _ := s.Task.Input()
	switch {
	case g.Total <= listedRows && len(g.Rows) < g.Total:
		return g.read(b.trace, input, 0, g.Total)
	case s.Row >= 0 && g.Rows[s.Row] == nil:
		return g.read(b.trace, input, s.Row, s.Row+1)
	}
	return nil
}

func (b *stepBuilder) fields(from []scene.Field) (fields []field) {
	for _, f := range from {
		made := field{Name: text.Safe(f.Name), Value: clip(b.trace.Show(f.After))}
		if f.Changed() {
			made.Before = new(clip(b.trace.Show(f.Before)))
		}
		fields = append(fields, made)
	}
	return fields
}

// buffer returns the index of a buffer's state, adding it if it is new.
func (b *stepBuilder) buffer(f *scene.Scene, live trace.Buffer) int {
	made := buffer{ID: live.ID.String(), Key: clip(b.trace.ShowKey(live.Key))}
	if live.Value != nil {
		made.Fields = b.fields(f.BufferFields(live))
	}
	identity := string(value.AppendKey(nil, made.ID, made.Key, live.Before, live.Value))
	if _, known := b.buffers[identity]; !known {
		b.buffers[identity], b.Buffers = len(b.Buffers), append(b.Buffers, made)
	}
	return b.buffers[identity]
}

func (b *stepBuilder) place(f *scene.Scene) *place {
	file, at := f.Running()
	if at.Line == 0 {
		return nil
	}
	if _, known := b.sources[file]; !known {
		b.sources[file] = len(b.Sources)
		b.Sources = append(b.Sources, codeOf(filepath.Base(file.Name), highlight.File(file)))
	}
	method, failed := f.Around(at)
	return &place{File: b.sources[file], From: method.Line, To: max(method.EndLine, method.Line), Failed: failed}
}
