package expr

import "udaflab/sim/value"

func bitOperators() []function {
	return []function{
		{"a & b", "The bits set in both.", bitwise(func(a, b int64) int64 { return a & b })},
		{"a | b", "The bits set in either.", bitwise(func(a, b int64) int64 { return a | b })},
		{"a ^ b", "The bits set in just one.", bitwise(func(a, b int64) int64 { return a ^ b })},
		{"~a", "Every bit flipped.", custom(1, 1, func(args []Expr) (Expr, error) {
			return unary(long, widest(value.TinyIntType, args), func(a int64) int64 { return ^a }).bind(args)
		})},
	}
}

func shiftFunctions() []function {
	return []function{
		{"shiftleft(a, n)", "a with its bits moved n places left.",
			shift(func(a, n int64, _ int) int64 { return a << n })},
		{"shiftright(a, n)", "a with its bits moved n places right, keeping the sign.",
			shift(func(a, n int64, _ int) int64 { return a >> n })},
		{"shiftrightunsigned(a, n)", "a with its bits moved n places right, filling with zeros.",
			shift(func(a, n int64, bits int) int64 { return int64(uint64(a) << (64 - bits) >> (64 - bits) >> n) })},
	}
}

func bitwise(combine func(a, b int64) int64) signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		return binary(long, long, widest(value.TinyIntType, args), combine).bind(args)
	})
}

// shift follows Java, which uses only as many bits of the distance as the type can need.
func shift(move func(a, n int64, bits int) int64) signature {
	return custom(2, 2, func(args []Expr) (Expr, error) {
		t := widest(value.IntType, args[:1])
		return binary(long, integer, t, func(a, n int64) int64 {
			return value.Wrap(move(a, n&int64(t.Bits()-1), t.Bits()), t)
		}).bind(args)
	})
}

// widest returns the widest integer type among least and those of args.
func widest(least value.Type, args []Expr) value.Type {
	for _, arg := range args {
		if t := arg.Type(); t.IsInteger() && t.Kind > least.Kind {
			least = t
		}
	}
	return least
}
