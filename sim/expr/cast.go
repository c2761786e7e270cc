package expr

import (
	"fmt"

	"udaflab/sim/value"
)

// Cast returns CAST(e AS to), or an error if Hive has no such conversion.
func Cast(e Expr, to value.Type) (Expr, error) {
	if !castable(e.Type(), to) {
		return nil, fmt.Errorf("%s cannot be cast to %s", e.Type(), to)
	}
	return convert(e, to), nil
}

func castable(from, to value.Type) bool {
	switch {
	case from.Kind == value.KindVoid || from.Equal(to):
		return true
	case !from.IsPrimitive() || !to.IsPrimitive():
		_, related := value.Common(from, to)
		return related
	case to.IsText():
		return true
	case to.Kind == value.KindBinary:
		return from.IsText()
	case from.Kind == value.KindDate && to.Kind == value.KindDecimal:
		return false
	case to.Kind == value.KindDate:
		return from.IsText() || from.IsTime()
	}
	return from.Kind != value.KindBinary && !from.IsInterval() && !to.IsInterval()
}

// convert is Cast between types that are known to allow it.
func convert(e Expr, to value.Type) Expr {
	from := e.Type()
	if from.Equal(to) {
		return e
	}
	return compute(to, []Expr{e}, func(env Env, row value.Row) (value.Value, error) {
		v, err := e.Eval(env, row)
		return value.Cast(v, from, to), err
	})
}

// unify converts exprs to the type that they have in common. what names them in an error.
func unify(what string, exprs []Expr) ([]Expr, value.Type, error) {
	var common value.Type
	for _, e := range exprs {
		wider, ok := value.Common(common, e.Type())
		if !ok {
			return nil, common, fmt.Errorf("%s must have a type in common, but are %s and %s", what, common, e.Type())
		}
		common = wider
	}
	return convertAll(exprs, common), common, nil
}

func convertAll(exprs []Expr, to value.Type) []Expr {
	converted := make([]Expr, len(exprs))
	for i, e := range exprs {
		converted[i] = convert(e, to)
	}
	return converted
}

func conversionFunctions() []function {
	types := []value.Type{
		value.BooleanType, value.TinyIntType, value.SmallIntType, value.IntType, value.BigIntType, value.FloatType,
		value.DoubleType, value.DecimalType(10, 0), value.StringType, value.BinaryType, value.DateType,
		value.TimestampType,
	}
	functions := make([]function, len(types))
	for i, t := range types {
		functions[i] = function{t.Kind.String() + "(x)", fmt.Sprintf("CAST(x AS %s).", t),
			custom(1, 1, func(args []Expr) (Expr, error) { return Cast(args[0], t) })}
	}
	return functions
}
