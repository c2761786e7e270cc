package search

import (
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A need is how much of a call must be known. Each level costs more than the one before, and includes it.
type need uint8

const (
	needRecord need = iota // no replay
	needValues             // a replay
	needState              // a replay that looks after each call
	needBefore             // and before it
)

// A call is what a condition is asked about.
type call struct {
	trace.Step
	trace.Detail
	// abridged is set by a condition whose answer may depend on what a snapshot left out.
	abridged bool
}

// A Name is something of a call that a condition can name.
type Name struct {
	Name, Meaning string
	need          need
	read          func(*call) value.Value
}

// Names lists them all.
func Names() []Name {
	return []Name{
		{"args", "the arguments, from args[0]; for forward, the row", needValues,
			func(c *call) value.Value { return arrayOrNull(c.Args) }},
		{"result", "what the call returned", needValues, func(c *call) value.Value { return c.Returns }},
		{"buf", "the buffer after the call", needState, func(c *call) value.Value { return c.After.Buffer }},
		{"old", "the buffer before the call", needBefore, func(c *call) value.Value { return c.Before.Buffer }},
		{"fields", "the evaluator's fields after the call", needState,
			func(c *call) value.Value { return c.After.Fields }},
		{"statics", "the statics after the call", needState, func(c *call) value.Value { return c.After.Statics }},
		{"output", "what the call printed", needValues, func(c *call) value.Value { return textOrNull(c.Output) }},
		{"error", "what the call threw", needValues, thrown},
		{"key", "the first column of the key", needRecord, firstOfKey},
		{"keys", "all columns of the key, from keys[0]", needRecord,
			func(c *call) value.Value { return arrayOrNull(c.Key) }},
		{"method", "such as 'iterate'", needRecord, func(c *call) value.Value { return c.Method.String() }},
		{"mode", "such as 'PARTIAL1'", needRecord, func(c *call) value.Value { return textOrNull(c.Mode.String()) }},
		{"task", "such as 'map-0'", needRecord, func(c *call) value.Value { return c.Task.Name }},
		{"func", "the function's name in the query", needRecord, func(c *call) value.Value { return c.Site.Name }},
		{"step", "the step's number", needRecord, func(c *call) value.Value { return int64(c.Number) }},
		{"rownum", "the row's number in its task's input, from 1", needRecord, rowNumber},
	}
}

func arrayOrNull(values []value.Value) value.Value {
	if values == nil {
		return nil
	}
	return value.Array(values)
}

func textOrNull(text string) value.Value {
	if text == "" {
		return nil
	}
	return text
}

func thrown(c *call) value.Value {
	if c.Failure == nil {
		return nil
	}
	return c.Failure.Message
}

func firstOfKey(c *call) value.Value {
	if len(c.Key) == 0 {
		return nil
	}
	return c.Key[0]
}

func rowNumber(c *call) value.Value {
	if c.Row < 0 {
		return nil
	}
	return int64(c.Row + 1)
}
