package expr

import (
	"crypto/md5"
	"unicode"

	"udaflab/sim/value"
)

func maskingFunctions() []function {
	const letters = "[, upper[, lower[, digit[, other]]]]"
	return []function{
		{"mask(s" + letters + ")",
			"s with capitals as X, small letters as x and digits as n, or as the given characters; " +
				"-1 leaves a kind alone.",
			custom(1, 5, func(args []Expr) (Expr, error) {
				return mask(args[0], intConstant(0), args[1:], func(int, int, int) bool { return true })
			})},
		{"mask_first_n(s[, n, ...])", "s with its first n characters masked, by default 4.",
			maskPart(func(before, _, n int) bool { return before < n })},
		{"mask_last_n(s[, n, ...])", "s with its last n characters masked.",
			maskPart(func(_, after, n int) bool { return after < n })},
		{"mask_show_first_n(s[, n, ...])", "s masked but for its first n characters.",
			maskPart(func(before, _, n int) bool { return before >= n })},
		{"mask_show_last_n(s[, n, ...])", "s masked but for its last n characters.",
			maskPart(func(_, after, n int) bool { return after >= n })},
		{"mask_hash(s)", "The MD5 digest of a string.",
			unary(onlyText, value.StringType, func(s string) string { return digest(md5.New(), value.Binary(s)) })},
	}
}

// A coverage says whether to mask a character that has so many others before and after it.
type coverage func(before, after, n int) bool

func maskPart(covers coverage) signature {
	return custom(1, 6, func(args []Expr) (Expr, error) {
		if len(args) == 1 {
			return mask(args[0], intConstant(4), nil, covers)
		}
		return mask(args[0], args[1], args[2:], covers)
	})
}

const unmasked = -1

func mask(subject, count Expr, choices []Expr, covers coverage) (Expr, error) {
	replacements := [...]rune{'X', 'x', 'n', unmasked}
	for i, choice := range choices {
		switch chosen := constantValue(choice).(type) {
		case int64:
			replacements[i] = rune(chosen)
		case string:
			if chosen != "" {
				replacements[i] = []rune(chosen)[0]
			}
		}
	}
	return binary(onlyText, integer, value.StringType, func(s string, n int64) string {
		runes := []rune(s)
		for i, r := range runes {
			if replacement := replacements[maskKind(r)]; replacement != unmasked && covers(i, len(runes)-1-i, int(n)) {
				runes[i] = replacement
			}
		}
		return string(runes)
	}).bind([]Expr{subject, count})
}

func maskKind(r rune) int {
	switch {
	case unicode.IsUpper(r):
		return 0
	case unicode.IsLower(r):
		return 1
	case unicode.IsDigit(r):
		return 2
	}
	return 3
}
