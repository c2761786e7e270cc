package pig

import (
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
)

// use takes an accumulator through earlier groups, under plan.UsedBuffer.
func (b *bags) use(call plan.Caller, groups []plan.Group) error {
	for n, group := range groups {
		calls := []plan.Invocation{plan.Invoke(lc.Cleanup)}
		for _, args := range group {
			calls = append(calls, plan.Invoke(lc.Accumulate, args...))
		}
		calls = append(calls, plan.Invoke(lc.GetValue), plan.Invoke(lc.Cleanup))
		err := b.InGroup(b.AddKey(plan.EarlierKey(n)), -1, func() error {
			for _, c := range calls {
				if _, err := call(c.Method, lc.EarlierGroup, c.Args...); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
