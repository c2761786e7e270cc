package pig

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// avg is AVG. Averages cannot be averaged, so its stages pass on (sum, count).
type avg struct {
	soFar mean // only the accumulator keeps anything between calls
}

func (*avg) getArgToFuncMapping() []string { return bagsOfNumbers }

func (*avg) outputSchema([]value.Field) string { return "double" }

// exec gets the whole bag at once.
func (*avg) exec(input value.Row) (value.Value, error) {
	all, err := meanOfValues(input[0])
	return all.value(), err
}

// initial gives (x, 1), or (null, 0) for a null. It also takes bytes that are no number for a null.
func (*avg) initial(input value.Row) (value.Value, error) {
	one, _ := meanOfValues(input[0])
	return pigvalue.Tuple(one.sum, one.count), nil
}

// intermed adds the sums and the counts. It must not divide yet.
func (*avg) intermed(input value.Row) (value.Value, error) {
	some := meanOfPairs(input[0])
	return pigvalue.Tuple(some.sum, some.count), nil
}

// final adds the sums and the counts, and only then divides.
func (*avg) final(input value.Row) (value.Value, error) {
	return meanOfPairs(input[0]).value(), nil
}

// accumulate adds one batch to the sum and the count.
func (a *avg) accumulate(input value.Row) error {
	batch, err := meanOfValues(input[0])
	a.soFar.add(batch.sum, batch.count)
	return err
}

func (a *avg) getValue() value.Value { return a.soFar.value() }

// cleanup makes the instance fit for the next key.
func (a *avg) cleanup() { a.soFar = mean{} }

func (a *avg) fields(lifecycle.Look) value.Struct {
	return named([]string{"sum", "count"}, a.soFar.sum, a.soFar.count)
}

type mean struct {
	sum   value.Value // a long or a double; null until there is a number
	count int64
}

func (m *mean) add(sum value.Value, count int64) {
	m.sum, m.count = skippingNull(add, m.sum, sum), m.count+count
}

func (m mean) value() value.Value {
	if m.count == 0 {
		return nil
	}
	return double(m.sum) / float64(m.count)
}

func meanOfValues(bag value.Value) (m mean, err error) {
	for _, tuple := range pigvalue.Tuples(bag) {
		x, err := number(pigvalue.Field(tuple, 0))
		if err != nil {
			return mean{}, err
		}
		if x != nil {
			m.add(x, 1)
		}
	}
	return m, nil
}

func meanOfPairs(bag value.Value) (m mean) {
	for _, pair := range pigvalue.Tuples(bag) {
		m.add(pigvalue.Field(pair, 0), pigvalue.Field(pair, 1).(int64))
	}
	return m
}
