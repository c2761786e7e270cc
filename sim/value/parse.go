package value

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

// Parse reads a primitive as Hive's text SerDe does, and reports whether text
// is one. Binary is taken as it stands. Where Parse fails, Hive reads NULL.
func Parse(text string, t Type) (Value, bool) {
	v := parse(text, t)
	return v, v != nil
}

func parse(text string, t Type) Value {
	switch t.Kind {
	case KindBoolean:
		isTrue := strings.EqualFold(text, "true")
		return orNull(isTrue, isTrue || strings.EqualFold(text, "false"))
	case KindTinyInt, KindSmallInt, KindInt, KindBigInt:
		return orNull(parseInteger(text, t.Bits()))
	case KindFloat:
		f, ok := parseFloat(text, 32)
		return orNull(float32(f), ok)
	case KindDouble:
		return orNull(parseFloat(text, 64))
	case KindDecimal:
		if d, ok := ParseDecimal(strings.Trim(text, " ")); ok {
			return d.Fit(t)
		}
	case KindString, KindVarchar, KindChar:
		return fitText(text, t)
	case KindBinary:
		return Binary(text)
	case KindDate:
		return orNull(parseDate(text))
	case KindTimestamp:
		return orNull(parseTimestamp(text))
	}
	return nil
}

func orNull[T any](v T, ok bool) Value {
	if !ok {
		return nil
	}
	return v
}

// parseInteger drops a fraction, as Hive does, but allows no blanks and no exponent.
func parseInteger(text string, bits int) (int64, bool) {
	whole, fraction, hasPoint := strings.Cut(text, ".")
	if hasPoint && (withoutSign(text) == "." || !allDigits(fraction)) {
		return 0, false
	}
	if hasPoint && withoutSign(whole) == "" {
		return 0, true
	}
	n, err := strconv.ParseInt(whole, 10, bits)
	return n, err == nil
}

// parseFloat is Java's Double.parseDouble.
func parseFloat(text string, bits int) (float64, bool) {
	text = trimControls(text)
	switch unsigned := withoutSign(text); {
	case unsigned == "NaN":
		return math.NaN(), true
	case unsigned == "Infinity":
	case unsigned == "" || strings.Contains(text, "_") || !strings.ContainsRune("0123456789.", rune(unsigned[0])):
		return 0, false
	case strings.ContainsRune("dDfF", rune(text[len(text)-1])):
		text = text[:len(text)-1]
	}
	f, err := strconv.ParseFloat(text, bits)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// isDecimalNumeral reports whether text is digits with an optional sign, point and exponent.
func isDecimalNumeral(text string) bool {
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		if _, err := strconv.ParseInt(text[e+1:], 10, 16); err != nil {
			return false
		}
		text = text[:e]
	}
	whole, fraction, _ := strings.Cut(withoutSign(text), ".")
	return len(whole)+len(fraction) > 0 && allDigits(whole) && allDigits(fraction)
}

// parseDate is java.sql.Date.valueOf, for which February 30 is a day in March.
func parseDate(text string) (Date, bool) {
	year, month, day, ok := threeNumbers(text, "-")
	second := strings.LastIndexByte(text, '-')
	wellSpaced := strings.IndexByte(text, '-') == 4 && second <= 7 && len(text)-second <= 3
	if !ok || !wellSpaced || month < 1 || month > 12 || day < 1 || day > 31 {
		return 0, false
	}
	return DateOf(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)), true
}

// parseTimestamp is java.sql.Timestamp.valueOf, for which 25:00:00 is in the next day.
func parseTimestamp(text string) (Timestamp, bool) {
	day, clock, _ := strings.Cut(trimControls(text), " ")
	clock, fraction, hasPoint := strings.Cut(clock, ".")
	date, isDate := parseDate(day)
	hour, minute, second, isClock := threeNumbers(clock, ":")
	if !isDate || !isClock || hasPoint && fraction == "" || len(fraction) > 9 || !allDigits(fraction) {
		return Timestamp{}, false
	}
	nanos, _ := strconv.Atoi(fraction)
	nanos *= int(math.Pow10(9 - len(fraction)))
	return Timestamp{time.Date(1970, 1, 1+int(date), hour, minute, second, nanos, time.UTC)}, true
}

func threeNumbers(text, separator string) (a, b, c int, ok bool) {
	first, rest, _ := strings.Cut(text, separator)
	second, third, _ := strings.Cut(rest, separator)
	var numbers [3]int
	for i, digits := range [...]string{first, second, third} {
		n, err := strconv.ParseInt(digits, 10, 32)
		if err != nil {
			return 0, 0, 0, false
		}
		numbers[i] = int(n)
	}
	return numbers[0], numbers[1], numbers[2], true
}

func allDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func withoutSign(text string) string {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}

// trimControls is Java's String.trim.
func trimControls(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}
