package expr

import (
	"math"

	"udaflab/sim/value"
)

func arithmeticOperators() []function {
	return []function{
		{"a + b", "The sum. Integers wrap at the width of their type. Also adds an interval to a date or timestamp.",
			addTime(addition().signature())},
		{"a - b", "The difference. Two dates or timestamps differ by an interval.",
			subtractTime(subtraction().signature())},
		{"a * b", "The product.", multiplication().signature()},
		{"a / b",
			"The quotient: a decimal if the operands are exact and one is a decimal, otherwise a double. " +
				"NULL if b is 0.",
			division().signature()},
		{"a % b", "The remainder, with the sign of a. NULL if b is 0.", remainder().signature()},
		{"a DIV b", "The whole part of the quotient of two integers, as a bigint.",
			binary(long, long, value.BigIntType, divideWhole)},
	}
}

// An arithmetic is one operator, for each family of numbers.
type arithmetic struct {
	integers func(a, b int64) int64 // nil if integers give a double
	floats   func(a, b float64) float64
	decimals func(a, b value.Decimal) value.Decimal
	digits   func(a, b value.Type) (whole, scale int) // that the exact result could need
	exact    bool                                     // gives NULL rather than round more than MaxPrecision digits
	divides  bool                                     // gives NULL for a zero on the right
}

func addition() arithmetic {
	return arithmetic{
		integers: func(a, b int64) int64 { return a + b },
		floats:   func(a, b float64) float64 { return a + b },
		decimals: value.Decimal.Plus,
		digits:   digitsOfSum,
	}
}

func subtraction() arithmetic {
	return arithmetic{
		integers: func(a, b int64) int64 { return a - b },
		floats:   func(a, b float64) float64 { return a - b },
		decimals: value.Decimal.Minus,
		digits:   digitsOfSum,
	}
}

func multiplication() arithmetic {
	return arithmetic{
		integers: func(a, b int64) int64 { return a * b },
		floats:   func(a, b float64) float64 { return a * b },
		decimals: value.Decimal.Times,
		exact:    true,
		digits:   func(a, b value.Type) (int, int) { return wholeDigits(a) + wholeDigits(b) + 1, a.Scale + b.Scale },
	}
}

func division() arithmetic {
	return arithmetic{
		floats:   func(a, b float64) float64 { return a / b },
		decimals: value.Decimal.Over,
		digits: func(a, b value.Type) (int, int) {
			return wholeDigits(a) + b.Scale, max(leastScale, a.Scale+b.Precision+1)
		},
		divides: true,
	}
}

func remainder() arithmetic {
	return arithmetic{
		integers: func(a, b int64) int64 { return a % b },
		floats:   math.Mod,
		decimals: value.Decimal.Remainder,
		digits: func(a, b value.Type) (int, int) {
			return min(wholeDigits(a), wholeDigits(b)), max(a.Scale, b.Scale)
		},
		divides: true,
	}
}

func positiveRemainder() arithmetic {
	return arithmetic{
		integers: func(a, b int64) int64 { return (a%b + b) % b },
		floats:   func(a, b float64) float64 { return math.Mod(math.Mod(a, b)+b, b) },
		decimals: func(a, b value.Decimal) value.Decimal { return a.Remainder(b).Plus(b).Remainder(b) },
		digits: func(a, b value.Type) (int, int) {
			return max(wholeDigits(a), wholeDigits(b)), max(a.Scale, b.Scale)
		},
		divides: true,
	}
}

func digitsOfSum(a, b value.Type) (whole, scale int) {
	return max(wholeDigits(a), wholeDigits(b)) + 1, max(a.Scale, b.Scale)
}

func wholeDigits(t value.Type) int { return t.Precision - t.Scale }

// leastScale is how much of the fraction Hive keeps when a result needs more than MaxPrecision digits.
const leastScale = 6

func (op arithmetic) resultType(left, right Expr) value.Type {
	a, b := left.Type(), right.Type()
	wider := value.Type{Kind: max(a.Kind, b.Kind)}
	switch {
	case !a.IsNumeric() || !b.IsNumeric():
		return value.DoubleType
	case wider.Kind == value.KindDecimal:
		whole, scale := op.digits(decimalTypeOf(left), decimalTypeOf(right))
		if whole+scale <= value.MaxPrecision {
			return value.DecimalType(whole+scale, scale)
		}
		return value.DecimalType(value.MaxPrecision, max(value.MaxPrecision-whole, min(scale, leastScale)))
	case op.integers == nil:
		return value.DoubleType
	}
	return wider
}

func (op arithmetic) signature() signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		if _, err := prepare(args, double.rule); err != nil {
			return nil, err
		}
		return op.typed(args[0].Type(), args[1].Type(), op.resultType(args[0], args[1])).bind(args)
	})
}

// decimalTypeOf counts the digits that a constant has, rather than those that its type could have.
func decimalTypeOf(e Expr) value.Type {
	switch n := constantValue(e).(type) {
	case int64:
		return value.DecimalOf(n).Type()
	case value.Decimal:
		return n.Trimmed().Type()
	}
	return e.Type().AsDecimal()
}

func (op arithmetic) typed(left, right, result value.Type) signature {
	switch result.Kind {
	case value.KindDouble:
		return binary(double, double, result, func(a, b float64) value.Value {
			return orNull(op.floats(a, b), b != 0 || !op.divides)
		})
	case value.KindFloat:
		return binary(exactly[float32](result), exactly[float32](result), result, func(a, b float32) value.Value {
			return orNull(float32(op.floats(float64(a), float64(b))), b != 0 || !op.divides)
		})
	case value.KindDecimal:
		p, q := exactly[value.Decimal](left.AsDecimal()), exactly[value.Decimal](right.AsDecimal())
		return binary(p, q, result, func(a, b value.Decimal) value.Value {
			if op.divides && b.IsZero() {
				return nil
			}
			d := op.decimals(a, b)
			mayRound := op.exact && d.Type().Precision > value.MaxPrecision
			if mayRound && d.Trimmed().Type().Precision > value.MaxPrecision {
				return nil
			}
			return d.Fit(result)
		})
	}
	return binary(long, long, result, func(a, b int64) value.Value {
		if op.divides && b == 0 {
			return nil
		}
		return value.Wrap(op.integers(a, b), result)
	})
}

func divideWhole(a, b int64) value.Value {
	if b == 0 {
		return fail("%d DIV 0 has no answer; unlike /, DIV fails rather than give NULL", a)
	}
	return a / b
}

// bindNegative takes text as a double.
func bindNegative(args []Expr) (Expr, error) {
	t := args[0].Type()
	if t.IsText() {
		t = value.DoubleType
	}
	operand := converting[value.Value](signable.expected, signable.accepts, t)
	return unary(operand, t, func(v value.Value) value.Value { return negated(v, t) }).bind(args)
}

// bindPositive converts nothing, not even text.
func bindPositive(args []Expr) (Expr, error) {
	_, err := prepare(args, signable.rule)
	return args[0], err
}

var signable = accepting[value.Value]("a number", either(isArithmetic, value.Type.IsInterval))

func negated(v value.Value, t value.Type) value.Value {
	switch v := v.(type) {
	case int64:
		return value.Wrap(-v, t)
	case float32:
		return -v
	case float64:
		return -v
	case value.Decimal:
		return v.Negated()
	case value.YearMonth:
		return -v
	}
	return as[value.DayTime](v).Negated()
}
