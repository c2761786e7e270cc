package expr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/value"
)

func comparisonOperators() []function {
	return []function{
		{"a = b", "Whether a equals b. A string beside a number is compared as a double, and beside a date as a date.",
			custom(2, 2, bindEqual)},
		{"a <> b", "Whether a differs from b.", comparison(func(order int) bool { return order != 0 })},
		{"a < b", "Whether a sorts before b.", comparison(func(order int) bool { return order < 0 })},
		{"a <= b", "Whether a sorts no later than b.", comparison(atMost)},
		{"a > b", "Whether a sorts after b.", comparison(func(order int) bool { return order > 0 })},
		{"a >= b", "Whether a sorts no earlier than b.", comparison(atLeast)},
		{"a <=> b", "Like =, but two NULLs are equal, and the answer is never NULL.", custom(2, 2, bindNullSafeEqual)},
		{"a BETWEEN low AND high", "Whether a is at least low and at most high.", custom(3, 3, bindBetween)},
		{"a IN (b, ...)",
			"Whether a equals one of the list; NULL if it does not and the list holds a NULL. " +
				"Strings and numbers are compared as strings.",
			custom(2, unlimited, bindIn)},
	}
}

func same(order int) bool    { return order == 0 }
func atMost(order int) bool  { return order <= 0 }
func atLeast(order int) bool { return order >= 0 }

// Comparable converts a and b to the type in which = compares them.
func Comparable(a, b Expr) (Expr, Expr, error) {
	t, err := comparisonType(a.Type(), b.Type())
	if err != nil {
		return nil, nil, err
	}
	return convert(a, t), convert(b, t), nil
}

func comparisonType(a, b value.Type) (value.Type, error) {
	low, high := a, b
	if low.Kind > high.Kind {
		low, high = high, low
	}
	switch {
	case !high.IsPrimitive():
		return high, fmt.Errorf("only primitive values can be compared, but these are %s and %s", a, b)
	case low.Kind == value.KindVoid, low.Equal(high), high.IsTime() && (low.IsText() || low.IsTime()):
		return high, nil
	case high.IsNumeric() && low.IsNumeric(), low.IsText() && high.IsText():
		common, _ := value.CommonInUnion(a, b)
		return common, nil
	case low.IsNumeric() && high.Kind == value.KindDate:
		return value.StringType, nil
	case high.Kind == value.KindBinary || high.Kind == value.KindDate || high.IsInterval():
		return high, fmt.Errorf("%s cannot be compared with %s", a, b)
	}
	return value.DoubleType, nil
}

// operands converts the two sides of a comparison, leaving alone those whose values can be compared as they are.
func operands(a, b Expr) ([]Expr, error) {
	x, y := a.Type(), b.Type()
	if x.IsInteger() && y.IsInteger() || x.Kind == value.KindDecimal && y.Kind == value.KindDecimal {
		return []Expr{a, b}, nil
	}
	a, b, err := Comparable(a, b)
	return []Expr{a, b}, err
}

// narrowed gives a constant the type of the column beside it, if it reads as
// one. So an id of 19 digits in quotes is not compared as a double.
func narrowed(e, beside Expr) Expr {
	constant, isLiteral := e.(Constant)
	column, isColumn := beside.(Column)
	if !isLiteral || !isColumn || constant.Value == nil {
		return e
	}
	from, to, spelling := constant.Of, column.Of, value.Text(constant.Value)
	isString := from.Kind == value.KindString
	switch {
	case isString && to.Kind == value.KindChar,
		isString && to.IsInteger() && !strings.Contains(spelling, "."),
		(isString || from.IsNumeric()) && (to.Kind == value.KindFloat || to.Kind == value.KindDouble):
		if v, ok := value.Parse(spelling, to); ok {
			return Constant{v, to}
		}
	}
	return e
}

func comparison(holds func(order int) bool) signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		return compare(narrowed(args[0], args[1]), narrowed(args[1], args[0]), holds)
	})
}

func compare(a, b Expr, holds func(order int) bool) (Expr, error) {
	args, err := operands(a, b)
	if err != nil {
		return nil, err
	}
	test := func(a, b value.Value) bool { return holds(value.Compare(a, b)) }
	return binary(anything, anything, value.BooleanType, test).bind(args)
}

func bindEqual(args []Expr) (Expr, error) {
	if neverEqual(args[0], args[1]) {
		return Constant{false, value.BooleanType}, nil
	}
	return comparison(same).bind(args)
}

// neverEqual spots a numeric column beside a string that is no number, for which Hive answers false rather than NULL.
func neverEqual(a, b Expr) bool {
	if isConstant(a) {
		a, b = b, a
	}
	column, isColumn := a.(Column)
	spelling, isString := constantValue(b).(string)
	if !isColumn || !isString || !column.Of.IsNumeric() || column.Of.Kind == value.KindDecimal {
		return false
	}
	_, isNumber := value.Parse(spelling, value.DoubleType)
	return !isNumber || column.Of.IsInteger() && strings.Contains(spelling, " ")
}

func bindNullSafeEqual(args []Expr) (Expr, error) {
	if neverEqual(args[0], args[1]) {
		return Constant{false, value.BooleanType}, nil
	}
	a, b := narrowed(args[0], args[1]), narrowed(args[1], args[0])
	common, err := comparisonType(a.Type(), b.Type())
	if err != nil {
		return nil, err
	}
	left, right := a.Type(), b.Type()
	return binary(anything.orNull(), anything.orNull(), value.BooleanType, func(a, b value.Value) value.Value {
		if a == nil || b == nil {
			return a == nil && b == nil
		}
		a, b = value.Cast(a, left, common), value.Cast(b, right, common)
		return orNull(value.Equal(a, b), a != nil && b != nil)
	}).bind([]Expr{a, b})
}

// bindBetween differs from a >= low AND a <= high as Hive's does: a NULL low always gives NULL.
func bindBetween(args []Expr) (Expr, error) {
	above, lowErr := compare(args[0], args[1], atLeast)
	below, highErr := compare(args[0], args[2], atMost)
	if err := cmp.Or(lowErr, highErr); err != nil {
		return nil, err
	}
	return compute(value.BooleanType, []Expr{above, below}, func(env Env, row value.Row) (value.Value, error) {
		if v, err := above.Eval(env, row); v != true {
			return v, err
		}
		return below.Eval(env, row)
	}), nil
}

func bindIn(args []Expr) (Expr, error) {
	args, _, err := unify("the value and the list", args)
	if err != nil {
		return nil, err
	}
	if !allConstant(args[1:]) {
		return variadic(2, value.BooleanType, func(values []value.Value) value.Value {
			found := indexOf(values[1:], values[0]) >= 0
			return orNull(found, values[0] != nil && (found || !slices.Contains(values, nil)))
		}, anything.rule).bind(args)
	}
	list, _ := EvalAll(args[1:], nil, nil)
	slices.SortFunc(list, value.Compare)
	return unary(anything, value.BooleanType, func(v value.Value) value.Value {
		_, found := slices.BinarySearchFunc(list, v, value.Compare)
		return orNull(found, found || list[0] != nil)
	}).bind(args[:1])
}
