package queries

import (
	"strings"
	"testing"

	"udaflab/sim/lab"
	"udaflab/sim/lab/labtest"
	"udaflab/sim/scenario"
)

func TestTheFirstSuggestion(t *testing.T) {
	v := vocabularyOf(labtest.New(), lab.Spec{Scenario: &scenario.Scenario{
		Tables: []scenario.Table{{
			Name: "sales", Columns: "`unit price` double, `城市` string, `from` string, buyer struct<name:string>",
		}},
		Functions: []scenario.Function{{Name: "wavg", Where: "wavg.star"}},
		Files:     map[string]string{"in/years.txt": ""},
	}}, nil)
	for typed, want := range map[string]string{ // | is the caret
		"sel|":                                   "SELECT",
		"SELECT * FROM |":                        "SELECT * FROM sales",
		"SELECT * fr|":                           "SELECT * FROM",
		"SELECT * FROM sales s JOIN tri|":        "SELECT * FROM sales s JOIN trips",
		"SELECT * FROM sales gr|":                "SELECT * FROM sales GROUP BY",
		"SELECT fa| FROM trips":                  "SELECT fare FROM trips",
		"SELECT fa|er FROM trips":                "SELECT fare FROM trips",
		"SELECT un|":                             "SELECT `unit price`",
		"SELECT `unit p| FROM sales":             "SELECT `unit price` FROM sales",
		"SELECT 城|":                              "SELECT `城市`",
		"SELECT fro|":                            "SELECT `from`",
		"SELECT t.| FROM sales JOIN trips AS t":  "SELECT t.id FROM sales JOIN trips AS t",
		"SELECT buyer.|":                         "SELECT buyer.name",
		"SELECT wa|":                             "SELECT wavg(",
		"SELECT wa|(x)":                          "SELECT wavg(x)",
		"SELECT appro|":                          "SELECT percentile_approx(",
		"WITH best AS (SELECT 1) FROM be|":       "WITH best AS (SELECT 1) FROM best",
		"SELECT 1 AS zed ORDER BY ze|":           "SELECT 1 AS zed ORDER BY zed",
		"SELECT 'wa|":                            "",
		"SELECT 1 -- wa|":                        "",
		"a = LOAD 'in|":                          "a = LOAD 'in/years.txt'",
		"a = LOAD 'tri|';":                       "a = LOAD 'trips';",
		"a = LOAD 'trips'; b = fo|":              "a = LOAD 'trips'; b = FOREACH",
		"a = LOAD 'trips'; b = a; DUMP |":        "a = LOAD 'trips'; b = a; DUMP b",
		"a = LOAD 'trips'; b = GROUP a BY ci|":   "a = LOAD 'trips'; b = GROUP a BY city",
		"b = FOREACH a GENERATE group, count_s|": "b = FOREACH a GENERATE group, COUNT_STAR(",
	} {
		before, after, _ := strings.Cut(typed, "|")
		statements, got := before+after, ""
		if found := complete(v, LanguageOf(statements, HiveQL), statements, len(before)); len(found.suggestions) > 0 {
			got = statements[:found.from] + found.suggestions[0].insert + statements[found.to:]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestLanguageOf(t *testing.T) {
	for statements, want := range map[string]Language{
		"SET a=1; SELECT 1":            HiveQL,
		"SET a 1; -- why\nx = LOAD ''": PigLatin,
		"load data local inpath 'x'":   HiveQL,
		"%default n 1":                 PigLatin,
		"SET a=1":                      "",
	} {
		if got := LanguageOf(statements, ""); got != want {
			t.Errorf("%s: got %q", statements, got)
		}
	}
}
