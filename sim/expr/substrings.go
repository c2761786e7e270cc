package expr

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"udaflab/sim/value"
)

func substringFunctions() []function {
	return []function{
		{"substr(s, start[, length])",
			"Part of a string or binary. start counts from 1, or back from the end if negative.",
			custom(3, 3, bindSubstring).withDefaults(intConstant(math.MaxInt32))},
		{"substring_index(s, delimiter, n)", "What precedes the nth delimiter, or follows it if n is negative.",
			ternary(onlyText, onlyText, integer, value.StringType, substringIndex)},
		{"lpad(s, length, pad)", "s cut to length, or filled on the left with pad.",
			padding(func(s, fill []uint16) []uint16 { return append(fill, s...) })},
		{"rpad(s, length, pad)", "s cut to length, or filled on the right with pad.",
			padding(func(s, fill []uint16) []uint16 { return append(s, fill...) })},
		{"instr(s, part)", "Where part first occurs in s, from 1; 0 if it does not.",
			binary(anyAsText, anyAsText, value.IntType, func(s, part string) int64 { return locate(part, s, 1) })},
		{"locate(part, s[, start])", "Where part first occurs in s at or after start; 0 if it does not.",
			ternary(anyAsText, anyAsText, anyAsInt.orNull(), value.IntType, locate).withDefaults(intConstant(1))},
		{"find_in_set(s, list)", "The place of s in a comma-separated list, from 1; 0 if it is not there.",
			binary(text, text, value.IntType, findInSet)},
		{"field(x, a, ...)", "The place of x among the other arguments, from 1; 0 if it is not there.",
			custom(2, unlimited, bindField)},
	}
}

func findInSet(s, list string) int64 { return int64(slices.Index(strings.Split(list, ","), s) + 1) }

// codeUnits returns s as Java counts it, for which an emoji is two characters.
func codeUnits(s string) []uint16 { return utf16.Encode([]rune(s)) }

// fromCodeUnits writes half of such a pair as Java does, with a question mark.
func fromCodeUnits(units []uint16) string {
	var out strings.Builder
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if utf16.IsSurrogate(r) {
			r = '?'
			if pair := utf16.Decode(units[i:min(i+2, len(units))]); pair[0] > math.MaxUint16 {
				r, i = pair[0], i+1
			}
		}
		out.WriteRune(r)
	}
	return out.String()
}

func bindSubstring(args []Expr) (Expr, error) {
	if args[0].Type().Kind == value.KindBinary {
		part := func(b value.Binary, start, length int64) value.Binary {
			from, to := span(len(b), start, length)
			return b[from:to]
		}
		return ternary(onlyBytes, integer, integer, value.BinaryType, part).bind(args)
	}
	return ternary(text, integer, integer, value.StringType, func(s string, start, length int64) string {
		if isASCII(s) {
			from, to := span(len(s), start, length)
			return s[from:to]
		}
		units := codeUnits(s)
		from, to := span(len(units), start, length)
		return fromCodeUnits(units[from:to])
	}).bind(args)
}

func span(size int, start, length int64) (from, to int64) {
	end := int64(size)
	if length <= 0 || max(start, -start) > end {
		return 0, 0
	}
	from = max(start-1, 0)
	if start < 0 {
		from = end + start
	}
	return from, min(from+length, end)
}

// substringIndex counts overlapping delimiters and, from the right, drops only the first character
// of the last, as Hive does.
func substringIndex(s, delimiter string, n int64) string {
	if delimiter == "" || n == 0 {
		return ""
	}
	var places []int
	for at := range s {
		if strings.HasPrefix(s[at:], delimiter) {
			places = append(places, at)
		}
	}
	switch {
	case max(n, -n) > int64(len(places)):
		return s
	case n > 0:
		return s[:places[n-1]]
	}
	return string([]rune(s[places[len(places)+int(n)]:])[1:])
}

func padding(join func(s, fill []uint16) []uint16) signature {
	padded := func(s string, length int64, pad string) value.Value {
		switch {
		case pad == "":
			return nil
		case length < 0:
			return fail("a string cannot be padded to the length %d", length)
		case length > value.MaxText:
			return tooLong(length)
		}
		units, filler := codeUnits(s), codeUnits(pad)
		missing := max(int(length)-len(units), 0)
		return fromCodeUnits(join(units, slices.Repeat(filler, missing/len(filler)+1)[:missing])[:length])
	}
	return ternary(anyAsText, integer, anyAsText, value.StringType, padded)
}

func locate(part, s string, start int64) int64 {
	if start < 1 || int64(len(s)-len(part)) < start-1 {
		return 0
	}
	if part == "" {
		return 1
	}
	position, skipped := int64(0), int64(0)
	for at, r := range s {
		position++
		if skipped >= start-1 && strings.HasPrefix(s[at:], part) {
			return position
		}
		skipped += int64(utf16.RuneLen(r))
	}
	return 0
}

// bindField converts nothing: an int is never found among bigints.
func bindField(args []Expr) (Expr, error) {
	return variadic(2, value.IntType, func(values []value.Value) value.Value {
		for i := 1; i < len(values) && values[0] != nil; i++ {
			if args[i].Type().Kind == args[0].Type().Kind && value.Equal(values[i], values[0]) {
				return int64(i)
			}
		}
		return int64(0)
	}, primitive.rule).bind(args)
}
