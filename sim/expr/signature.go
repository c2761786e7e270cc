package expr

import (
	"fmt"
	"math"
	"slices"

	"udaflab/sim/value"
	"udaflab/sim/words"
)

// A signature says how many arguments a built-in takes, and binds it to them.
type signature struct {
	least, most int
	bind        func(args []Expr) (Expr, error)
	fact        func(Statement) Constant // if set, answers a call without arguments
}

const unlimited = math.MaxInt

// custom is the signature of a function that looks at its arguments' types itself.
func custom(least, most int, bind func(args []Expr) (Expr, error)) signature {
	return signature{least: least, most: most, bind: bind}
}

// withDefaults makes the last parameters optional.
func (s signature) withDefaults(defaults ...Expr) signature {
	return custom(s.most-len(defaults), s.most, func(args []Expr) (Expr, error) {
		return s.bind(slices.Concat(args, defaults[len(defaults)-(s.most-len(args)):]))
	})
}

// overloaded tries signatures in order. If none fits, the last with the right number of parameters says why.
func overloaded(signatures ...signature) signature {
	all := custom(unlimited, 0, func(args []Expr) (call Expr, err error) {
		for _, s := range signatures {
			if len(args) >= s.least && len(args) <= s.most {
				if call, err = s.bind(args); err == nil {
					break
				}
			}
		}
		return call, err
	})
	for _, s := range signatures {
		all.least, all.most = min(all.least, s.least), max(all.most, s.most)
	}
	return all
}

func (s signature) arity() string {
	switch {
	case s.most == unlimited:
		return fmt.Sprintf("%d or more arguments", s.least)
	case s.least == s.most:
		return words.CountInEnglish(s.most, "argument")
	case s.least+1 == s.most:
		return fmt.Sprintf("%d or %d arguments", s.least, s.most)
	}
	return fmt.Sprintf("%d to %d arguments", s.least, s.most)
}

// A failure is what the body of a built-in returns to fail the query.
type failure struct{ cause error }

func fail(format string, args ...any) value.Value { return failure{fmt.Errorf(format, args...)} }

func outcome(v value.Value) (value.Value, error) {
	if failed, ok := v.(failure); ok {
		return nil, failed.cause
	}
	return v, nil
}

// orFailure adapts a call that may return an error.
func orFailure[T any](v T, err error) value.Value {
	if err != nil {
		return failure{err}
	}
	return v
}

// orNull adapts a call that may have no answer.
func orNull[T any](v T, ok bool) value.Value {
	if !ok {
		return nil
	}
	return v
}

// unary, binary and ternary are the signatures of functions with fixed types. The
// body is not called, and the result is NULL, if a parameter that is not nullable is NULL.
func unary[A, R any](p param[A], result value.Type, body func(A) R) signature {
	return custom(1, 1, func(args []Expr) (Expr, error) {
		args, err := prepare(args, p.rule)
		if err != nil {
			return nil, err
		}
		return compute(result, args, func(env Env, row value.Row) (value.Value, error) {
			a, ok, err := p.eval(args[0], env, row)
			if !ok {
				return nil, err
			}
			return outcome(body(a))
		}), nil
	})
}

func binary[A, B, R any](p param[A], q param[B], result value.Type, body func(A, B) R) signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		args, err := prepare(args, p.rule, q.rule)
		if err != nil {
			return nil, err
		}
		return compute(result, args, func(env Env, row value.Row) (value.Value, error) {
			a, hasA, err := p.eval(args[0], env, row)
			if err != nil {
				return nil, err
			}
			b, hasB, err := q.eval(args[1], env, row)
			if !hasA || !hasB {
				return nil, err
			}
			return outcome(body(a, b))
		}), nil
	})
}

func ternary[A, B, C, R any](p param[A], q param[B], r param[C], result value.Type, body func(A, B, C) R) signature {
	return custom(3, 3, func(args []Expr) (Expr, error) {
		args, err := prepare(args, p.rule, q.rule, r.rule)
		if err != nil {
			return nil, err
		}
		return compute(result, args, func(env Env, row value.Row) (value.Value, error) {
			a, hasA, err := p.eval(args[0], env, row)
			if err != nil {
				return nil, err
			}
			b, hasB, err := q.eval(args[1], env, row)
			if err != nil {
				return nil, err
			}
			c, hasC, err := r.eval(args[2], env, row)
			if !hasA || !hasB || !hasC {
				return nil, err
			}
			return outcome(body(a, b, c))
		}), nil
	})
}

// variadic is the signature of a function whose last rule repeats. The body sees NULLs, and may keep its slice.
func variadic(least int, result value.Type, body func([]value.Value) value.Value, rules ...rule) signature {
	return custom(least, unlimited, func(args []Expr) (Expr, error) {
		args, err := prepare(args, rules...)
		if err != nil {
			return nil, err
		}
		return compute(result, args, func(env Env, row value.Row) (value.Value, error) {
			values, err := EvalAll(args, env, row)
			if err != nil {
				return nil, err
			}
			return outcome(body(values))
		}), nil
	})
}

// fact is the signature of a function that has no arguments, and one answer for a whole statement.
func fact(answer func(Statement) Constant) signature { return signature{fact: answer} }
