package builtin

import (
	"fmt"
	"math"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// percentile is exact, because it counts every distinct integer.
// Its buffer and its partial grow with the number of those.
type percentile struct{ several bool }

type percentileBuffer struct {
	counts tally
	// The fractions asked for ride in the buffer and the partial, since a reducer
	// never sees the arguments. They are nil until a row or a partial brings them.
	percentiles []float64
}

// An array of fractions picks the evaluator that answers with an array.
func (percentile) getEvaluator(c call) (plain.Aggregator, error) {
	if t := c.Params[0].Type; !t.IsInteger() && t.Kind != value.KindVoid {
		return nil, fmt.Errorf("%w; percentile_approx takes any number", c.wrongType(0, "an integer"))
	}
	p := c.Params[1].Type
	if t := elementType(p); !t.IsNumeric() && !t.IsText() && t.Kind != value.KindVoid {
		return nil, c.wrongType(1, "a fraction or an array of fractions")
	}
	return use(c, percentile{several: p.Kind == value.KindArray || p.Kind == value.KindVoid})
}

// The mode decides whether a partial or the answer comes out.
func (e percentile) init(mode lifecycle.Mode, _ []lifecycle.Param) (value.Type, error) {
	if mode.GivesPartial() {
		return value.StructOf(
			field("counts", value.MapOf(value.BigIntType, value.BigIntType)),
			field("percentiles", value.ArrayOf(value.DoubleType)),
		), nil
	}
	return answerType(e.several), nil
}

func (percentile) getNewAggregationBuffer() *percentileBuffer {
	return &percentileBuffer{}
}

// Hive keeps the fractions, so those of a task's first key serve every key.
func (percentile) reset(b *percentileBuffer) {
	b.counts.clear()
}

// Only the first row's fractions are read.
func (e percentile) iterate(b *percentileBuffer, args []value.Value) (err error) {
	if b.percentiles == nil {
		if args[0] == nil && args[1] == nil && !e.several {
			return nil // Hive's stand-in for an empty input
		}
		if b.percentiles, err = e.fractions(args[1]); err != nil {
			return err
		}
	}
	if args[0] != nil {
		b.counts.add(args[0].(int64), 1)
	}
	return nil
}

func (percentile) terminatePartial(b *percentileBuffer) value.Value {
	return b.Snapshot(lifecycle.LookWhole) // the whole buffer
}

// The counts of equal integers add up.
func (percentile) merge(b *percentileBuffer, partial value.Value) {
	other, ok := partial.(value.Struct)
	if !ok || other.Values[0] == nil || other.Values[1] == nil {
		return // it counted nothing
	}
	if b.percentiles == nil {
		b.percentiles = doublesOf(other.Values[1].(value.Array))
	}
	counts := other.Values[0].(value.Map)
	for i, n := range counts.Keys {
		b.counts.add(n.(int64), counts.Values[i].(int64))
	}
}

// A position that falls between two values blends them.
func (e percentile) terminate(b *percentileBuffer) value.Value {
	ranked := b.counts.ranked()
	if ranked.size() == 0 {
		return nil
	}
	return answer(b.percentiles, e.several, func(p float64) float64 {
		position := float64(float64(ranked.size()-1) * p)
		below, above := math.Floor(position), math.Ceil(position)
		low, high := ranked.at(int64(below)), ranked.at(int64(above))
		if low == high {
			return float64(low)
		}
		return float64((above-position)*float64(low)) + float64((position-below)*float64(high))
	})
}

func (e percentile) fractions(argument value.Value) ([]float64, error) {
	fractions := []float64{}
	if argument == nil && e.several {
		return fractions, nil
	}
	for _, v := range elementsOf(argument) {
		p, ok := toDouble(v)
		if !ok || !(0 <= p && p <= 1) {
			const wanted = "fractions from 0 to 1, such as 0.5 for the median"
			return nil, fmt.Errorf("percentile takes %s, not %s", wanted, value.Show(v))
		}
		fractions = append(fractions, p)
	}
	return fractions, nil
}

func (b *percentileBuffer) Snapshot(look lifecycle.Look) value.Value {
	return record{{"counts", b.counts.snapshot(look)}, {"percentiles", fractionsField(b.percentiles, look)}}.asStruct()
}
