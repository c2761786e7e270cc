package search

import (
	"context"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Parting is where two runs of one query first part.
type Parting struct {
	// Steps has the call of each run; 0 for a run that makes no calls.
	Steps [2]int
	How   Difference
}

// A Difference says how two calls differ.
type Difference uint8

// The differences.
const (
	NoDifference Difference = iota // the runs make the same calls, with the same outcomes
	OtherCall                      // another method, or none in one run
	OtherArguments
	OtherOutcome // in the buffer or in what is returned
	OneFails
)

// mostCompared is how many calls of each run are compared by their values. Later ones are compared by method.
const mostCompared = 50_000

// FirstParting returns the first call at which two runs of one query part. Where only one fails, that is its failing
// call. Otherwise it follows each function and key through the calls that move data, and takes the first, in the
// order of run a, whose method, arguments, buffer or result differs. If some keys end with different answers, it
// looks only at those, since two plans also part in ways that do no harm.
func FirstParting(ctx context.Context, a, b *trace.Trace, ruler value.Ruler) (Parting, error) {
	return Pair(a, b).FirstParting(ctx, ruler)
}

// FirstParting is the function of that name, for runs that are paired already.
func (p *Pairing) FirstParting(ctx context.Context, ruler value.Ruler) (Parting, error) {
	for run, t := range p.traces {
		if t.Failure != nil && p.traces[1-run].Failure == nil {
			return p.partingAt(run, t.Len(), OneFails), nil
		}
	}
	threads, err := p.suspects(ctx, ruler)
	if err != nil {
		return Parting{}, err
	}
	var first Parting
	var alike [][2]int // in method
	for _, steps := range threads {
		i := 0
		for ; i < min(len(steps[0]), len(steps[1])) && p.method(0, steps[0][i]) == p.method(1, steps[1][i]); i++ {
			alike = append(alike, [2]int{steps[0][i], steps[1][i]})
		}
		if found := p.partingIn(steps, i); found.How != NoDifference && found.before(first) {
			first = found
		}
	}
	slices.SortFunc(alike, func(a, b [2]int) int { return a[0] - b[0] })
	if first.How != NoDifference {
		alike = slices.DeleteFunc(alike, func(steps [2]int) bool { return steps[0] > first.Steps[0] })
	}
	alike = alike[:min(len(alike), mostCompared)]
	details, err := p.details(ctx, alike, lifecycle.LookBrief)
	for _, steps := range alike {
		if how := differ(ruler, details[0][steps[0]], details[1][steps[1]]); how != NoDifference && err == nil {
			return Parting{steps, how}, nil
		}
	}
	return first, err
}

func (p Parting) before(other Parting) bool {
	return other.How == NoDifference || p.Steps[0] < other.Steps[0]
}

func (p *Pairing) method(run, step int) lifecycle.Method { return p.traces[run].Step(step).Method }

// partingIn returns the parting at call i of a thread, where the methods differ or a run has no more.
func (p *Pairing) partingIn(steps [2][]int, i int) Parting {
	switch {
	case i < len(steps[0]) && i < len(steps[1]):
		return Parting{[2]int{steps[0][i], steps[1][i]}, OtherCall}
	case i < len(steps[0]):
		return p.partingAt(0, steps[0][i], OtherCall)
	case i < len(steps[1]):
		return p.partingAt(1, steps[1][i], OtherCall)
	}
	return Parting{}
}

func (p *Pairing) partingAt(run, step int, how Difference) Parting {
	parting := Parting{How: how}
	parting.Steps[run], parting.Steps[1-run] = step, min(1, p.traces[1-run].Len())
	if step > 0 {
		parting.Steps[1-run], _ = p.Partner(run, step)
	}
	return parting
}

// suspects returns the calls that move data in each thread whose answers differ, or if none does, in all.
func (p *Pairing) suspects(ctx context.Context, ruler value.Ruler) ([][2][]int, error) {
	var answers [][2]int
	all := make([][2][]int, len(p.threads))
	for run, t := range p.traces {
		for step := 1; step <= t.Len(); step++ {
			role, thread := p.job(run, step).role, p.thread[run][step]
			if role != 0 {
				all[thread][run] = append(all[thread][run], step)
			}
			if partner := p.partner[run][step]; run == 0 && partner > 0 && role == lifecycle.GivesAnswer {
				answers = append(answers, [2]int{step, int(partner)})
			}
		}
	}
	details, err := p.details(ctx, answers, lifecycle.NoLook)
	if err != nil {
		return nil, err
	}
	var wrong [][2][]int
	taken := map[int32]bool{}
	for _, steps := range answers {
		thread := p.thread[0][steps[0]]
		if !taken[thread] && !ruler.Same(details[0][steps[0]].returns, details[1][steps[1]].returns) {
			wrong, taken[thread] = append(wrong, all[thread]), true
		}
	}
	if len(wrong) > 0 {
		return wrong, nil
	}
	return all, nil
}

// A seen is what is compared of a call.
type seen struct {
	args            value.Row
	buffer, returns value.Value
	failed          bool
}

// details returns, for each run and by step, what its calls among pairs were given and did.
func (p *Pairing) details(ctx context.Context, pairs [][2]int, look lifecycle.Look) (all [2]map[int]seen, err error) {
	for run, t := range p.traces {
		wanted := make([]bool, t.Len()+1)
		for _, steps := range pairs {
			wanted[steps[run]] = true
		}
		all[run] = make(map[int]seen, len(pairs))
		tour := trace.Tour{From: 1, To: t.Len(), Look: look, Only: func(s trace.Step) bool { return wanted[s.Number] }}
		err = t.Walk(ctx, tour, func(step trace.Step, d trace.Detail) bool {
			all[run][step.Number] = seen{slices.Clone(d.Args), d.After.Buffer, d.Returns, d.Failure != nil}
			return true
		})
		if err != nil {
			break
		}
	}
	return all, err
}

func differ(ruler value.Ruler, a, b seen) Difference {
	switch {
	case !ruler.SameRow(a.args, b.args):
		return OtherArguments
	case a.failed != b.failed:
		return OneFails
	case !ruler.Same(a.returns, b.returns) || !ruler.Same(a.buffer, b.buffer):
		return OtherOutcome
	}
	return NoDifference
}
