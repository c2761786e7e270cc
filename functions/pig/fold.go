package pig

import (
	"fmt"

	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// fold is SUM, MIN or MAX: each combines two values into one, so every stage does the same.
type fold struct {
	combine func(a, b value.Value) value.Value
	widens  bool        // SUM gives a long for ints and a double for floats
	soFar   value.Value // only the accumulator keeps anything between calls
}

var bagsOfNumbers = []string{"{(bytearray)}", "{(double)}", "{(float)}", "{(int)}", "{(long)}"}

func (f *fold) getArgToFuncMapping() []string {
	if f.widens {
		return bagsOfNumbers
	}
	return append([]string{"{(chararray)}"}, bagsOfNumbers...)
}

// outputSchema follows the bag's one field. A bytearray is read as a double.
func (f *fold) outputSchema(input []value.Field) string {
	switch field := pigvalue.FieldType(pigvalue.InnerType(input[0].Type), 0); {
	case f.widens && field.IsInteger():
		return "long"
	case f.widens || pigvalue.IsBytes(field):
		return "double"
	default:
		return pigvalue.Type(field)
	}
}

// exec gets the whole bag at once.
func (f *fold) exec(input value.Row) (value.Value, error) {
	return f.over(input[0])
}

// initial has one value and nothing to combine it with, so passes it on.
func (f *fold) initial(input value.Row) (value.Value, error) {
	only, err := f.over(input[0])
	return pigvalue.Tuple(only), err
}

// intermed combines earlier outputs into one of the same shape.
func (f *fold) intermed(input value.Row) (value.Value, error) {
	combined, err := f.over(input[0])
	return pigvalue.Tuple(combined), err
}

// final is intermed without the tuple around the answer.
func (f *fold) final(input value.Row) (value.Value, error) {
	return f.over(input[0])
}

// accumulate combines one batch, and that with the batches before it.
func (f *fold) accumulate(input value.Row) error {
	batch, err := f.over(input[0])
	f.soFar = skippingNull(f.combine, f.soFar, batch)
	return err
}

func (f *fold) getValue() value.Value { return f.soFar }

// cleanup makes the instance fit for the next key.
func (f *fold) cleanup() { f.soFar = nil }

// over combines the first fields of a bag. It gives null if all are null.
func (f *fold) over(bag value.Value) (result value.Value, err error) {
	for _, tuple := range pigvalue.Tuples(bag) {
		field := pigvalue.Field(tuple, 0)
		if _, untyped := field.(value.Binary); untyped || f.widens {
			if field, err = number(field); err != nil {
				return nil, err
			}
		}
		result = skippingNull(f.combine, result, field)
	}
	return result, nil
}

func (f *fold) fields(lifecycle.Look) value.Struct { return named([]string{"value"}, f.soFar) }

// number reads a field as a long or a double. Unlike a cast, it fails on a bytearray that is neither.
func number(field value.Value) (value.Value, error) {
	switch field := field.(type) {
	case nil, int64, float64:
		return field, nil
	case float32:
		return float64(field), nil
	}
	if parsed, ok := value.Parse(pigvalue.Text(field), value.DoubleType); ok {
		return parsed, nil
	}
	const advice = "give the field a type in AS, and it will be read as null"
	return nil, fmt.Errorf("%s is not a number; %s", pigvalue.Describe(field), advice)
}

func skippingNull(combine func(a, b value.Value) value.Value, a, b value.Value) value.Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return combine(a, b)
}

func add(a, b value.Value) value.Value { return onNumbers(a, b, plus[int64], plus[float64]) }

func plus[T int64 | float64](a, b T) T { return a + b }

func least(a, b value.Value) value.Value {
	if text, isText := a.(string); isText {
		return min(text, pigvalue.Text(b))
	}
	return onNumbers(a, b, func(a, b int64) int64 { return min(a, b) }, func(a, b float64) float64 { return min(a, b) })
}

func greatest(a, b value.Value) value.Value {
	if text, isText := a.(string); isText {
		return max(text, pigvalue.Text(b))
	}
	return onNumbers(a, b, func(a, b int64) int64 { return max(a, b) }, func(a, b float64) float64 { return max(a, b) })
}

func onNumbers(a, b value.Value, longs func(a, b int64) int64, doubles func(a, b float64) float64) value.Value {
	x, isLong := a.(int64)
	if y, alsoLong := b.(int64); isLong && alsoLong {
		return longs(x, y)
	}
	if _, isFloat := a.(float32); isFloat {
		return float32(doubles(double(a), double(b)))
	}
	return doubles(double(a), double(b))
}

func double(number value.Value) float64 {
	f, _ := value.Cast(number, pigvalue.TypeOf(number), value.DoubleType).(float64)
	return f
}
