package value

import (
	"bytes"
	"math"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func typeOf(t *testing.T, text string) Type {
	parsed, err := ParseType(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// CAST is checked against Hive's recorded answers in package expr. Parse is stricter.
func TestParseReadsAsTheTextSerDeDoes(t *testing.T) {
	for _, c := range []struct{ text, of, want string }{
		{"TRUE", "boolean", "true"}, {"1", "boolean", "NULL"},
		{"-3.9", "int", "-3"}, {" 7", "int", "NULL"}, {"128", "tinyint", "NULL"},
		{"1e3", "double", "1000.0"}, {"", "double", "NULL"},
		{"1.005", "decimal(4,2)", "1.01"}, {"99.995", "decimal(4,2)", "NULL"}, {"-0.001", "decimal(4,2)", "0.00"},
		{"北京市", "varchar(2)", "北京"}, {"a", "char(3)", "a  "},
		{"2024-2-30", "date", "2024-03-01"}, {"2024-01-31 10:00:00", "date", "NULL"},
		{"2024-01-31 10:00:00.50", "timestamp", "2024-01-31 10:00:00.5"}, {"2024-01-31", "timestamp", "NULL"},
	} {
		if v, ok := Parse(c.text, typeOf(t, c.of)); Text(v) != c.want || ok != (v != nil) {
			t.Errorf("%q as %s: got %s, %v; want %s", c.text, c.of, Text(v), ok, c.want)
		}
	}
}

func TestCommonTypes(t *testing.T) {
	for _, c := range []struct{ a, b, inCase, inUnion string }{
		{"int", "double", "double", "double"},
		{"int", "decimal(5,2)", "decimal(12,2)", "decimal(12,2)"},
		{"int", "string", "string", "void"},
		{"date", "timestamp", "void", "timestamp"},
		{"varchar(2)", "varchar(5)", "string", "varchar(5)"},
		{"void", "array<int>", "array<int>", "array<int>"},
		{"boolean", "int", "void", "void"},
	} {
		inCase, _ := Common(typeOf(t, c.a), typeOf(t, c.b))
		inUnion, _ := CommonInUnion(typeOf(t, c.b), typeOf(t, c.a))
		if inCase.String() != c.inCase || inUnion.String() != c.inUnion {
			t.Errorf("%+v: got %s and %s", c, inCase, inUnion)
		}
	}
}

func TestTypesReadBackAsTheyPrint(t *testing.T) {
	for _, text := range []string{"decimal(10,2)", "char(3)", "map<string,array<struct<a:int,b:date>>>"} {
		if got := typeOf(t, text).String(); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
	}
	for _, text := range []string{"", "decimal(39)", "array<int", "map<array<int>,int>", "struct<a:int,A:int>",
		"int int"} {
		if _, err := ParseType(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestNotations(t *testing.T) {
	v := Struct{[]string{"m", "x"}, []Value{Map{[]Value{int64(1)}, []Value{Decimal{apd.New(150, -2)}}},
		Array{math.NaN(), nil, "a\n"}}}
	for _, c := range []struct{ got, want string }{
		{Text(v), `{"m":{1:1.5},"x":[NaN,null,"a\n"]}`},
		{string(JSON(v)), `{"m":{"1":1.50},"x":["NaN",null,"a\n"]}`},
		{Show(v), `{m {1: 1.50}, x [NaN, NULL, "a\n"]}`},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestKeysAgreeWithCompare(t *testing.T) {
	values := []Value{nil, true, int64(0), int64(1), 0.0, math.Copysign(0, -1), math.NaN(), float32(1), "", "a",
		Binary("a"),
		Date(1), DecimalOf(10), Decimal{apd.New(100, -1)}, DayTimeOf(1, -5), YearMonth(1)}
	for _, v := range values {
		values = append(values, Array{v}, Array{v, nil})
	}
	for _, a := range values {
		for _, b := range values {
			if Compare(a, b) != -Compare(b, a) || Equal(a, b) != bytes.Equal(AppendKey(nil, a), AppendKey(nil, b)) {
				t.Errorf("%s and %s", Show(a), Show(b))
			}
		}
	}
}
