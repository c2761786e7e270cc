package words

import "github.com/dustin/go-humanize"

// Ordinal spells a position, such as "4th", so that it is not taken for a value in the data.
func Ordinal(n int) string { return humanize.Ordinal(n) }
