package piglatin

import (
	"fmt"

	"udaflab/sim/expr"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// arithmetic works in the wider type of its sides, and in doubles if neither has one.
func arithmetic(operator string, a, b expr.Expr) (expr.Expr, error) {
	t, ok := meet(a.Type(), b.Type())
	if untyped(t) {
		t = value.DoubleType
	}
	if !ok || !t.IsNumeric() || operator == "%" && !t.IsInteger() {
		return nil, incompatible(operator, a, b)
	}
	if operator == "%" {
		return remainder(t, convert(a, t), convert(b, t)), nil
	}
	return strict(t, func(env expr.Env, v value.Row) value.Value {
		if operator == "/" && (v[1] == int64(0) || v[1] == float32(0) || v[1] == float64(0)) {
			warn(env, pigvalue.DivideByZero, "%s was divided by zero, which gives null", pigvalue.Text(v[0]))
			return nil
		}
		switch x := v[0].(type) {
		case float32:
			return calculate(operator, x, v[1].(float32))
		case float64:
			return calculate(operator, x, v[1].(float64))
		}
		return value.Wrap(calculate(operator, v[0].(int64), v[1].(int64)), t)
	}, convert(a, t), convert(b, t)), nil
}

// remainder fails for a zero, where a division only warns.
func remainder(t value.Type, a, b expr.Expr) expr.Expr {
	return formula(t, []expr.Expr{a, b}, func(env expr.Env, row value.Row, args []expr.Expr) (value.Value, error) {
		switch v, err := expr.EvalAll(args, env, row); {
		case err != nil || v[0] == nil || v[1] == nil:
			return nil, err
		case v[1] == int64(0):
			return nil, fmt.Errorf("%d %% 0 has no value, and Pig fails on it", v[0])
		default:
			return v[0].(int64) % v[1].(int64), nil
		}
	})
}

func calculate[T int64 | float32 | float64](operator string, a, b T) T {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	default:
		return a / b
	}
}

func negative(e expr.Expr) (expr.Expr, error) {
	if untyped(e.Type()) {
		e = convert(e, value.DoubleType)
	}
	if !e.Type().IsNumeric() {
		return nil, fmt.Errorf("a minus sign cannot take %s", article(e.Type()))
	}
	return arithmetic("*", expr.Constant{Value: int64(-1), Of: value.IntType}, e)
}
