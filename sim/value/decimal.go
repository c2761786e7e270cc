package value

import (
	"math"

	"github.com/cockroachdb/apd/v3"
)

// exact has room for the product of any two decimals. It cuts rather
// than rounds, so that a quotient is rounded only once, by Fit.
var exact = apd.Context{
	Precision: 4 * MaxPrecision, MaxExponent: apd.MaxExponent, MinExponent: apd.MinExponent, Rounding: apd.RoundDown,
}

// DecimalOf returns n with no digits after the point.
func DecimalOf(n int64) Decimal { return Decimal{apd.New(n, 0)} }

// ParseDecimal reads a number such as -1.50 or 1e3, and keeps the scale that it
// is written with. It refuses one with more than MaxPrecision digits before the point.
func ParseDecimal(text string) (Decimal, bool) {
	if !isDecimalNumeral(text) {
		return Decimal{}, false
	}
	parsed, _, err := apd.NewFromString(text)
	if err != nil {
		return Decimal{}, false
	}
	d := Decimal{parsed}
	if d.wholeDigits() > MaxPrecision {
		return Decimal{}, false
	}
	return d.Round(min(max(d.Scale(), 0), MaxPrecision-d.wholeDigits()), apd.RoundHalfUp), true
}

// DecimalOfFloat returns the decimal that f prints as. bits is 32 or 64.
func DecimalOfFloat(f float64, bits int) (Decimal, bool) {
	return ParseDecimal(javaDigits(f, bits))
}

// Scale counts the digits after the point.
func (d Decimal) Scale() int { return -int(d.Exponent) }

// wholeDigits counts the digits before the point, of which 0.5 has none.
func (d Decimal) wholeDigits() int {
	if d.IsZero() {
		return 0
	}
	return max(int(d.NumDigits())-d.Scale(), 0)
}

// Type returns the narrowest type that holds d at its own scale.
func (d Decimal) Type() Type {
	scale := max(d.Scale(), 0)
	return DecimalType(max(d.wholeDigits()+scale, 1), scale)
}

// Trimmed returns d without the zeros that end its fraction, as a HiveDecimal holds it.
func (d Decimal) Trimmed() Decimal {
	reduced, _ := new(apd.Decimal).Reduce(d.Decimal)
	return Decimal{reduced}
}

// Fit rounds d half up to the scale of t. The result is a Decimal, or NULL if it overflows t.
func (d Decimal) Fit(t Type) Value {
	d = d.Round(t.Scale, apd.RoundHalfUp)
	if d.wholeDigits() > t.Precision-t.Scale {
		return nil
	}
	return d
}

// Round returns d with scale digits after the point. A negative scale rounds to tens, hundreds and so on.
func (d Decimal) Round(scale int, mode apd.Rounder) Decimal {
	if d.Scale() == scale && (!d.Negative || !d.IsZero()) {
		return d
	}
	rounded := &apd.Decimal{Exponent: int32(-scale)}
	if scale >= d.Scale() {
		rounded.Coeff.Mul(&d.Coeff, powerOfTen(scale-d.Scale()))
	} else {
		var rest apd.BigInt
		unit := powerOfTen(d.Scale() - scale)
		rounded.Coeff.QuoRem(&d.Coeff, unit, &rest)
		if rest.Sign() != 0 && mode.ShouldAddOne(&rounded.Coeff, d.Negative, rest.Lsh(&rest, 1).Cmp(unit)) {
			rounded.Coeff.Add(&rounded.Coeff, apd.NewBigInt(1))
		}
	}
	rounded.Negative = d.Negative && !rounded.IsZero()
	return Decimal{rounded}
}

func powerOfTen(n int) *apd.BigInt {
	if n <= 18 {
		return apd.NewBigInt(int64(math.Pow10(n)))
	}
	return new(apd.BigInt).Exp(apd.NewBigInt(10), apd.NewBigInt(int64(n)), nil)
}

// Float returns the nearest double.
func (d Decimal) Float() float64 {
	f, _ := d.Float64() // no decimal is out of a double's range
	return f
}

// Negated returns -d.
func (d Decimal) Negated() Decimal { return Decimal{new(apd.Decimal).Neg(d.Decimal)} }

// Plus returns d + other exactly. Like the other operations, it leaves overflow to Fit.
func (d Decimal) Plus(other Decimal) Decimal { return d.apply(exact.Add, other) }

// Minus returns d - other exactly.
func (d Decimal) Minus(other Decimal) Decimal { return d.apply(exact.Sub, other) }

// Times returns d * other exactly.
func (d Decimal) Times(other Decimal) Decimal { return d.apply(exact.Mul, other) }

// Over returns d / other with more digits than any type keeps. other must not be zero.
func (d Decimal) Over(other Decimal) Decimal {
	return d.apply(exact.WithPrecision(MaxPrecision+1).Quo, other)
}

// Remainder returns d % other, with the sign of d. other must not be zero.
func (d Decimal) Remainder(other Decimal) Decimal { return d.apply(exact.Rem, other) }

func (d Decimal) apply(operation func(result, a, b *apd.Decimal) (apd.Condition, error), other Decimal) Decimal {
	result := new(apd.Decimal)
	_, _ = operation(result, d.Decimal, other.Decimal) // exact traps no condition
	return Decimal{result}
}

// Shortest returns the digits that a finite f prints as, however many places they need.
func Shortest(f float64) Decimal {
	d, _ := new(apd.Decimal).SetFloat64(f) // every double has a spelling
	return Decimal{d}
}
