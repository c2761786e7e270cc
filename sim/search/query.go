package search

import (
	"slices"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Query is a Filter that may also ask about values. A step must match every field that is set.
type Query struct {
	Filter
	// Where is a HiveQL condition over the Names, such as buf.sum < 0.
	Where string
	// Text is looked for, in any case, in the call as a trace prints it.
	Text string
	// Line is one that the call must run, as Sum.java:12, or as 12 in its function's main file.
	Line string
}

// AsksOfValues reports whether the query is more than its Filter.
func (q Query) AsksOfValues() bool { return q.Where != "" || q.Text != "" || q.Line != "" }

// Check reports a mistake that shows without trying any call.
func (q Query) Check(t *trace.Trace) error {
	_, err := q.matcher(t)
	return err
}

// A matcher is a query that has been fitted to a trace. It is safe for concurrent use.
type matcher struct {
	trace     *trace.Trace
	tour      trace.Tour
	condition *condition
	text      string // in lower case
	line      string
	need      need
}

func (q Query) matcher(t *trace.Trace) (m *matcher, err error) {
	m = &matcher{trace: t, condition: &condition{}, text: strings.ToLower(q.Text), line: q.Line}
	if q.Where != "" {
		if m.condition, err = parseCondition(q.Where); err != nil {
			return nil, err
		}
	}
	if q.Line != "" {
		if err := checkLine(t, q.Line); err != nil {
			return nil, err
		}
	}
	m.need = m.condition.need()
	if m.text != "" || m.line != "" {
		m.need = max(m.need, needState)
	}
	m.tour, err = q.Tour(t, lifecycle.NoLook)
	return m, err
}

// admits reports whether the call matches as far as its record can tell.
func (m *matcher) admits(c *call) bool {
	inRange := c.Number >= m.tour.From && c.Number <= m.tour.To
	return inRange && (m.tour.Only == nil || m.tour.Only(c.Step)) && m.condition.holds(c, false)
}

// matches is the whole test, for a call that has its detail.
func (m *matcher) matches(c *call) bool {
	return m.admits(c) && m.condition.holds(c, true) && (m.text == "" || m.mentions(c)) &&
		(m.line == "" || m.runsLine(c))
}

// searchedValues is the most values of one field of a function's state that text is looked for in.
// A list that keeps every row would match at every later call, and its rows are found as arguments.
const searchedValues = 20

func (m *matcher) mentions(c *call) bool {
	t := m.trace
	has := func(s string) bool { return strings.Contains(strings.ToLower(s), m.text) }
	holds := func(v value.Value) bool {
		s, isText := v.(string)
		return isText && has(s) || has(t.Show(v))
	}
	keeps := func(state value.Value) bool { return has(t.ShowState(withoutLong(state))) }
	keepsIn := func(state value.Struct) bool { return len(state.Names) > 0 && keeps(state) }
	return has(c.Method.String()) || has(c.Output) || c.Failure != nil && has(c.Failure.Error()) ||
		slices.ContainsFunc(c.Args, holds) || slices.ContainsFunc(c.Key, holds) ||
		c.Returned(c.Method) && holds(c.Returns) ||
		c.Buffer != 0 && keeps(c.After.Buffer) || keepsIn(c.After.Fields) || keepsIn(c.After.Statics)
}

// withoutLong empties each field of state that holds more than searchedValues.
func withoutLong(state value.Value) value.Value {
	shorten := func(v value.Value) value.Value {
		if roomAfter(v, searchedValues) < 0 {
			return value.Array{}
		}
		return v
	}
	fields, named := state.(value.Struct)
	if !named {
		return shorten(state)
	}
	fields.Values = slices.Clone(fields.Values)
	for i, v := range fields.Values {
		fields.Values[i] = shorten(v)
	}
	return fields
}

// roomAfter takes one from room for each value in v, until none is left.
func roomAfter(v value.Value, room int) int {
	var members []value.Value
	switch v := v.(type) {
	case value.Array:
		members = v
	case value.Map:
		members = v.Values
	case value.Struct:
		members = v.Values
	default:
		return room - 1
	}
	for i := 0; i < len(members) && room >= 0; i++ {
		room = roomAfter(members[i], room)
	}
	return room
}
