package script

import (
	"fmt"
	"strings"
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

const remembers = `
SEEN = []
LIMIT = 3
def getEvaluator(self, info):
    print("resolving")
    SEEN.append("resolver")
    self.n = info.params[0].constant
def configure(self, conf):
    self.k = conf["k"]
def init(self, mode, params):
    SEEN.append(mode + " " + params[0].type)
    return "decimal(9,%d)" % self.n
`

var constantTwo = lifecycle.Param{Type: value.IntType, Constant: true, Value: int64(2)}

func TestResolverFieldsAreLostUnlessSerializable(t *testing.T) {
	function := load(t, remembers)
	client := start(t, function, constantTwo)
	expect(t, client.must(lifecycle.GetEvaluator).Output, "resolving\n")
	expect(t, value.Show(client.must(lifecycle.Init).State.Statics), `{SEEN ["resolver", "COMPLETE int"]}`)

	lost := start(t, function, constantTwo).try(lifecycle.Init)
	expect(t, lost.Failure.Location.Line, 12)
	expect(t, strings.Contains(lost.Failure.Message, "serializable = True"), true)

	task := start(t, load(t, remembers+"serializable = True"), constantTwo)
	expect(t, task.must(lifecycle.Configure).Output, "")
	kept := task.must(lifecycle.Init)
	expect(t, fmt.Sprint(kept.Value), "decimal(9,2)")
	expect(t, value.Show(kept.State.Fields), `{n 2, k "v"}`)
	expect(t, value.Show(kept.State.Statics), `{SEEN ["COMPLETE int"]}`)
}

func TestNullArgumentArrayIsNone(t *testing.T) {
	task := udafOf(t, "[]", "def iterate(self, buf, args): buf.append(args)")
	task.must(lifecycle.Iterate)
	task.must(lifecycle.Iterate, []value.Value{}...)
	expect(t, value.Show(task.must(lifecycle.Iterate, nil).State.Buffer), "[NULL, [], [NULL]]")
}

func TestForwardedRowsAreCopiedAndOutliveAFailure(t *testing.T) {
	task := start(t, load(t, `
def initialize(self, params): return "w string, n int"
def process(self, args):
    row = ["", 0]
    for row[1] in args:
        self.forward(row)
def close(self):
    self.forward((1.5, None))`))
	task.must(lifecycle.Initialize)
	expect(t, fmt.Sprint(task.must(lifecycle.Close).Forwards), "[[1.5 <nil>]]")
	outcome := task.try(lifecycle.ProcessRow, int64(1), int64(2), "x")
	expect(t, fmt.Sprint(outcome.Forwards), "[[ 1] [ 2]]")
	expect(t, outcome.Failure.Cause, lifecycle.WrongType)
	expect(t, outcome.Failure.Error(),
		`f.star:6: forward got a row that does not fit the columns that initialize declared: at n, the string "x" is no int`)
}

func TestValuesComeBackAsTheyWent(t *testing.T) {
	for declared, text := range map[string]string{
		"boolean": "true", "bigint": "-9223372036854775808", "float": "0.1", "double": "NaN", "binary": "ab",
		"string":        "汽油",
		"decimal(10,2)": "-12.30", "decimal(38,0)": "-" + strings.Repeat("9", 38), "date": "2022-02-25",
		"timestamp": "2022-02-25 01:02:03.5",
	} {
		primitive, _ := value.ParseType(declared)
		v, _ := value.Parse(text, primitive)
		nested := value.Struct{Names: []string{"a", "m"},
			Values: []value.Value{value.Array{v, nil}, value.Map{Keys: []value.Value{v}, Values: []value.Value{v}}}}
		task := udfOf(t, fmt.Sprintf("struct<a:array<%s>,m:map<%[1]s,%[1]s>>", declared), "    return args[0]")
		if got := task.must(lifecycle.Evaluate, nested).Value; v == nil || !value.Equal(got, nested) {
			t.Errorf("%s: %s came back as %s", declared, value.Show(nested), value.Show(got))
		}
	}
}

func TestFailuresHaveCauseAndLine(t *testing.T) {
	for _, c := range []struct {
		body  string
		cause lifecycle.Cause
		line  int
		says  string
	}{
		{"    x = 1\n    return x + None", lifecycle.Crashed, 4, "int + NoneType"},
		{"    fail('no', 7)", lifecycle.Refused, 3, "no 7"},
		{"    if True:\n        return 'x'\n    return 1", lifecycle.WrongType, 4, `the string "x" is no int`},
		{"    return 1 << 31", lifecycle.WrongType, 3, "2147483648 is out of the range of int"},
		{"    return 1 << 64", lifecycle.WrongType, 3, "18446744073709551616 is out of the range of int"},
		{"    return read_file('b.txt')", lifecycle.Crashed, 3, "File does not exist: /user/hive/b.txt"},
		{"    self.forward([1])", lifecycle.Crashed, 3, "only a UDTF"},
		{"    self.total = 1\n    return self.totl", lifecycle.Crashed, 4, "did you mean total?"},
		{"    return evaluate(self, args)", lifecycle.OverLimit, 3, "recursion"},
		{"    return list(range(1 << 40))", lifecycle.OverLimit, 3, "a range"},
		{"    return [0] * 1000000000", lifecycle.OverLimit, 3, "repeated"},
	} {
		failure := udfOf(t, "int", c.body).try(lifecycle.Evaluate).Failure
		if failure == nil || failure.Cause != c.cause || failure.Location.Line != c.line ||
			!strings.Contains(failure.Message, c.says) {
			t.Errorf("%q: got %#v", c.body, failure)
		}
	}
}

func TestReadFile(t *testing.T) {
	task := udfOf(t, "string", "    return read_file('/a//b.txt') + read_file('c.txt') + read_file('/user/hive/c.txt')")
	expect[any](t, task.must(lifecycle.Evaluate).Value, "BCC")
}

func BenchmarkIterate(b *testing.B) {
	task := udafOf(b, `{"count": 0, "sum": 0.0}`, `
def iterate(self, buf, args):
    if args[0] != None:
        buf["count"] += 1
        buf["sum"] += args[0]`)
	calls, outcomes := make([]lifecycle.Call, 1000), make([]lifecycle.Outcome, 1000)
	for i := range calls {
		calls[i] = lifecycle.Call{Method: lifecycle.Iterate, Evaluator: 1, Buffer: 1, Args: []value.Value{12.5}}
	}
	b.ReportAllocs()
	for b.Loop() {
		if n, err := task.instance.Run(b.Context(), calls, outcomes); n != len(calls) || err != nil {
			b.Fatal(n, err)
		}
	}
}

func BenchmarkStart(b *testing.B) {
	function := load(b, remembers)
	for b.Loop() {
		if _, err := function.Start(b.Context(), nil); err != nil {
			b.Fatal(err)
		}
	}
}
