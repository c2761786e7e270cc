package check_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"udaflab/functions/jvm/jvmtest"
	"udaflab/sim/check"
	"udaflab/sim/lab"
	"udaflab/sim/scenario"
)

// faultFolders says what each folder of testdata/faults must give: a severity, a kind and words of the headline,
// for its faulty function, and the gravest severity for its sound one.
var faultFolders = map[string]struct {
	finding, words string
	sound          check.Severity
}{
	"alarm-partial-twice":    {sound: check.Warning},
	"alarm-precondition":     {},
	"alarm-sketch":           {sound: check.Warning},
	"configure-too-early":    {finding: "error exception", words: "needs configure before initialize"},
	"explain-byte-tail":      {finding: "error reused-object", words: "reads past the end"},
	"explain-false-shared":   {finding: "error split", words: "how the rows are split"},
	"explain-reused-partial": {finding: "error reused-object", words: "keeps an object"},
	"explain-wrong-side":     {finding: "error mode", words: "mishandles COMPLETE: 0 instead of"},
	"miss-argument-type":     {finding: "error type-mismatch", words: "accepts an argument type"},
	"miss-binary-tail":       {finding: "error reused-object", words: "reads past the end"},
	"miss-constant":          {finding: "error lost-argument"},
	"miss-large-value":       {finding: "error mode", words: "in its partial: 16777216 instead of 16777217"},
	"miss-many-distinct":     {finding: "error mode", words: "holds many: 0 instead of 128"},
	"miss-nan":               {finding: "warning not-finite", words: "NaN"},
	"miss-overflow":          {finding: "warning overflow"},
	"miss-seed-value":        {finding: "warning start-value", words: "4.9E-324"},
	"miss-spark-constructor": {finding: "error engine", words: "cannot be constructed by Spark"},
	"miss-special-text":      {finding: "error mode", words: "garbles some text in its partial: 2 instead of 1"},
	"miss-stale-in-call":     {finding: "warning reused-object", words: "its last forward"},
	"miss-tie":               {finding: "error split", words: "how the rows are split"},
	"tail-of-partial":        {finding: "error reused-object", words: "reads past the end of a reused partial"},
	"tail-in-udtf":           {finding: "error reused-object", words: "reads past the end of a reused value"},
	"slow-static":            {},
}

func folderSpec(t *testing.T, folder, variant string) lab.Spec {
	t.Helper()
	folder = filepath.Join("testdata", "faults", folder)
	script, err := os.ReadFile(filepath.Join(folder, "script.hql"))
	if err != nil {
		t.Fatal(err)
	}
	return lab.Spec{
		Scenario: &scenario.Scenario{Dir: folder}, Query: queryFile(string(script)),
		Classpath: []string{filepath.Join(folder, variant)},
	}
}

func TestEachFolderGivesItsFinding(t *testing.T) {
	jvmtest.Need(t)
	for _, name := range slices.Sorted(maps.Keys(faultFolders)) {
		want := faultFolders[name]
		t.Run(name, func(t *testing.T) {
			for _, f := range checkSpec(t, shared, folderSpec(t, name, "sound")).Findings {
				if f.Severity > want.sound {
					t.Errorf("the sound function got the %s %s", f.Severity, describe(f))
				}
			}
			if want.finding == "" {
				return
			}
			options := lab.CheckOptions{Budget: 2 * *budget, Time: time.Hour}
			checked, err := shared.Check(t.Context(), folderSpec(t, name, "faulty"), options)
			if err != nil {
				t.Fatal(err)
			}
			wantFault(t, checked, want.finding, want.words)
		})
	}
}

// wantFault wants one error or warning, with a severity and a kind, and with words in its message.
func wantFault(t *testing.T, checked *lab.Checked, grade, words string) {
	t.Helper()
	faults := checked.Faults()
	if len(faults) != 1 || !strings.HasPrefix(grades(checked), grade) || !strings.Contains(faults[0].Message, words) {
		t.Fatalf("want only %s with %q, but got %q", grade, words, describeAll(checked))
	}
	if f := faults[0]; f.Bad.Expect != nil || f.Call.Failed {
		wantReproducible(t, shared, checked, f)
	}
}

func TestTheFunctionsOfEveryStatementAreChecked(t *testing.T) {
	checked := checkSpec(t, shared, folderSpec(t, "earlier-statement", ""))
	if errors := errorsOf(checked); len(errors) != 1 || errors[0].Site.Name != "total" || len(checked.Searches) != 2 {
		t.Errorf("want total and max searched, and an error in total, but got %q", describeAll(checked))
	}
}
