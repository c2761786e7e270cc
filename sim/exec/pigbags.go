package exec

import (
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/plan"
	"udaflab/sim/value"
)

// bags hands the tuples of each key to functions, in one of Pig's ways.
type bags struct {
	link
	op        *plan.Bags
	instances []*evaluator

	current  *group
	rows     []value.Row // of the current key, and not yet handed on
	last     int         // the position of the last of them
	previous value.Array // the tuple before them, if an accumulator has had one
}

func (b *bags) open() error {
	for _, c := range b.op.Calls {
		e, err := b.construct(c.Site, nil)
		if err != nil {
			return err
		}
		b.instances = append(b.instances, e)
	}
	return nil
}

func (b *bags) push(row value.Row) error {
	key := row[:b.op.KeyWidth]
	if b.current != nil && value.CompareRows(key, b.current.key) != 0 {
		if err := b.endKey(); err != nil {
			return err
		}
	}
	if b.current == nil {
		key = append(value.Row{}, key...)
		b.current = &group{key: key, id: b.addKey(key)}
	}
	b.rows, b.last = append(b.rows, row), b.row
	switch {
	case b.op.Method == lifecycle.Initial:
		return b.forKey(b.initial)
	case b.op.Method == lifecycle.Accumulate && len(b.rows) == b.op.Batch:
		return b.forKey(b.accumulate)
	}
	return nil
}

func (b *bags) finish() error {
	if b.current != nil {
		if err := b.endKey(); err != nil {
			return err
		}
	}
	return b.link.finish()
}

// forKey hands on the rows that are held, with the calls marked as the current key's.
func (b *bags) forKey(handOn func() error) error {
	position, outer := b.row, b.pig.group
	b.row, b.pig.group = b.last, b.current
	err := handOn()
	b.row, b.pig.group, b.rows = position, outer, b.rows[:0]
	return err
}

func (b *bags) endKey() (err error) {
	switch {
	case b.enough:
	case b.op.Method == lifecycle.Intermed:
		err = b.forKey(b.intermed)
	case b.op.Method == lifecycle.FinalStage:
		err = b.forKey(func() error { return b.combine(b.rows, value.Row{b.groupValue(), nil}, lifecycle.Usual) })
	case b.op.Method == lifecycle.Accumulate:
		err = b.forKey(b.answer)
	case b.op.Method == lifecycle.Exec:
		err = b.forKey(func() error { return b.next.push(value.Row{b.groupValue(), b.hold(b.rows, -1)}) })
	}
	b.current, b.previous = nil, nil
	return err
}

// groupValue returns the current key as a script sees it.
func (b *bags) groupValue() value.Value {
	switch key := b.current.key; len(key) {
	case 0:
		return "all"
	case 1:
		return key[0]
	default:
		return pigvalue.Tuple(key...)
	}
}

// hold returns one column of rows as a bag, counting from the end, and notes its size.
func (b *bags) hold(rows []value.Row, column int) value.Array {
	bag := make(value.Array, len(rows))
	for i, row := range rows {
		bag[i] = row[len(row)+column]
	}
	b.pig.tally.Held = max(b.pig.tally.Held, len(bag))
	return bag
}

// callEach calls each function with its own arguments over row, and returns the answers.
func (b *bags) callEach(row value.Row) (value.Row, error) {
	answers := make(value.Row, len(b.instances))
	for i, e := range b.instances {
		args, err := expr.EvalAll(b.op.Calls[i].Args, b.worker, row)
		if err == nil {
			answers[i], err = b.callPig(e, b.op.Method, lifecycle.Usual, args...)
		}
		if err != nil {
			return nil, err
		}
	}
	return answers, nil
}

func (b *bags) initial() error {
	outputs, err := b.callEach(value.Row{b.groupValue(), b.hold(b.rows, -1)})
	if err != nil {
		return err
	}
	return b.next.push(slices.Concat(b.current.key, outputs))
}

func (b *bags) intermed() error {
	reason, size := lifecycle.Usual, (len(b.rows)+b.op.Spills-1)/b.op.Spills
	if b.op.Spills > 1 {
		reason = lifecycle.Spilled
	}
	b.row -= len(b.rows)
	for spill := range slices.Chunk(b.rows, size) {
		b.row += len(spill)
		if err := b.combine(spill, b.current.key, reason); err != nil {
			return err
		}
	}
	return nil
}

// combine hands each function the bag of its own outputs in rows, and pushes the answers after start.
func (b *bags) combine(rows []value.Row, start value.Row, reason lifecycle.Reason) error {
	combined := slices.Clone(start)
	for i, e := range b.instances {
		answer, err := b.callPig(e, b.op.Method, reason, b.hold(rows, i-len(b.instances)))
		if err != nil {
			return err
		}
		combined = append(combined, answer)
	}
	return b.next.push(combined)
}

// accumulate hands on one batch. Pig cleans up before a key's first, as well as after its answer.
func (b *bags) accumulate() error {
	for i := 0; i < len(b.instances) && b.previous == nil; i++ {
		if _, err := b.callPig(b.instances[i], lifecycle.Cleanup, lifecycle.BeforeBatches); err != nil {
			return err
		}
	}
	batch := b.hold(b.rows, -1)
	_, err := b.callEach(value.Row{b.groupValue(), batch, b.previous})
	b.previous = batch[len(batch)-1:]
	return err
}

func (b *bags) answer() error {
	if len(b.rows) > 0 {
		if err := b.accumulate(); err != nil {
			return err
		}
	}
	row := value.Row{b.groupValue(), nil}
	for _, e := range b.instances {
		answer, err := b.takeValue(e)
		if err != nil {
			return err
		}
		row = append(row, answer)
	}
	return b.next.push(row)
}
