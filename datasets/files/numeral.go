package files

import (
	"strings"

	"udaflab/sim/value"
)

// A numeral is the parts of a number as it was written.
type numeral struct {
	whole, scale int // digits before and after the decimal mark
	fraction     bool
	exponent     bool
	grouped      bool // its thousands are marked
}

// doubleDigits is the most digits that a program prints for a double.
const doubleDigits = 17

// readNumeral reports whether text is a number whose decimal mark is mark, a point or a comma.
func readNumeral(text string, mark byte) (n numeral, ok bool) {
	rest := withoutSign(text)
	n.whole = countDigits(rest)
	canGroup := n.whole >= 1 && n.whole <= 3 && rest[0] != '0'
	for rest = rest[n.whole:]; canGroup && rest != "" && rest[0] != mark; {
		group := strings.TrimLeft(rest, ",. '’\u00a0\u202f")
		if group == rest || countDigits(group) != 3 {
			break
		}
		n.whole, n.grouped, rest = n.whole+3, true, group[3:]
	}
	if rest != "" && rest[0] == mark {
		n.fraction, n.scale = true, countDigits(rest[1:])
		rest = rest[1+n.scale:]
	}
	if len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		power := withoutSign(rest[1:])
		digits := countDigits(power)
		if digits >= 1 && digits <= 2 || digits == 3 && power < "308" || digits == 3 && rest[1] == '-' {
			n.exponent, rest = true, power[digits:]
		}
	}
	return n, rest == "" && n.whole+n.scale > 0
}

func withoutSign(text string) string {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

func countDigits(text string) (n int) {
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// plainNumeral rewrites a numeral with a decimal point and no groups, and leaves other text alone.
func plainNumeral(text string, mark byte) (plain string, ok bool) {
	if _, ok := readNumeral(text, mark); !ok {
		return text, false
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == rune(mark):
			return '.'
		case strings.ContainsRune("0123456789+-eE", r):
			return r
		}
		return -1
	}, text), true
}

// isIdentifier reports whether a numeral would lose something as a number: 007, +4722334455, or 20 digits.
func (n numeral) isIdentifier(text string) bool {
	digits := withoutSign(text)
	switch {
	case n.whole > 1 && digits[0] == '0':
		return true
	case n.fraction || n.exponent:
		return false
	case n.whole >= 19:
		_, fits := value.Parse(text, value.BigIntType)
		return !fits
	}
	return text[0] == '+' && n.whole >= 8
}

// numerals sums up the numbers of a column, as read with one decimal mark.
type numerals struct {
	count        int
	whole, scale int // the most of any
	fractions    int
	exponent     bool
	wide         bool // one has more digits than a double keeps
	grouped      tally
}

func (all *numerals) add(n numeral, text string) {
	all.count++
	all.whole, all.scale = max(all.whole, n.whole), max(all.scale, n.scale)
	all.exponent = all.exponent || n.exponent
	if n.fraction {
		all.fractions++
	}
	if n.whole+n.scale > 15 {
		significant := strings.Trim(text, "+-0.,") // may still hold the mark
		all.wide = all.wide || len(significant)-strings.Count(significant, ".") > doubleDigits || n.whole > 15
	}
}

func (all *numerals) merge(later numerals) {
	all.count, all.fractions = all.count+later.count, all.fractions+later.fractions
	all.whole, all.scale = max(all.whole, later.whole), max(all.scale, later.scale)
	all.exponent, all.wide = all.exponent || later.exponent, all.wide || later.wide
	all.grouped.merge(later.grouped)
}

// narrowest returns the first of bigint, double and decimal that keeps every number.
func (all *numerals) narrowest() value.Type {
	switch {
	case all.fractions == 0 && !all.exponent:
		return value.BigIntType
	case !all.wide || all.exponent:
		return value.DoubleType
	case all.whole+all.scale <= value.MaxPrecision:
		return value.DecimalType(all.whole+all.scale, all.scale)
	}
	return value.StringType
}
