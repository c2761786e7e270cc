package real

import (
	"testing"

	"udaflab/datasets"
	"udaflab/functions/jvm/jvmtest"
	"udaflab/sim/lab"
	"udaflab/sim/source"
)

// besideEveryType sends a value of each type to the engine and back, beside a query's answers.
func besideEveryType(query string) string {
	return `
CREATE TABLE dw.odd AS SELECT true AS b, 1Y AS y, 2S AS s, 3 AS i, 4L AS l, CAST(0.1 AS float) AS f, 1e300 AS d, 1.50 AS n,
  '汽油\t\n\\N\001' AS t, CAST('v' AS varchar(3)) AS v, CAST('x' AS binary) AS x, DATE '1969-12-31' AS dt,
  TIMESTAMP '2022-02-25 01:02:03.5' AS ts, CAST(NULL AS int) AS nothing,
  named_struct('a', array('x', NULL), 'm', map(2, array(0.5D))) AS nested;
CREATE VIEW answers AS ` + query + `;
SELECT * FROM answers CROSS JOIN dw.odd`
}

func verifyOn(t *testing.T, options Options, name, query string) *Report {
	t.Helper()
	l := newLab(t)
	s, err := datasets.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	spec := lab.Spec{Scenario: s, Query: &source.File{Name: "query", Text: query}}
	options.Simulate = func(spec lab.Spec) *lab.Run { return l.Run(t.Context(), spec, lab.Options{}) }
	options.Starting = func(*Engine) {}
	report, err := Run(t.Context(), l, spec, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func needEngines(t *testing.T) {
	if !jvmtest.Required() {
		t.Skip("starting real engines takes a minute; set UDAFLAB_REQUIRE_JAVA to do it")
	}
	jvmtest.Need(t)
}

func expectAgreement(t *testing.T, options Options) {
	t.Helper()
	report := verifyOn(t, options, "create-date-java",
		besideEveryType("SELECT id, get_create_date(source_type, create_date) AS created FROM result_abc GROUP BY id"))
	if report.Verdict != Agree || len(report.Real.Rows) != 4 {
		t.Errorf("%s\n%+v", report.Real.Failure, report.Comparison)
	}
}

// Hive is slow to start, so one run shows both that it hides a static and that all else agrees.
func TestOnHive(t *testing.T) {
	needEngines(t)
	report := verifyOn(t, Options{}, "static-path-java",
		besideEveryType("SELECT shop, lookup_rate(amount, '/user/alice/conf/') AS total FROM payments GROUP BY shop"))
	if report.Verdict != Differ || !report.AgreesInOneJVM || len(report.Real.Rows) == 0 {
		t.Errorf("%+v\n%+v", report.Real, report.Comparison)
	}
}
