// Package precise gives elementary functions rounded to the nearest double.
//
// Java's are nearly always the nearest, while Go's are often a unit or more away
// (its Log10(1000) is 2.9999999999999996), and Hive prints every digit. Special
// cases are left to package math.
package precise

import "math"

// ordinary reports whether x is neither zero, infinite nor NaN.
func ordinary(x float64) bool { return x != 0 && !math.IsInf(x, 0) && !math.IsNaN(x) }

// Exp returns e to the x.
func Exp(x float64) float64 {
	if !ordinary(x) || math.Abs(x) > 800 {
		return math.Exp(x)
	}
	fraction, power := exp(widen(x))
	return math.Ldexp(fraction.high, power)
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if !ordinary(x) || x < 0 {
		return math.Log(x)
	}
	return log(x).high
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if !ordinary(x) || x < 0 {
		return math.Log10(x)
	}
	return log(x).over(ln10).high
}

// Pow returns x to the y, with Java's special cases.
func Pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	switch {
	case math.IsNaN(y) || math.IsInf(y, 0) && math.Abs(x) == 1:
		return math.NaN()
	case !ordinary(rough) || !ordinary(x) || math.Abs(x) == 1 || y == 2 || y == 0.5:
		return rough
	}
	fraction, power := exp(log(math.Abs(x)).times(widen(y)))
	return math.Copysign(math.Ldexp(fraction.high, power), rough)
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	guess := math.Cbrt(x)
	if !ordinary(x) || math.Abs(x) > 1e300 || math.Abs(x) < 1e-280 {
		return guess
	}
	root := widen(guess)
	return guess - root.times(root).times(root).minus(widen(x)).high/(3*guess*guess)
}

// reducible reports whether an angle is small enough for halfPi's digits.
func reducible(x float64) bool { return x != 0 && math.Abs(x) < 1e12 }

// Sin returns the sine.
func Sin(x float64) float64 {
	if !reducible(x) {
		return math.Sin(x)
	}
	sin, _ := sinCos(x)
	return sin.high
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !reducible(x) {
		return math.Cos(x)
	}
	_, cos := sinCos(x)
	return cos.high
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !reducible(x) {
		return math.Tan(x)
	}
	sin, cos := sinCos(x)
	return sin.over(cos).high
}

// Asin returns the arcsine.
func Asin(x float64) float64 {
	guess := math.Asin(x)
	if !ordinary(guess) || math.Abs(x) == 1 {
		return guess
	}
	sin, cos := sinCos(guess)
	return guess - sin.minus(widen(x)).high/cos.high
}

// Acos returns the arccosine.
func Acos(x float64) float64 {
	guess := math.Acos(x)
	if !ordinary(guess) || x == -1 {
		return guess
	}
	sin, cos := sinCos(guess)
	return guess + cos.minus(widen(x)).high/sin.high
}

// Atan returns the arctangent.
func Atan(x float64) float64 {
	guess := math.Atan(x)
	if !ordinary(x) {
		return guess
	}
	sin, cos := sinCos(guess)
	return guess + cos.times(widen(x)).minus(sin).high*cos.high
}
