package value

import (
	"slices"
	"testing"
)

func TestResultsThatDifferOnlyByRoundingAreTheSame(t *testing.T) {
	a := []Row{{"a", 0.7}, {"b", 0.7}, {"c", Array{int64(1), int64(2)}}, {"a", 0.7}}
	b := []Row{{"c", Array{int64(2), int64(1)}}, {"b", 0.71}, {"a", 0.7000000000000001}}
	for _, c := range []struct {
		ruler        Ruler
		onlyA, onlyB []int
	}{
		{Ruler{Tolerance: Rounding}, []int{1, 2, 3}, []int{0, 1}},
		{Ruler{Tolerance: Rounding, AnyOrder: true}, []int{1, 3}, []int{1}},
		{Ruler{Tolerance: 0.1}, []int{2, 3}, []int{0}},
	} {
		onlyA, onlyB := c.ruler.Unmatched(a, b)
		if !slices.Equal(onlyA, c.onlyA) || !slices.Equal(onlyB, c.onlyB) {
			t.Errorf("%+v left %v and %v", c, onlyA, onlyB)
		}
	}
}
