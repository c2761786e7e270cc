package check_test

import (
	"testing"
	"time"

	"udaflab/sim/check"
	"udaflab/sim/lab"
)

func checkAgainst(t *testing.T, spec lab.Spec, reference string) *lab.Checked {
	t.Helper()
	options := lab.CheckOptions{Budget: *budget, Time: time.Hour, SameAs: queryFile(reference)}
	checked, err := shared.Check(t.Context(), spec, options)
	if err != nil {
		t.Fatal(err)
	}
	return checked
}

// The SQL forgets that a 0 is no date, which shows on one row of yesterday's with a 0 and one of today's.
func TestCreateDateDiffersFromItsSQLOnTwoRows(t *testing.T) {
	checked := checkAgainst(t, bundled(t, "create-date", ""), bundled(t, "create-date-sql", "").Scenario.Query.Text)
	wantOneError(t, shared, checked, check.Reference)
	f := errorsOf(checked)[0]
	if len(f.Bad.Rows()) != 2 || f.Bad.Answer != `("b", "20220226")` || f.Good.Answer != `("b", "0")` {
		t.Errorf("got %s", describe(f))
	}
}

func TestADifferenceFromTheReferenceIsSearchedFor(t *testing.T) {
	const query, reference = "SELECT k, f(i) FROM t GROUP BY k", "SELECT k, sum(i) FROM t GROUP BY k"
	wantNoError(t, checkAgainst(t, scriptSpec(t, udaf("double", "", "float(total(buf))"), query), reference))

	// The user's rows are all above zero, so they agree, and so does every plan.
	checked := checkAgainst(t, scriptSpec(t, udaf("bigint", "", "total([abs(v) for v in buf])"), query), reference)
	wantOneError(t, shared, checked, check.Reference)
	if f := errorsOf(checked)[0]; len(f.Bad.Rows()) != 1 || f.Gap != 2 {
		t.Errorf("want one row, with answers of opposite signs, but got %s", describe(f))
	}
}
