package calls

import (
	"strings"
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// parse reads calls such as "map-0 iterate 1", where a ! in place of the argument is a failure.
func parse(text string) (all []Call) {
	methods := map[string]lifecycle.Method{"iterate": lifecycle.Iterate, "merge": lifecycle.Merge}
	for spelt := range strings.SplitSeq(text, ", ") {
		parts := strings.Fields(spelt)
		all = append(all, Call{
			Task: parts[0], Buffer: 1, Method: methods[parts[1]], Args: value.Row{parts[2]}, Failed: parts[2] == "!",
		})
	}
	return all
}

func TestOnlyWhatIsNotPromisedIsFree(t *testing.T) {
	const agree = -1
	for _, c := range []struct {
		simulated, real string
		rules           Rules
		differsAt       int
	}{
		{"map-0 iterate 1, map-1 iterate 2", "map-0 iterate 2, map-1 iterate 1", Rules{}, agree},
		{"map-0 iterate 1, map-1 iterate 2", "map-0 iterate 1, map-0 iterate 2", Rules{}, 1},
		{"map-0 iterate 1, reduce-0 iterate 2", "map-0 iterate 2, reduce-0 iterate 1", Rules{}, 0},
		{"map-0 iterate 1, map-0 iterate 2", "map-0 iterate 2, map-0 iterate 1", Rules{FreeOrder: true}, 0},
		{"reduce-0 merge 1, reduce-0 merge 2", "reduce-0 merge 2, reduce-0 merge 1", Rules{FreeOrder: true}, agree},
		{"reduce-0 merge 1, reduce-0 merge 2", "reduce-0 merge 2, reduce-0 merge 1", Rules{}, 0},
		{"reduce-0 merge 1, reduce-0 merge 2", "reduce-0 merge 2, reduce-0 merge 1", Rules{FreeArrival: true}, agree},
		{"reduce-0 merge 1, reduce-0 merge 2", "reduce-0 merge 3, reduce-0 merge 1", Rules{FreeArrival: true}, 1},
		{"map-0 iterate 1, map-0 iterate 2", "map-0 iterate 2, map-0 iterate 1", Rules{FreeArrival: true}, 0},
		{"map-0 iterate 1", "map-0 iterate 1, map-0 iterate 2", Rules{}, 1},
		{"map-0 iterate !", "map-0 iterate !, map-1 iterate 2", Rules{BothFail: true}, agree},
		{"map-0 iterate 1, map-0 iterate !", "map-0 iterate 1", Rules{BothFail: true}, agree},
		{"map-0 iterate !", "map-0 iterate 1, map-0 iterate !", Rules{BothFail: true}, 0},
	} {
		got := Compare(parse(c.simulated), parse(c.real), c.rules)
		if got.Agrees() != (c.differsAt == agree) || !got.Agrees() && got.Same != c.differsAt {
			t.Errorf("%s against %s: %d are the same, and agreeing is %t", c.simulated, c.real, got.Same, got.Agrees())
		}
	}
}
