package expr

import (
	"udaflab/sim/expr/javarandom"
	"udaflab/sim/value"
)

// Sequences holds how far each rand(seed) of one task has got. An Env that embeds
// it gives the numbers that Hive gives; in any other, the seed is ignored. The zero value is ready.
type Sequences struct{ states map[Expr]*javarandom.Source }

// next is nextDouble of a java.util.Random, one for each call site.
func (s *Sequences) next(site Expr, seed int64) float64 {
	if s.states == nil {
		s.states = map[Expr]*javarandom.Source{}
	}
	if s.states[site] == nil {
		s.states[site] = new(javarandom.New(seed))
	}
	return s.states[site].NextDouble()
}

func bindRand(args []Expr) (Expr, error) {
	args, err := prepare(args, long.rule)
	if err != nil {
		return nil, err
	}
	site := &computed{of: value.DoubleType, args: args}
	site.eval = func(env Env, row value.Row) (value.Value, error) {
		sequences, seedable := env.(interface{ next(Expr, int64) float64 })
		if len(args) == 0 || !seedable {
			return env.Random(), nil
		}
		seed, err := args[0].Eval(env, row)
		return sequences.next(site, as[int64](seed)), err
	}
	return site, nil
}
