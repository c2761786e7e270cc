package expr

import (
	"fmt"
	"slices"

	"udaflab/sim/value"
)

func conditionalFunctions() []function {
	return []function{
		{"if(test, a, b)", "a if test is true; b if it is false or NULL.",
			custom(3, 3, func(args []Expr) (Expr, error) { return Case(args[:1], args[1:2], args[2]) })},
		{"coalesce(a, ...)", "The first argument that is not NULL.", custom(1, unlimited, bindCoalesce)},
		{"nvl(a, b)", "a, or b if a is NULL.", custom(2, 2, bindCoalesce)},
		{"nullif(a, b)", "a, or NULL if it equals b.", custom(2, 2, bindNullIf)},
		{"isnull(a)", "a IS NULL.",
			unary(anything.orNull(), value.BooleanType, func(v value.Value) bool { return v == nil })},
		{"isnotnull(a)", "a IS NOT NULL.",
			unary(anything.orNull(), value.BooleanType, func(v value.Value) bool { return v != nil })},
		{"greatest(a, b, ...)", "The largest argument; NULL if any is NULL.", extreme(slices.MaxFunc)},
		{"least(a, b, ...)", "The smallest argument; NULL if any is NULL.", extreme(slices.MinFunc)},
		{"assert_true(test)", "NULL if test is true; otherwise the query fails.",
			unary(condition.orNull(), value.VoidType, assertTrue)},
	}
}

// Case returns CASE WHEN whens[0] THEN thens[0] ... ELSE otherwise END. otherwise may be nil.
func Case(whens, thens []Expr, otherwise Expr) (Expr, error) {
	for _, when := range whens {
		if kind := when.Type().Kind; kind != value.KindBoolean && kind != value.KindVoid {
			return nil, fmt.Errorf("a condition must be a boolean, but is %s", when.Type())
		}
	}
	if otherwise == nil {
		otherwise = Constant{}
	}
	results, common, err := unify("the results", append(slices.Clip(thens), otherwise))
	if err != nil {
		return nil, err
	}
	return compute(common, slices.Concat(whens, results), func(env Env, row value.Row) (value.Value, error) {
		for i, when := range whens {
			holds, err := when.Eval(env, row)
			if err != nil {
				return nil, err
			}
			if holds == true {
				return results[i].Eval(env, row)
			}
		}
		return results[len(whens)].Eval(env, row)
	}), nil
}

// Switch returns CASE subject WHEN whens[0] THEN thens[0] ... END, which converts as IN does rather than as = does.
func Switch(subject Expr, whens, thens []Expr, otherwise Expr) (Expr, error) {
	keys, _, err := unify("the value after CASE and those after WHEN", slices.Concat([]Expr{subject}, whens))
	if err != nil {
		return nil, err
	}
	tests := make([]Expr, len(whens))
	for i := range tests {
		if tests[i], err = compare(keys[0], keys[i+1], same); err != nil {
			return nil, err
		}
	}
	return Case(tests, thens, otherwise)
}

func bindCoalesce(args []Expr) (Expr, error) {
	args, common, err := unify("the arguments", args)
	if err != nil {
		return nil, err
	}
	return compute(common, args, func(env Env, row value.Row) (value.Value, error) {
		for _, arg := range args {
			if v, err := arg.Eval(env, row); v != nil || err != nil {
				return v, err
			}
		}
		return nil, nil
	}), nil
}

func bindNullIf(args []Expr) (Expr, error) {
	a, b := args[0].Type(), args[1].Type()
	if _, alike := value.CommonInUnion(a, b); !alike {
		return nil, fmt.Errorf("the arguments must be of like types, but are %s and %s", a, b)
	}
	return Switch(args[0], args[1:], []Expr{Constant{nil, a}}, args[0])
}

func extreme(pick func([]value.Value, func(a, b value.Value) int) value.Value) signature {
	return custom(2, unlimited, func(args []Expr) (Expr, error) {
		var common value.Type
		for _, arg := range args {
			var err error
			if common, err = comparisonType(common, arg.Type()); err != nil {
				return nil, err
			}
		}
		return variadic(2, common, func(values []value.Value) value.Value {
			return orNull(pick(values, value.Compare), !slices.Contains(values, nil))
		}, exactly[value.Value](common).rule).bind(args)
	})
}

func assertTrue(holds bool) value.Value {
	if !holds {
		return fail("assert_true: the test is not true")
	}
	return nil
}
