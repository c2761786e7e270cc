package profile

import (
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
)

// A Growth is the size of one function's buffers as the run goes on.
type Growth struct {
	Site   *lifecycle.Site
	Points []Point // in the order of their steps
	// Least is the smallest buffer that had been handed anything, and Peak the largest of all.
	Least int
	Peak  Point
}

// A Point is the size of a step's buffer after it.
type Point struct{ Step, Bytes int }

// Steady reports whether the buffers differ by no more than a NULL that becomes a number or two.
func (g Growth) Steady() bool {
	const slack = 16
	return g.Peak.Bytes-g.Least <= slack
}

func growthsOf(t *trace.Trace) []Growth {
	growths := make([]Growth, len(t.Plan.Uses))
	for _, task := range t.Tasks[1:] {
		for _, sample := range task.Sizes {
			record, point := task.Record(sample.Index), Point{task.First + sample.Index, sample.Bytes}
			g := &growths[record.Use]
			g.Site, g.Points = t.Plan.Uses[record.Use].Site, append(g.Points, point)
			if point.Bytes > g.Peak.Bytes {
				g.Peak = point
			}
			if fed := record.Row >= 0 && record.Method.TakesArgs(); fed && (g.Least == 0 || point.Bytes < g.Least) {
				g.Least = point.Bytes
			}
		}
	}
	for i := range growths {
		if growths[i].Least == 0 {
			growths[i].Least = growths[i].Peak.Bytes
		}
	}
	return slices.DeleteFunc(growths, func(g Growth) bool { return g.Site == nil })
}

// Columns divides a run's steps into equal stretches, and returns the largest size in each. A stretch with
// no sample has the size before it, and one outside the function's first and last samples has 0.
func (g Growth) Columns(steps, count int) []int {
	columns, next, latest := make([]int, count), 0, 0
	for i := range columns {
		start, end := next, ((i+1)*steps+count-1)/count
		for ; next < len(g.Points) && g.Points[next].Step <= end; next++ {
			latest = g.Points[next].Bytes
			columns[i] = max(columns[i], latest)
		}
		if next == start && (next < len(g.Points) || end <= g.Points[next-1].Step) {
			columns[i] = latest
		}
	}
	return columns
}
