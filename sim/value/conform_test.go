package value

import "testing"

func TestConform(t *testing.T) {
	dict := func(pairs ...Value) Map {
		var m Map
		for i := 0; i < len(pairs); i += 2 {
			m.Keys, m.Values = append(m.Keys, pairs[i]), append(m.Values, pairs[i+1])
		}
		return m
	}
	const pair = "struct<n:int,s:string>"
	for _, c := range []struct {
		given          Value
		declared, want string
	}{
		{nil, pair, "NULL"},
		{int64(20220225), "string", `"20220225"`},
		{1e7, "string", `"1.0E7"`},
		{int64(2), "double", "2.0"},
		{0.125, "decimal(5,2)", "0.13"},
		{"1.5", "decimal(5,2)", "1.50"},
		{int64(1000), "decimal(5,2)", "NULL"},
		{"abcd", "varchar(2)", `"ab"`},
		{"2022-02-25", "date", "2022-02-25"},
		{dict("S", int64(7), "n", int64(1)), pair, `{n 1, s "7"}`},
		{Array{int64(1), nil}, pair, "{n 1, s NULL}"},
		{Struct{[]string{"a"}, []Value{int64(1)}}, "map<string,double>", `{"a": 1.0}`},

		{2.0, "bigint", "the double 2.0 is no bigint"},
		{true, "int", "the boolean true is no int"},
		{"1", "double", `the string "1" is no double`},
		{"soon", "date", `the string "soon" is no date`},
		{int64(128), "tinyint", "128 is out of the range of tinyint"},
		{Opaque("<f>"), "void", "the object <f> is no void"},
		{Array{}, "string", "the array [] is no string"},
		{dict("n", int64(1)), pair, "the field s of " + pair + " is missing"},
		{dict("n", nil, "t", nil), pair, `"t" is no field of ` + pair},
		{Array{nil}, pair, "1 value stands for 2 fields (n, s)"},
		{dict(int64(1), nil), "map<date,int>", "at keys[0], the integer 1 is no date"},
		{dict("k", Array{nil, Array{"x", nil}}), "map<string,array<" + pair + ">>",
			`at ["k"][1].n, the string "x" is no int`},
	} {
		declared, err := ParseType(c.declared)
		if err != nil {
			t.Fatal(err)
		}
		conformed, err := Conform(c.given, declared)
		got := Show(conformed)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s as %s: got %s, want %s", Show(c.given), c.declared, got, c.want)
		}
	}
}

func TestConformSharesNoCollection(t *testing.T) {
	inner := Array{int64(1)}
	conformed, _ := Conform(Array{inner}, ArrayOf(ArrayOf(IntType)))
	inner[0] = nil
	if got := Show(conformed); got != "[[1]]" {
		t.Errorf("got %s", got)
	}
}
