package pig

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// count is COUNT, or with star, COUNT_STAR.
type count struct {
	star  bool
	soFar int64 // only the accumulator keeps anything between calls
}

func (*count) getArgToFuncMapping() []string { return []string{"{()}"} }

func (*count) outputSchema([]value.Field) string { return "long" }

// exec gets the whole bag at once.
func (c *count) exec(input value.Row) (value.Value, error) {
	if input[0] == nil {
		return nil, nil
	}
	return c.tuplesOf(input[0]), nil
}

// initial gets a bag of one tuple, and so gives (1) or (0).
func (c *count) initial(input value.Row) (value.Value, error) {
	return pigvalue.Tuple(c.tuplesOf(input[0])), nil
}

// intermed adds counts up; it must not count them.
func (*count) intermed(input value.Row) (value.Value, error) {
	return pigvalue.Tuple(sumOfCounts(input[0])), nil
}

// final adds up whatever reached the reducer.
func (*count) final(input value.Row) (value.Value, error) {
	return sumOfCounts(input[0]), nil
}

// accumulate counts one batch.
func (c *count) accumulate(input value.Row) error {
	c.soFar += c.tuplesOf(input[0])
	return nil
}

func (c *count) getValue() value.Value { return c.soFar }

// cleanup makes the instance fit for the next key.
func (c *count) cleanup() { c.soFar = 0 }

func (c *count) tuplesOf(bag value.Value) (n int64) {
	for _, tuple := range pigvalue.Tuples(bag) {
		if c.star || pigvalue.Field(tuple, 0) != nil {
			n++
		}
	}
	return n
}

func sumOfCounts(bag value.Value) (sum int64) {
	for _, tuple := range pigvalue.Tuples(bag) {
		sum += pigvalue.Field(tuple, 0).(int64)
	}
	return sum
}

func (c *count) fields(lifecycle.Look) value.Struct { return named([]string{"count"}, c.soFar) }
