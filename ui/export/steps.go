package export

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/ui/highlight"
	"udaflab/ui/scene"
	"udaflab/ui/text"
)

type step struct {
	Number, Task, Live          int
	Function, Method, Args, Why string
	Mode, Key, Buffer, Returns  string `json:",omitempty"`
	Output, Failure             string `json:",omitempty"`
	// Group is the key by which the query groups the call, and so the one to follow.
	Group  string `json:",omitempty"`
	Colour int    `json:",omitempty"`
	// State has the parts of the buffer that was called, and Fields those of the evaluator.
	State, Fields, Statics []field `json:",omitempty"`
	Source                 *place  `json:",omitempty"`
	Unrepeatable           bool    `json:",omitempty"`
	// Pictures has the step in each of the run's Layouts.
	Pictures []string
}

// A field has Before only if the step changed it.
type field struct {
	Name, Value string
	Before      *string `json:",omitempty"`
}

type place struct{ File, From, To, Failed int }

func (r *replay) addStep(chart *scene.Chart, f *scene.Scene) {
	t, call := f.Trace, f.Call()
	s := step{
		Number: f.Number, Task: slices.Index(t.Tasks, f.Task),
		Function: text.Safe(f.Site.Name), Method: call.Method, Args: text.Safe(call.Arguments(clipped(t))),
		Why: text.Safe(f.Why()), Mode: f.Mode.String(), Key: clip(t.ShowKey(f.Key)), Buffer: f.Buffer.String(),
		Output: safeLines(f.Output), Source: r.place(f), Unrepeatable: f.Unrepeatable,
		Fields: fieldsOf(f, f.EvaluatorFields()), Statics: fieldsOf(f, f.Statics()),
	}
	if group := t.GroupKey(f.Step); len(group) > 0 {
		s.Group, s.Colour = clip(t.ShowKey(group)), chart.Colour(f.Key)
	}
	if !scene.IsOwnBuffer(f.Site) {
		s.Live = f.Live
	}
	if call.Returned {
		s.Returns = clip(t.Show(call.Returns))
	}
	if f.Failure != nil {
		s.Failure = failureText(f.Failure)
	}
	for _, live := range f.Buffers {
		if live.ID == f.Buffer && live.Value != nil {
			s.State = fieldsOf(f, f.BufferFields(live))
		}
	}
	r.Steps = append(r.Steps, s)
}

// failureText names the function's file without its folder, which is no business of the reader's.
func failureText(err error) string {
	message := err.Error()
	if thrown, found := errors.AsType[*lifecycle.Failure](err); found && thrown.Location.Line > 0 {
		message = strings.Replace(message, thrown.Location.File, filepath.Base(thrown.Location.File), 1)
	}
	return safeLines(message)
}

func fieldsOf(s *scene.Scene, from []scene.Field) (fields []field) {
	for _, f := range from {
		made := field{Name: text.Safe(f.Name), Value: clip(s.Trace.Show(f.After))}
		if f.Changed() {
			made.Before = new(clip(s.Trace.Show(f.Before)))
		}
		fields = append(fields, made)
	}
	return fields
}

func (r *replay) place(f *scene.Scene) *place {
	file, at := f.Running()
	if at.Line == 0 {
		return nil
	}
	method, failed := f.Around(at)
	return &place{File: r.sourceOf(file), From: method.Line, To: max(method.EndLine, method.Line), Failed: failed}
}

func (r *replay) sourceOf(file *source.File) int {
	if !slices.Contains(r.files, file) {
		r.files = append(r.files, file)
		r.Sources = append(r.Sources, codeOf(filepath.Base(file.Name), highlight.File(file)))
	}
	return slices.Index(r.files, file)
}
