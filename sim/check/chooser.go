package check

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// A chooser makes the choices by which a function builds one of many things:
// at random, or else so that successive builds go through them all.
type chooser struct {
	random  *rand.Rand
	choices []choice
	made    int
}

type choice struct{ taken, of int }

// below returns a number from 0 to n-1.
func (c *chooser) below(n int) int {
	if c.random != nil {
		return c.random.IntN(n)
	}
	if c.made == len(c.choices) {
		c.choices = append(c.choices, choice{of: n})
	}
	c.made++
	return c.choices[c.made-1].taken
}

// advance turns the last choice that can be turned, as an odometer does, and reports whether there was one.
func (c *chooser) advance() bool {
	c.made = 0
	for last := len(c.choices) - 1; last >= 0; last-- {
		c.choices[last].taken++
		if c.choices[last].taken < c.choices[last].of {
			return true
		}
		c.choices = c.choices[:last]
	}
	return false
}

// every yields all that build can make, with first choices first.
func every[T any](build func(*chooser) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		c := &chooser{}
		for more := true; more; {
			more = yield(build(c)) && c.advance()
		}
	}
}

func pick[T any](c *chooser, options ...T) T { return options[c.below(len(options))] }

// rows picks from least to most of from, in any order and with repeats.
func (c *chooser) rows(from []Row, least, most int) []Row {
	rows := make([]Row, least+c.below(most-least+1))
	for i := range rows {
		rows[i] = pick(c, from...)
	}
	return rows
}

// order returns rows in some order; the first choice is their own.
func (c *chooser) order(rows []Row) []Row {
	left, ordered := slices.Clone(rows), make([]Row, len(rows))
	for i := range ordered {
		at := c.below(len(left))
		ordered[i] = left[at]
		left = slices.Delete(left, at, at+1)
	}
	return ordered
}

// among returns rows with one more, anywhere.
func (c *chooser) among(rows []Row, extra Row) []Row {
	return slices.Insert(slices.Clone(rows), c.below(len(rows)+1), extra)
}

// cut divides rows among mappers, and leaves none empty.
func (c *chooser) cut(rows []Row) (splits [][]Row) {
	from := 0
	for to := 1; to <= len(rows); to++ {
		if to == len(rows) || pick(c, false, true) {
			splits, from = append(splits, rows[from:to:to]), to
		}
	}
	return splits
}

// grouped deals rows out to two groups, of which the first row's is not empty.
func (c *chooser) grouped(rows []Row) []Row {
	dealt := slices.Clone(rows)
	other := 1 + c.below(len(rows)-1)
	for i := 1; i < len(rows); i++ {
		if i == other || i > other && pick(c, false, true) {
			dealt[i].Group = 1
		}
	}
	return dealt
}
