// Package words spells numbers, counts and sizes for people, in the same way everywhere.
package words

import (
	"github.com/dustin/go-humanize"

	"udaflab/sim/lang"
)

// Number returns n with commas between its thousands.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count returns "1 row" or "1,200 rows", in the user's language.
func Count(n int, noun lang.Noun) string { return noun.After(Number(n)) }

// CountInEnglish is Count for errors and notices, which are not translated because they reach machine formats too.
func CountInEnglish(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Bytes returns a size such as "16 B" or "1.2 MB".
func Bytes(n int) string { return humanize.Bytes(uint64(max(n, 0))) }
