package builtin

import (
	"fmt"
	"math"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
	"udaflab/sim/words"
)

// A call is one use of a built-in in a query, as its resolver sees it.
type call struct {
	*lifecycle.Site
	function *definition
}

// An arity is how many arguments a function takes.
type arity struct{ least, most int }

const unlimited = math.MaxInt

func (a arity) String() string {
	switch {
	case a.most == unlimited:
		return "at least " + words.CountInEnglish(a.least, "argument")
	case a.most > a.least:
		return fmt.Sprint(a.least, " or ", words.CountInEnglish(a.most, "argument"))
	}
	return words.CountInEnglish(a.most, "argument")
}

func (c call) checkCount() error {
	switch n, wanted := len(c.Params), c.function.arity; {
	case c.AllColumns && wanted.least > 0:
		return c.refuse("cannot take *; write %s", c.function.usage)
	case n < wanted.least || n > wanted.most:
		return c.refuse("takes %s, not %d; write %s", wanted, n, c.function.usage)
	}
	return nil
}

// refuse returns an error that starts with the function's name.
func (c call) refuse(format string, args ...any) error {
	return fmt.Errorf("%s %s", c.function.name(), fmt.Sprintf(format, args...))
}

// wrongType refuses argument i, which should have been what wanted describes.
func (c call) wrongType(i int, wanted string) error {
	found := c.Params[i].Type.String()
	if c.Params[i].Type.Kind == value.KindVoid {
		found = "a NULL with no type; CAST it"
	}
	if len(c.Params) == 1 {
		return c.refuse("takes %s, not %s", wanted, found)
	}
	return c.refuse("takes %s as argument %d, not %s", wanted, i+1, found)
}

// needNumbers refuses any of the first n arguments that is no number.
func (c call) needNumbers(n int) error {
	for i, param := range c.Params[:n] {
		if !isNumber(param.Type) {
			return c.wrongType(i, "a number")
		}
	}
	return nil
}

// needNumberOrText refuses a first argument that cannot be read as a number.
func (c call) needNumberOrText() error {
	if t := c.Params[0].Type; !isNumber(t) && !t.IsText() {
		return c.wrongType(0, "a number or text")
	}
	return nil
}

// needNumberOrString is needNumberOrText for the functions that Hive never taught char and varchar.
func (c call) needNumberOrString() error {
	if t := c.Params[0].Type; !isNumber(t) && t.Kind != value.KindString {
		return c.wrongType(0, "a number or a string")
	}
	return nil
}

// isNumber includes timestamps, which aggregates read as seconds since 1970.
func isNumber(t value.Type) bool { return t.IsNumeric() || t.Kind == value.KindTimestamp }

// toDouble reads an argument as a double. It fails for NULL, and for text that is no number.
func toDouble(v value.Value) (float64, bool) {
	switch v := v.(type) {
	case float64:
		return v, true
	case int64:
		return float64(v), true
	}
	x, ok := value.Cast(v, value.VoidType, value.DoubleType).(float64)
	return x, ok
}

// toPair reads two arguments as doubles. It fails if either is NULL.
func toPair(args []value.Value) (first, second float64, ok bool) {
	first, hasFirst := toDouble(args[0])
	second, hasSecond := toDouble(args[1])
	return first, second, hasFirst && hasSecond
}

// elementsOf returns the elements of an array, and any other value as the only element.
func elementsOf(v value.Value) value.Array {
	if elements, isArray := v.(value.Array); isArray {
		return elements
	}
	return value.Array{v}
}

// elementType is to types what elementsOf is to values.
func elementType(t value.Type) value.Type {
	if t.Kind == value.KindArray {
		return *t.Elem
	}
	return t
}
