package builtin

import (
	"math"
	"slices"
	"sort"

	"udaflab/sim/expr/javarandom"
)

// A bin stands for height values around centre.
type bin struct{ centre, height float64 }

// A binList keeps bins in order of their centres. A full histogram looks for its
// closest pair at every row, so the bins are cut into runs that each know their
// narrowest gap, and the search passes over nearly all of the runs.
type binList struct {
	runs  []binRun
	count int
}

// A binRun is never empty.
type binRun struct {
	bins      []bin
	narrowest float64 // of the gaps between its own bins
}

// A binPlace is a bin's run, and its index there.
type binPlace struct{ run, index int }

// runLength is how long a run starts. It is split once it has doubled.
const runLength = 64

func binListOf(bins []bin) binList {
	list := binList{count: len(bins)}
	for chunk := range slices.Chunk(bins, runLength) {
		list.runs = append(list.runs, runOf(chunk))
	}
	return list
}

func runOf(bins []bin) binRun {
	narrowest := math.Inf(1)
	for i := 1; i < len(bins); i++ {
		if gap := bins[i].centre - bins[i-1].centre; gap < narrowest {
			narrowest = gap
		}
	}
	return binRun{bins, narrowest}
}

// all returns a copy of the bins.
func (l *binList) all() []bin {
	bins := make([]bin, 0, l.count)
	for _, run := range l.runs {
		bins = append(bins, run.bins...)
	}
	return bins
}

// at counts from the nearer end, which is where a snapshot reads.
func (l *binList) at(i int) bin {
	run, start := 0, 0
	if i > l.count/2 {
		run, start = len(l.runs), l.count
	}
	for start > i {
		run--
		start -= len(l.runs[run].bins)
	}
	for ; i >= start+len(l.runs[run].bins); run++ {
		start += len(l.runs[run].bins)
	}
	return l.runs[run].bins[i-start]
}

// add raises the bin whose centre is x, and makes that bin if there is none.
func (l *binList) add(x float64) {
	if l.count == 0 {
		*l = binListOf([]bin{{x, 1}})
		return
	}
	r := sort.Search(len(l.runs)-1, func(r int) bool { return l.runs[r+1].bins[0].centre > x })
	bins := l.runs[r].bins
	i := search(bins, x)
	if i < len(bins) && bins[i].centre == x {
		bins[i].height++
		return
	}
	l.count++
	bins = slices.Insert(bins, i, bin{x, 1})
	if len(bins) > 2*runLength {
		l.runs = slices.Insert(l.runs, r+1, runOf(slices.Clone(bins[runLength:])))
		bins = bins[:runLength]
	}
	l.runs[r] = runOf(bins)
}

// search returns where x belongs. Like Hive's, it stops at once where it meets a NaN.
func search(bins []bin, x float64) int {
	low, high := 0, len(bins)
	for low < high {
		switch middle := (low + high) / 2; {
		case bins[middle].centre > x:
			high = middle
		case bins[middle].centre < x:
			low = middle + 1
		default:
			return middle
		}
	}
	return low
}

// closest returns the second of the two closest neighbours. There must be two bins.
func (l *binList) closest(random *javarandom.Source) binPlace {
	contest := gapContest{random: random}
	for r, run := range l.runs {
		if r > 0 {
			before := l.runs[r-1].bins
			contest.enter(run.bins[0].centre-before[len(before)-1].centre, binPlace{r, 0})
		}
		if contest.ties > 0 && run.narrowest > contest.narrowest {
			continue
		}
		for i := 1; i < len(run.bins); i++ {
			if gap := run.bins[i].centre - run.bins[i-1].centre; gap <= contest.narrowest || contest.ties == 0 {
				contest.enter(gap, binPlace{r, i})
			}
		}
	}
	return contest.winner
}

// A gapContest finds the narrowest gap from left to right, and draws lots at each tie.
type gapContest struct {
	random    *javarandom.Source
	narrowest float64
	ties      int // gaps that narrow so far; 0 before the first entry
	winner    binPlace
}

func (c *gapContest) enter(gap float64, place binPlace) {
	switch {
	case gap < c.narrowest || c.ties == 0:
		c.narrowest, c.ties, c.winner = gap, 1, place
	case gap == c.narrowest:
		c.ties++
		if c.random.NextDouble() <= 1/float64(c.ties) {
			c.winner = place
		}
	}
}

// joinWithPrevious replaces a bin and the one before it with one at their weighted mean.
func (l *binList) joinWithPrevious(place binPlace) {
	previous := binPlace{place.run, place.index - 1}
	if place.index == 0 {
		previous = binPlace{place.run - 1, len(l.runs[place.run-1].bins) - 1}
	}
	left, right := &l.runs[previous.run].bins[previous.index], l.runs[place.run].bins[place.index]
	height := left.height + right.height
	*left = bin{float64(left.centre*(left.height/height)) + float64(right.centre/height*right.height), height}

	l.count--
	if previous.run != place.run {
		l.runs[previous.run] = runOf(l.runs[previous.run].bins)
	}
	l.runs[place.run] = runOf(slices.Delete(l.runs[place.run].bins, place.index, place.index+1))
	if len(l.runs[place.run].bins) == 0 {
		l.runs = slices.Delete(l.runs, place.run, place.run+1)
	}
}
