package builtin

import (
	"fmt"
	"math"
	"slices"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// percentileApprox trades exactness for a buffer of bounded size: a
// histogram that joins its two closest bins whenever it has too many.
type percentileApprox struct {
	several     bool
	percentiles []float64 // nil in a reducer, whose init sees no constants
	maxBins     int
}

type approxBuffer struct {
	percentiles []float64
	histogram   histogram
}

const defaultBins = 10_000

// Everything but the first argument must be a constant, for init to read.
func (*percentileApprox) getEvaluator(c call) (plain.Aggregator, error) {
	if err := c.needNumbers(1); err != nil {
		return nil, err
	}
	p := c.Params[1].Type
	if t := elementType(p); !t.IsNumeric() || t.IsInteger() {
		return nil, c.wrongType(1, "a fraction such as 0.5, or an array of fractions,")
	}
	if len(c.Params) == 3 && !c.Params[2].Type.IsInteger() {
		return nil, c.wrongType(2, "an integer")
	}
	for i, param := range c.Params[1:] {
		if !param.Constant {
			return nil, c.refuse("takes a constant as argument %d", i+2)
		}
	}
	return use(c, &percentileApprox{several: p.Kind == value.KindArray, maxBins: defaultBins})
}

// Only an evaluator that takes rows sees the constants.
func (e *percentileApprox) init(mode lifecycle.Mode, params []lifecycle.Param) (value.Type, error) {
	if mode.TakesRows() {
		if err := e.readConstants(params); err != nil {
			return value.VoidType, err
		}
	}
	if mode.GivesPartial() {
		return value.ArrayOf(value.DoubleType), nil
	}
	return answerType(e.several), nil
}

func (e *percentileApprox) getNewAggregationBuffer() *approxBuffer {
	return &approxBuffer{percentiles: e.percentiles, histogram: newHistogram(e.maxBins)}
}

func (e *percentileApprox) reset(b *approxBuffer) {
	b.percentiles = e.percentiles
	b.histogram.clear(e.maxBins)
}

// A new value gets a bin. If that is one too many, the closest two join.
func (*percentileApprox) iterate(b *approxBuffer, args []value.Value) error {
	if x, ok := toDouble(args[0]); ok {
		b.histogram.add(x)
	}
	return nil
}

// One flat array: how many fractions, the fractions,
// the limit on bins, then each bin's centre and height.
func (*percentileApprox) terminatePartial(b *approxBuffer) value.Value {
	partial := append([]float64{float64(len(b.percentiles))}, b.percentiles...)
	return arrayOf(append(partial, b.histogram.serialize()...))
}

// This is how a reducer learns which fractions were asked for.
func (*percentileApprox) merge(b *approxBuffer, partial value.Value) {
	if partial == nil {
		return
	}
	numbers := doublesOf(partial.(value.Array))
	fractions := int(numbers[0])
	if fractions > 0 {
		b.percentiles = slices.Clone(numbers[1 : 1+fractions])
	}
	b.histogram.merge(numbers[1+fractions:])
}

// Each answer lies between two bins, so it need not be a value that was seen.
func (e *percentileApprox) terminate(b *approxBuffer) value.Value {
	if b.histogram.bins.count == 0 {
		return nil
	}
	return answer(b.percentiles, e.several, b.histogram.quantile)
}

func (e *percentileApprox) readConstants(params []lifecycle.Param) error {
	e.percentiles = nil
	for _, v := range elementsOf(params[1].Value) {
		p, ok := toDouble(v)
		if !ok || !(0 < p && p < 1) {
			return fmt.Errorf("percentile_approx takes fractions strictly between 0 and 1, not %s", value.Show(v))
		}
		e.percentiles = append(e.percentiles, p)
	}
	if len(params) == 3 {
		bins, _ := params[2].Value.(int64)
		if bins < 1 || bins > math.MaxInt32 {
			given := value.Show(params[2].Value)
			return fmt.Errorf("percentile_approx takes from 1 to %d bins, not %s", math.MaxInt32, given)
		}
		e.maxBins = int(bins)
	}
	return nil
}

func (e *percentileApprox) fields() record {
	return record{{"percentiles", fractionsField(e.percentiles, lifecycle.LookWhole)}, {"maxBins", int64(e.maxBins)}}
}

func (b *approxBuffer) Snapshot(look lifecycle.Look) value.Value {
	return append(record{{"percentiles", fractionsField(b.percentiles, look)}}, b.histogram.fields(look)...).asStruct()
}
