package script

import (
	"errors"
	"strings"
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

func TestLoadErrorsPointAtTheMistake(t *testing.T) {
	const udaf = "def init(self, mode, params):\n    return 'int'\n"
	for _, c := range []struct{ text, place, says string }{
		{"", "1:1", "a UDAF defines init and iterate"},
		{"def initialize(self, params): pass", "1:1", "what kind of function"},
		{"def iterate(self, buf, args): pass", "1:1",
			"this UDAF does not define init; add def init(self, mode, params)"},
		{udaf + "def iterate(self, buf, args)\n    pass", "3:29", "want ':'"},
		{udaf + "def iterate(self, buf, args):\n    if buf is None: pass", "4:14", "== None"},
		{udaf + "def terminate(self, buf):\n    return sum(buf)", "4:12", "Starlark has no sum"},
		{udaf + "def terminate(self, buf):\n    return buff", "4:12", "did you mean buf?"},
		{udaf + "def terminate_partial(self, buf): pass", "3:5", "did you mean terminatePartial?"},
		{"def initialize(self, params): pass\ndef proccss(self, args): pass", "2:5", "did you mean process?"},
		{udaf + "def merge(buf, partial): pass", "3:1", "write def merge(self, buf, partial)"},
		{udaf + "def reset(self, buf, more): pass", "3:1", "wrong number of parameters"},
		{udaf + "X = 1 // 0", "3:7", "division by zero"},
		{udaf + "X = read_file('a')", "3:14", "only inside a method"},
		{"load('a.star', 'b')", "1:1", "cannot load"},
		{"import json", "1:1", "always there"},
	} {
		_, err := Load(&source.File{Name: "f.star", Text: c.text})
		mistake, ok := errors.AsType[*source.Error](err)
		if !ok || !strings.HasPrefix(mistake.Error(), "f.star:"+c.place+": ") ||
			!strings.Contains(mistake.Error(), c.says) {
			t.Errorf("%q: got %v, want %s and %q", c.text, err, c.place, c.says)
		}
	}
}

func TestInfo(t *testing.T) {
	info := load(t, "\"\"\"Splits\r\ntext.\r\n\r\nMore.\"\"\"\r\ndef initialize(self, *rest): pass\r\ndef process(self, args, n=1): pass\r\n").Info()
	expect(t, info.Kind, lifecycle.Generator)
	expect(t, info.Doc, "Splits text.")
	expect(t, len(info.Methods), 2)
}

func TestMissingMethodFailsOnlyWhenCalled(t *testing.T) {
	task := udafOf(t, "{}", "")
	expect(t, task.must(lifecycle.Close).Absent, true)
	expect(t, task.try(lifecycle.Merge, nil).Failure.Error(),
		"f.star does not define merge; add def merge(self, buf, partial)")
}

func TestHelpersAndAliasesAreNoMisspelling(t *testing.T) {
	task := udafOf(t, "[7]", "def merged(self, buf):\n    return buf[0]\ndef terminate(self, buf):\n    return self.merged(buf)\nterminatePartial = terminate")
	outcome := task.must(lifecycle.TerminatePartial)
	expect[any](t, outcome.Value, int64(7))
	expect(t, outcome.State.Method, lifecycle.Location{File: "f.star", Line: 5, EndLine: 6})
}
