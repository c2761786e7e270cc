package pig

import (
	"container/heap"
	"errors"
	"fmt"
	"slices"
	"strings"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// top is TOP(n, column, bag). Its answer is a bag, in the order of its heap and not sorted.
type top struct {
	ascending bool
	soFar     *best // only the accumulator keeps anything between calls
}

func (t *top) construct(args []string) error {
	if len(args) > 1 {
		return errors.New("TOP takes one argument in DEFINE: 'ASC' or 'DESC'")
	}
	t.ascending = len(args) == 1 && strings.EqualFold(args[0], "ASC")
	return nil
}

func (*top) getArgToFuncMapping() []string { return []string{"int, int, {()}"} }

// outputSchema is that of the bag.
func (*top) outputSchema(input []value.Field) string { return pigvalue.Schema(input[2:]) }

// exec gets the whole bag at once.
func (t *top) exec(input value.Row) (value.Value, error) {
	kept, err := t.keep(nil, input)
	return kept.bag(), err
}

// initial passes on n and the column with its one tuple, as the later stages get no other arguments.
func (*top) initial(input value.Row) (value.Value, error) {
	return pigvalue.Tuple(input...), nil
}

// intermed keeps the best n of all the bags that it is given.
func (t *top) intermed(input value.Row) (value.Value, error) {
	kept, err := t.keepAll(input[0])
	if kept == nil {
		return nil, err
	}
	return pigvalue.Tuple(kept.n, kept.column, kept.bag()), nil
}

// final does the same, and gives only the bag.
func (t *top) final(input value.Row) (value.Value, error) {
	kept, err := t.keepAll(input[0])
	return kept.bag(), err
}

// accumulate lets one batch compete with the best so far.
func (t *top) accumulate(input value.Row) (err error) {
	t.soFar, err = t.keep(t.soFar, input)
	return err
}

func (t *top) getValue() value.Value { return t.soFar.bag() }

// cleanup makes the instance fit for the next key.
func (t *top) cleanup() { t.soFar = nil }

func (t *top) keepAll(outputs value.Value) (kept *best, err error) {
	for _, output := range pigvalue.Tuples(outputs) {
		if kept, err = t.keep(kept, pigvalue.Fields(output)); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

// keep adds the bag of (n, column, bag) to kept, which starts as nil.
func (t *top) keep(kept *best, input value.Row) (*best, error) {
	if len(input) < 3 || input[2] == nil {
		return kept, nil
	}
	if kept == nil {
		n, hasN := input[0].(int64)
		column, hasColumn := input[1].(int64)
		if !hasN || !hasColumn || n < 0 || column < 0 {
			return nil, errors.New("n and the column must not be null or negative")
		}
		kept = &best{n: n, column: column, ascending: t.ascending}
	}
	for _, tuple := range pigvalue.Tuples(input[2]) {
		if kept.column >= int64(len(pigvalue.Fields(tuple))) {
			return nil, fmt.Errorf("%s has no column %d; columns count from 0", pigvalue.Describe(tuple), kept.column)
		}
		heap.Push(kept, tuple)
		if int64(kept.Len()) > kept.n {
			heap.Pop(kept)
		}
	}
	return kept, nil
}

func (t *top) fields(look lifecycle.Look) value.Struct {
	var kept value.Value
	if t.soFar != nil {
		kept = value.Array(plain.Sample(t.soFar.Len(), look, func(i int) value.Value { return t.soFar.tuples[i] }))
	}
	return named([]string{"best"}, kept)
}

// best is a heap of at most n tuples, with the worst of them first.
type best struct {
	n, column int64
	ascending bool
	tuples    value.Array
}

func (b *best) bag() value.Value {
	if b == nil {
		return nil
	}
	return slices.Clone(b.tuples)
}

func (b *best) Len() int      { return len(b.tuples) }
func (b *best) Swap(i, j int) { b.tuples[i], b.tuples[j] = b.tuples[j], b.tuples[i] }
func (b *best) Push(x any)    { b.tuples = append(b.tuples, x) }

func (b *best) Pop() any {
	last := b.tuples[len(b.tuples)-1]
	b.tuples = b.tuples[:len(b.tuples)-1]
	return last
}

func (b *best) Less(i, j int) bool {
	if b.ascending {
		i, j = j, i
	}
	return value.Compare(pigvalue.Field(b.tuples[i], int(b.column)), pigvalue.Field(b.tuples[j], int(b.column))) < 0
}
