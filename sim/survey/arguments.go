package survey

import (
	"fmt"
	"sync"
	"time"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// keys puts the made-up rows into groups, and says how many there are.
var keys = [...]string{"a", "a", "b", "a", "b", "a", "c", "b"}

// An argument is a column of made-up values, or a constant.
type argument struct {
	lifecycle.Param
	literal string // a constant's HiveQL
	form    textForm
}

// A textForm makes the nth text of one form. Nil makes words.
type textForm func(n int) string

// The made-up values are in no order, and some come twice. None names a host or a real path.
var (
	madeWords   = [...]string{"pear", "fig", "lime", "plum", "kiwi", "fig", "yam", "nut", "pea", "date", "apple"}
	madeNumbers = [...]int64{3, 8, 5, 1, 2, 7, 4, 5, 9, 6, 2}
)

func word(n int) string { return madeWords[n%len(madeWords)] }

// number grows with an argument's position, so that of two the first can start a range and the second end it.
func number(n int) int64 { return madeNumbers[n%len(madeNumbers)] + int64(10*(n/stride)) }

// stride is the step in n from one argument to the next.
const stride = 100

func day(n int) time.Time { return time.Date(2024, 1, 20+int(number(n)), 9, 30, 0, 0, time.UTC) }

var textForms = []textForm{
	func(n int) string { return day(n).Format(time.DateOnly) },
	func(n int) string { return day(n).Format("20060102") },
	func(n int) string { return day(n).Format(time.DateTime) },
	func(n int) string { return fmt.Sprint(number(n)) },
	func(n int) string { return fmt.Sprintf(`{"name":"%s","count":%d}`, word(n), number(n)) },
	func(n int) string { return fmt.Sprintf(`["%s","%s"]`, word(n), word(n+1)) },
	func(n int) string { return fmt.Sprintf("%s,%s,%s", word(n), word(n+1), word(n+2)) },
	func(n int) string { return fmt.Sprintf("%s=%d;%s=%d", word(n), number(n), word(n+1), number(n+1)) },
	func(n int) string { return fmt.Sprintf("%s:%d,%s:%d", word(n), number(n), word(n+1), number(n+1)) },
}

// choices returns every argument that is tried, the likeliest first.
var choices = sync.OnceValue(func() (all []argument) {
	for _, name := range []string{
		"string", "double", "int", "bigint", "boolean",
		"array<string>", "array<double>", "array<int>", "array<bigint>", "array<boolean>",
		"map<string,double>", "map<string,string>", "map<string,int>", "map<string,bigint>", "map<int,double>",
		"struct<name:string,amount:double>", "array<struct<name:string,amount:double>>", "array<map<string,string>>",
		"array<array<string>>", "date", "timestamp", "decimal(10,2)", "float", "smallint", "tinyint", "binary",
	} {
		t, _ := value.ParseType(name) // a test holds them to it
		all = append(all, column(t, nil))
	}
	for _, form := range textForms {
		all = append(all, column(value.StringType, form))
	}
	return append(all,
		constant("3", int64(3), value.IntType), constant("10", int64(10), value.IntType),
		constant("3L", int64(3), value.BigIntType), constant("0.5D", 0.5, value.DoubleType),
		constant("true", true, value.BooleanType),
		constant("'|'", "|", value.StringType), constant("'name'", "name", value.StringType),
		constant("'2024-02-01'", "2024-02-01", value.StringType), constant("'20240201'", "20240201", value.StringType),
		constant("array(1, 7)", value.Array{int64(1), int64(7)}, value.ArrayOf(value.IntType)),
		constant("array('fig', 'pear')", value.Array{"fig", "pear"}, value.ArrayOf(value.StringType)),
	)
})

func column(t value.Type, form textForm) argument {
	return argument{Param: lifecycle.Param{Type: t}, form: form}
}

func constant(literal string, v value.Value, t value.Type) argument {
	return argument{Param: lifecycle.Param{Type: t, Constant: true, Computed: true, Value: v}, literal: literal}
}

// rowsOf returns the arguments' values for each made-up row.
func rowsOf(args []argument) []value.Row {
	rows := make([]value.Row, len(keys))
	for i := range rows {
		rows[i] = make(value.Row, len(args))
		for position, a := range args {
			rows[i][position] = a.Value
			if !a.Constant {
				rows[i][position] = a.makeUp(a.Type, position*stride+i)
			}
		}
	}
	return rows
}

// makeUp returns the nth value of a type. Collections are all of one length, as vectors must be.
func (a argument) makeUp(t value.Type, n int) value.Value {
	switch {
	case t.Kind == value.KindArray:
		return value.Array{a.makeUp(*t.Elem, n), a.makeUp(*t.Elem, n+1), a.makeUp(*t.Elem, n+2)}
	case t.Kind == value.KindMap:
		m := value.Map{Keys: []value.Value{a.makeUp(*t.Key, n)}, Values: []value.Value{a.makeUp(*t.Elem, n)}}
		if second := a.makeUp(*t.Key, n+1); !value.Equal(second, m.Keys[0]) {
			m.Keys, m.Values = append(m.Keys, second), append(m.Values, a.makeUp(*t.Elem, n+1))
		}
		return m
	case t.Kind == value.KindStruct:
		fields := value.Struct{Names: value.Names(t.Fields)}
		for i, field := range t.Fields {
			fields.Values = append(fields.Values, a.makeUp(field.Type, n+i))
		}
		return fields
	case t.Kind == value.KindBoolean:
		return n%3 != 1
	case t.IsInteger():
		return number(n)
	case t.IsNumeric():
		return value.Cast(float64(number(n))+0.25*float64(n%4), value.DoubleType, t)
	case t.IsTime():
		return value.Cast(day(n).Format(time.DateTime), value.StringType, t)
	case a.form != nil:
		return a.form(n)
	}
	return value.Cast(word(n), value.StringType, t)
}
