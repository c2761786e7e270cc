package script

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// A module is a program's globals in one process, and the thread that runs its calls.
type module struct {
	*program
	process *lifecycle.Process // nil while the file is only being checked
	thread  starlark.Thread
	globals starlark.StringDict
	// functions is indexed by lifecycle.Method, and nil where the file has none.
	functions []*starlark.Function
	statics   []string // the names of the globals that can change
	watchdog  watchdog
	tally     tally

	// The call in progress.
	arguments  starlark.Tuple
	firstStep  uint64 // the thread counts on from call to call, so that short calls reach checkpoints too
	stopped    string // why a checkpoint stopped it, if one did
	output     strings.Builder
	tracer     tracer
	resultLine int // where the value that the engine is about to read came from
}

// moduleKey is the thread's local under which built-ins find their module.
const moduleKey = "module"

func moduleOf(thread *starlark.Thread) *module { return thread.Local(moduleKey).(*module) }

// newModule runs the top level of the file.
func (p *program) newModule(ctx context.Context, process *lifecycle.Process) (*module, error) {
	m := &module{program: p, process: process}
	m.thread.SetLocal(moduleKey, m)
	m.thread.Print, m.thread.OnMaxSteps = m.print, m.checkpoint
	m.watchdog = watchdog{maxCallTime: lifecycle.MaxCallTime, maxGrowth: maxGrowth, stride: maxStride}
	m.watchdog.lastPatrol = time.Now()

	compiled, err := m.code(ctx)
	if err != nil {
		return nil, err
	}
	m.BeginBatch(ctx)
	m.nextCheckpoint()
	if m.globals, err = compiled.Init(&m.thread, library()); err != nil {
		return nil, cmp.Or(ctx.Err(), m.topLevelError(err))
	}
	return m, nil
}

func (m *module) bindMethods() {
	all := lifecycle.Methods()
	m.functions = make([]*starlark.Function, all[len(all)-1]+1)
	for method := range m.methods {
		m.functions[method], _ = m.globals[method.String()].(*starlark.Function)
	}
	for name, global := range m.globals {
		switch global.(type) {
		case *starlark.List, *starlark.Dict, *starlark.Set:
			m.statics = append(m.statics, name)
		}
	}
	slices.SortFunc(m.statics, func(a, b string) int { return m.outline.order[a] - m.outline.order[b] })
}

// call runs one of the script's methods on receiver. An error is plain.ErrAbsent or a *lifecycle.Failure.
func (m *module) call(method lifecycle.Method, receiver *self, args ...starlark.Value) (starlark.Value, error) {
	function := m.functions[method]
	if function == nil {
		return nil, m.undefined(method)
	}
	m.resultLine = int(function.Position().Line)
	m.arguments = append(append(m.arguments[:0], receiver), args...)
	m.tracer.receiver, m.tracer.stack = receiver, nil
	result, err := starlark.Call(&m.thread, function, m.arguments, nil)
	if err != nil {
		return nil, m.failure(err)
	}
	return result, nil
}

func (m *module) undefined(method lifecycle.Method) error {
	s := m.kind.signature(method)
	if s.need == never {
		return plain.ErrAbsent
	}
	return &lifecycle.Failure{Message: fmt.Sprintf("%s does not define %s; add %s", m.file.Name, method, s)}
}

func (m *module) print(_ *starlark.Thread, text string) {
	room := lifecycle.MaxOutput - m.output.Len()
	switch {
	case len(text) < room:
		m.output.WriteString(text + "\n")
	case room >= 0:
		m.output.WriteString(strings.ToValidUTF8(text[:room], ""))
		fmt.Fprintf(&m.output, "\n… the output past %d KiB was dropped\n", lifecycle.MaxOutput>>10)
	}
}

func (m *module) BeginBatch(ctx context.Context) {
	m.watchdog.resume(ctx)
	m.stopped = ""
	m.thread.Uncancel()
}

func (m *module) BeginCall(look lifecycle.Look) {
	m.firstStep, m.watchdog.callTime = m.thread.Steps, 0
	m.resultLine, m.tracer = 0, tracer{on: look == lifecycle.LookLines}
	if m.tracer.on {
		m.nextCheckpoint()
	}
	if look != lifecycle.NoLook {
		m.tally.restart()
	}
}

func (m *module) EndCall(outcome *lifecycle.Outcome) {
	if outcome.State != nil {
		outcome.State.Lines = m.tracedLines()
	}
	if outcome.State != nil && m.process.Lines == lifecycle.LinePlaces {
		outcome.State.Ran = slices.Clone(m.tally.ran)
	}
	if m.output.Len() > 0 && !outcome.Absent { // what the top level printed waits for the first step
		outcome.Output = m.output.String()
		m.output.Reset()
	}
	if failure := outcome.Failure; failure != nil && failure.Location.Line == 0 && m.resultLine > 0 {
		failure.Location = m.line(m.resultLine)
	}
}

func (m *module) Locate(method lifecycle.Method) lifecycle.Location { return m.methods[method] }

func (m *module) Statics(look lifecycle.Look) value.Struct {
	return newExporter(look).fields(m.statics, func(i int) starlark.Value { return m.globals[m.statics[i]] })
}

func (p *program) line(line int) lifecycle.Location {
	return lifecycle.Location{File: p.file.Name, Line: line, EndLine: line}
}
