package expr

import (
	"math"

	"github.com/cockroachdb/apd/v3"

	"udaflab/sim/value"
)

func roundingFunctions() []function {
	return []function{
		{"round(x[, places])", "x rounded half away from zero. Negative places round to tens, hundreds and so on.",
			rounding(apd.RoundHalfUp)},
		{"bround(x[, places])", "x rounded half to even.", rounding(apd.RoundHalfEven)},
		{"floor(x)", "The largest whole number not above x.", toWhole(apd.RoundFloor, math.Floor)},
		{"ceil(x)", "The smallest whole number not below x.", toWhole(apd.RoundCeiling, math.Ceil)},
	}
}

// farthestPlace is beyond the digits of any double.
const farthestPlace = 400

func rounding(mode apd.Rounder) signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		if _, err := prepare(args, double.rule, long.onlyConstant().rule); err != nil {
			return nil, err
		}
		t, places := args[0].Type(), int(as[int64](constantValue(args[1])))
		switch {
		case t.IsText():
			t = value.DoubleType
		case t.Kind == value.KindDecimal:
			whole, scale := wholeDigits(t), min(max(places, 0), value.MaxPrecision)
			if places < t.Scale {
				whole++
			}
			t = value.DecimalType(min(max(whole+scale, 1), value.MaxPrecision), scale)
		}
		return roundingTo(t, mode).bind(args)
	}).withDefaults(intConstant(0))
}

// truncation is trunc of a number, which keeps its type.
func truncation() signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		if _, err := prepare(args, accepting[value.Value]("a number", value.Type.IsNumeric).rule); err != nil {
			return nil, err
		}
		t := args[0].Type()
		if t.Kind == value.KindDecimal {
			t = value.DoubleType.AsDecimal()
		}
		return roundingTo(t, apd.RoundDown).bind(args)
	}).withDefaults(intConstant(0))
}

func roundingTo(t value.Type, mode apd.Rounder) signature {
	number := anything
	if t.Kind == value.KindDouble {
		number = exactly[value.Value](t)
	}
	return binary(number, long, t, func(v value.Value, n int64) value.Value {
		places := int(min(max(n, -farthestPlace), farthestPlace))
		switch v := v.(type) {
		case int64:
			return value.Wrap(int64(lowBits(value.DecimalOf(v).Round(min(places, 0), mode))), t)
		case float32:
			return float32(roundDouble(float64(v), places, mode))
		case float64:
			return roundDouble(v, places, mode)
		}
		return as[value.Decimal](v).Round(places, mode).Fit(t)
	})
}

// lowBits returns a whole number as it overflows 64 bits.
func lowBits(d value.Decimal) uint64 {
	bits := d.Round(0, apd.RoundDown).Coeff.Uint64()
	if d.Negative {
		return -bits
	}
	return bits
}

// roundDouble rounds the digits that x prints as, so 1.005 goes up although the double is a little less.
func roundDouble(x float64, places int, mode apd.Rounder) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return x
	}
	return value.Shortest(x).Round(places, mode).Float()
}

func toWhole(mode apd.Rounder, round func(float64) float64) signature {
	return custom(1, 1, func(args []Expr) (Expr, error) {
		if t := args[0].Type(); t.Kind == value.KindDecimal {
			t = value.DecimalType(min(wholeDigits(t)+1, value.MaxPrecision), 0)
			return unary(decimal, t, func(d value.Decimal) value.Value { return d.Round(0, mode).Fit(t) }).bind(args)
		}
		return unary(double, value.BigIntType, func(x float64) value.Value {
			return value.Cast(round(x), value.DoubleType, value.BigIntType)
		}).bind(args)
	})
}
