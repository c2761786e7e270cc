package expr

import (
	"math"

	"udaflab/sim/expr/precise"
	"udaflab/sim/value"
)

func mathFunctions() []function {
	return []function{
		{"abs(x)", "x without its sign.", custom(1, 1, bindAbs)},
		{"sign(x)", "-1, 0 or 1: an int for a decimal, otherwise a double.", custom(1, 1, bindSign)},
		{"negative(x)", "-x.", custom(1, 1, bindNegative)},
		{"positive(x)", "+x.", custom(1, 1, bindPositive)},
		{"mod(a, b)", "a % b.", remainder().signature()},
		{"pmod(a, b)", "The remainder, with the sign of b.", positiveRemainder().signature()},
		{"power(x, y)", "x to the power y.", binary(double, double, value.DoubleType, precise.Pow)},
		{"sqrt(x)", "The square root; NULL if x is negative.", unary(double, value.DoubleType, squareRoot)},
		{"cbrt(x)", "The cube root.", ofDouble(precise.Cbrt)},
		{"exp(x)", "e to the power x.", ofDouble(precise.Exp)},
		{"ln(x)", "The natural logarithm; NULL unless x is positive.", logarithm(precise.Log)},
		{"log10(x)", "The logarithm to base 10.", logarithm(precise.Log10)},
		{"log2(x)", "The logarithm to base 2.",
			logarithm(func(x float64) float64 { return precise.Log(x) / math.Ln2 })},
		{"log([base, ]x)", "The logarithm to a base above 1, or else the natural one.",
			overloaded(logarithm(precise.Log), binary(double, double, value.DoubleType, logToBase))},
		{"factorial(n)", "n!, for n from 0 to 20.", unary(integer, value.BigIntType, factorial)},
		{"sin(x)", "The sine of x radians.", ofDouble(precise.Sin)},
		{"cos(x)", "The cosine of x radians.", ofDouble(precise.Cos)},
		{"tan(x)", "The tangent of x radians.", ofDouble(precise.Tan)},
		{"asin(x)", "The arcsine, in radians.", ofDouble(precise.Asin)},
		{"acos(x)", "The arccosine, in radians.", ofDouble(precise.Acos)},
		{"atan(x)", "The arctangent, in radians.", ofDouble(precise.Atan)},
		{"degrees(x)", "x radians in degrees.", ofDouble(func(x float64) float64 { return x * (180 / math.Pi) })},
		{"radians(x)", "x degrees in radians.", ofDouble(func(x float64) float64 { return x * (math.Pi / 180) })},
		{"pi()", "π.", fact(func(Statement) Constant { return Constant{math.Pi, value.DoubleType} })},
		{"e()", "The base of natural logarithms.",
			fact(func(Statement) Constant { return Constant{math.E, value.DoubleType} })},
		{"rand([seed])",
			"A random double from 0 up to 1, which a replay repeats. With a seed, each task draws Java's sequence.",
			custom(0, 1, bindRand)},
	}
}

func ofDouble(f func(float64) float64) signature { return unary(double, value.DoubleType, f) }

func squareRoot(x float64) value.Value { return orNull(math.Sqrt(x), x >= 0 || math.IsNaN(x)) }

func logarithm(log func(float64) float64) signature {
	ifPositive := func(x float64) value.Value { return orNull(log(x), x > 0 || math.IsNaN(x)) }
	return unary(double, value.DoubleType, ifPositive)
}

func logToBase(base, x float64) value.Value {
	if base <= 1 || x <= 0 {
		return nil
	}
	return precise.Log(x) / precise.Log(base)
}

func factorial(n int64) value.Value {
	if n < 0 || n > 20 {
		return nil
	}
	product := int64(1)
	for ; n > 1; n-- {
		product *= n
	}
	return product
}

func bindAbs(args []Expr) (Expr, error) {
	t := args[0].Type()
	switch {
	case t.IsInteger():
		t = widest(value.IntType, args)
		return unary(long, t, func(n int64) int64 { return value.Wrap(max(n, -n), t) }).bind(args)
	case t.Kind == value.KindDecimal:
		return unary(decimal, t, func(d value.Decimal) value.Decimal {
			if d.Negative {
				return d.Negated()
			}
			return d
		}).bind(args)
	}
	return ofDouble(math.Abs).bind(args)
}

func bindSign(args []Expr) (Expr, error) {
	return overloaded(
		unary(decimal, value.IntType, func(d value.Decimal) int64 { return int64(d.Sign()) }),
		ofDouble(func(x float64) float64 { return float64(value.Compare(x, 0.0)) }),
	).bind(args)
}
