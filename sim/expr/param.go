package expr

import (
	"fmt"
	"sync/atomic"

	"udaflab/sim/value"
)

// A rule says which arguments a parameter accepts, and converts them. A bare NULL is always accepted.
type rule struct {
	expected string
	accepts  func(value.Type) bool
	convert  func(Expr) (Expr, error) // may be nil
	constant bool
}

// A param is a rule whose arguments, once converted, hold a T.
type param[T any] struct {
	rule
	nullable bool // the body sees NULL, as the zero T
}

// Hive's functions differ in what they convert unasked, so there are several parameters for each Go type.
var (
	anything  = accepting[value.Value]("any value", func(value.Type) bool { return true })
	primitive = accepting[value.Value]("a primitive value", value.Type.IsPrimitive)
	condition = accepting[bool]("a boolean", is(value.KindBoolean))

	onlyText  = converting[string]("a string", value.Type.IsText, value.StringType)
	text      = converting[string]("a string", either(isArithmetic, value.Type.IsTime), value.StringType)
	anyAsText = converting[string]("a primitive value", value.Type.IsPrimitive, value.StringType)

	onlyBytes   = accepting[value.Binary]("binary", is(value.KindBinary))
	bytes       = asBytes(value.Type.IsText)
	textAsBytes = asBytes(text.accepts)

	integer  = accepting[int64]("an int", either(is(value.KindTinyInt), is(value.KindSmallInt), is(value.KindInt)))
	long     = accepting[int64]("an integer", value.Type.IsInteger)
	anyAsInt = converting[int64]("an int", value.Type.IsPrimitive, value.IntType)
	double   = converting[float64]("a number", isArithmetic, value.DoubleType)
	decimal  = accepting[value.Decimal]("a decimal", is(value.KindDecimal))

	array   = accepting[value.Array]("an array", is(value.KindArray))
	mapping = accepting[value.Map]("a map", is(value.KindMap))
)

func accepting[T any](expected string, accepts func(value.Type) bool) param[T] {
	return param[T]{rule: rule{expected: expected, accepts: accepts}}
}

func converting[T any](expected string, accepts func(value.Type) bool, to value.Type) param[T] {
	p := accepting[T](expected, accepts)
	p.convert = func(e Expr) (Expr, error) { return convert(e, to), nil }
	return p
}

func asBytes(isText func(value.Type) bool) param[value.Binary] {
	return converting[value.Binary]("a string or binary", either(isText, onlyBytes.accepts), value.BinaryType)
}

// exactly converts to t an argument that the caller has already checked.
func exactly[T any](t value.Type) param[T] { return converting[T](t.String(), anything.accepts, t) }

func is(kind value.Kind) func(value.Type) bool {
	return func(t value.Type) bool { return t.Kind == kind }
}

func either(tests ...func(value.Type) bool) func(value.Type) bool {
	return func(t value.Type) bool {
		for _, test := range tests {
			if test(t) {
				return true
			}
		}
		return false
	}
}

func isArithmetic(t value.Type) bool { return t.IsNumeric() || t.IsText() }

func (p param[T]) orNull() param[T] {
	p.nullable = true
	return p
}

func (p param[T]) onlyConstant() param[T] {
	p.constant = true
	return p
}

// compiled is a parameter whose text is a pattern. A constant is compiled, and refused if need be,
// before the query runs. Any other is compiled again only when it differs from the row before.
func compiled[T any](source param[string], compile func(string) (T, error)) param[T] {
	type entry struct {
		text   string
		result value.Value
	}
	p := param[T]{rule: source.rule}
	p.convert = func(e Expr) (Expr, error) {
		var last atomic.Pointer[entry]
		pattern, err := unary(source, value.StringType, func(text string) value.Value {
			known := last.Load()
			if known == nil || known.text != text {
				known = &entry{text, orFailure(compile(text))}
				last.Store(known)
			}
			return known.result
		}).bind([]Expr{e})
		if err == nil && isConstant(e) {
			_, err = pattern.Eval(nil, nil)
		}
		return pattern, err
	}
	return p
}

// eval reports whether the body of the function should see the argument.
func (p *param[T]) eval(arg Expr, env Env, row value.Row) (T, bool, error) {
	v, err := arg.Eval(env, row)
	typed, present := v.(T)
	return typed, err == nil && (present || p.nullable), err
}

// prepare checks and converts each argument by its rule. The last rule repeats.
func prepare(args []Expr, rules ...rule) ([]Expr, error) {
	prepared := make([]Expr, len(args))
	for i, arg := range args {
		r := rules[min(i, len(rules)-1)]
		if t := arg.Type(); t.Kind != value.KindVoid && !r.accepts(t) {
			return nil, fmt.Errorf("%s must be %s, but is %s", describeArgument(i, args), r.expected, t)
		}
		if r.constant && !isConstant(arg) {
			return nil, fmt.Errorf("%s must be a constant, but depends on the row", describeArgument(i, args))
		}
		if r.convert != nil {
			var err error
			if arg, err = r.convert(arg); err != nil {
				return nil, err
			}
		}
		prepared[i] = arg
	}
	return prepared, nil
}

func describeArgument(i int, args []Expr) string {
	if len(args) == 1 {
		return "the argument"
	}
	return fmt.Sprintf("argument %d", i+1)
}

// as returns v, which is a T or NULL.
func as[T any](v value.Value) T {
	t, _ := v.(T)
	return t
}
