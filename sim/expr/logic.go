package expr

import "udaflab/sim/value"

func logicOperators() []function {
	return []function{
		{"a AND b", "False if either is false, otherwise NULL if either is NULL. b is skipped if a is false.",
			connective(false)},
		{"a OR b", "True if either is true, otherwise NULL if either is NULL. b is skipped if a is true.",
			connective(true)},
		{"NOT a", "The opposite of a; NULL if a is NULL.",
			unary(condition, value.BooleanType, func(a bool) bool { return !a })},
	}
}

// connective is AND or OR: the first operand that equals decisive is the answer.
func connective(decisive bool) signature {
	return custom(2, unlimited, func(args []Expr) (Expr, error) {
		args, err := prepare(args, condition.rule)
		if err != nil {
			return nil, err
		}
		return compute(value.BooleanType, args, func(env Env, row value.Row) (value.Value, error) {
			known := true
			for _, arg := range args {
				v, err := arg.Eval(env, row)
				if err != nil || v == decisive {
					return v, err
				}
				known = known && v != nil
			}
			return orNull(!decisive, known), nil
		}), nil
	})
}
