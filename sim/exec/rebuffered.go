package exec

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// rebuffered is Spark's way to merge. Spark moves whole buffers between tasks,
// so it turns each partial into a buffer, and that back into a partial to merge.
type rebuffered struct {
	*aggregate
	packers []*evaluator // in PARTIAL1, for each call
	groups  groupTable
}

// start makes the evaluators when they are first needed.
func (r *rebuffered) start() error {
	for _, c := range r.op.Calls[len(r.packers):] {
		packer, err := r.startEvaluator(c.Site, lifecycle.Partial1)
		merger := packer
		if err == nil && c.Mode != lifecycle.Partial1 {
			merger, err = r.startEvaluator(c.Site, c.Mode)
		}
		if err != nil {
			return err
		}
		r.packers, r.evaluators = append(r.packers, packer), append(r.evaluators, merger)
	}
	return nil
}

// groupOf returns the key's group, whose buffers are made as they are needed.
func (r *rebuffered) groupOf(key value.Row) (*group, error) {
	g := r.groups.find(key)
	if g == nil {
		g = r.groupFor(key)
		g.buffers = make([]lifecycle.Handle, len(r.op.Calls))
		r.groups.add(g)
	}
	return g, r.start()
}

func (r *rebuffered) needBuffer(g *group, i int) (err error) {
	if g.buffers[i] == 0 {
		g.buffers[i], err = r.newBuffer(r.evaluators[i], g.id, lifecycle.Usual)
	}
	return err
}

func (r *rebuffered) Push(row value.Row) error {
	key, err := r.keys.of(r.worker, row)
	if err != nil {
		return err
	}
	g, err := r.groupOf(key)
	if err != nil {
		return err
	}
	return r.eachCall(row, func(i int, args value.Row) error {
		if !r.evaluators[i].mode.TakesRows() {
			return r.mergeByScratch(g, i, args)
		}
		if err := r.needBuffer(g, i); err != nil {
			return err
		}
		return r.feed(g, i, args, lifecycle.FirstOfValue)
	})
}

func (r *rebuffered) mergeByScratch(g *group, i int, partial value.Row) error {
	scratch, err := r.newBuffer(r.evaluators[i], g.id, lifecycle.Scratch)
	if err != nil {
		return err
	}
	c := call{on: r.evaluators[i], method: lifecycle.Merge, reason: lifecycle.Scratch, key: g.id}
	c.buffer, c.args = scratch, partial
	if err := r.send(c, nil); err != nil {
		return err
	}
	if err := r.needBuffer(g, i); err != nil {
		return err
	}
	c.on, c.method, c.args = r.packers[i], lifecycle.TerminatePartial, nil
	repacked, err := r.ask(c)
	if err != nil {
		return err
	}
	r.release(scratch)
	return r.feed(g, i, value.Row{repacked.Value}, lifecycle.Usual)
}

func (r *rebuffered) Finish() error {
	if r.op.Global {
		if _, err := r.groupOf(nil); err != nil {
			return err
		}
	}
	by := r.evaluators
	if r.op.Repacks {
		by = r.packers
	}
	for _, g := range r.groups.ordered {
		for i := range g.buffers {
			if err := r.needBuffer(g, i); err != nil {
				return err
			}
		}
		if err := r.emit(g, by, lifecycle.Usual); err != nil {
			return err
		}
	}
	return r.aggregate.Finish()
}
