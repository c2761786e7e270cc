package expr

import (
	"udaflab/sim/expr/javaformat"
	"udaflab/sim/value"
)

func formattingFunctions() []function {
	return []function{
		{"printf(format, ...)", "The arguments written by a Java format, such as '%-8s %,.2f'.",
			custom(1, unlimited, bindPrintf)},
		{"format_number(x, places)",
			"x with commas between thousands, rounded half to even. places may be a pattern such as '#,##0.0#'.",
			custom(2, 2, bindFormatNumber)},
	}
}

func bindPrintf(args []Expr) (Expr, error) {
	types := make([]value.Type, len(args)-1)
	for i := range types {
		types[i] = args[i+1].Type()
	}
	return variadic(1, value.StringType, func(values []value.Value) value.Value {
		template, present := values[0].(javaformat.Template)
		if !present {
			return nil
		}
		return orFailure(template.Format(values[1:], types))
	}, compiled(onlyText, javaformat.CompileTemplate).rule, primitive.rule).bind(args)
}

func bindFormatNumber(args []Expr) (Expr, error) {
	through := value.DoubleType
	if t := args[0].Type(); t.IsInteger() || t.Kind == value.KindDecimal {
		through = t.AsDecimal()
	}
	number := converting[value.Value]("a number", value.Type.IsNumeric, through)
	if args[1].Type().IsText() {
		return binary(number, compiled(onlyText, javaformat.CompileNumber), value.StringType,
			func(x value.Value, format javaformat.NumberFormat) string { return format.Format(x) }).bind(args)
	}
	return binary(number, long, value.StringType, func(x value.Value, places int64) value.Value {
		if places < 0 {
			return fail("format_number: the places must be 0 or more, but are %d", places)
		}
		return javaformat.WithPlaces(int(places)).Format(x)
	}).bind(args)
}
