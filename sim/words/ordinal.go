package words

import (
	"github.com/dustin/go-humanize"

	"udaflab/sim/lang"
)

// Ordinal spells a position, such as "4th", so that it is not taken for a value in the data.
func Ordinal(n int) string {
	if lang.Current() == lang.English {
		return humanize.Ordinal(n)
	}
	return lang.Sprintf("%dth", n)
}
