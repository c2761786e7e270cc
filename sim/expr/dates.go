package expr

import (
	"strings"
	"sync"
	"time"

	"github.com/cockroachdb/apd/v3"

	"udaflab/sim/expr/javadate"
	"udaflab/sim/value"
)

func dateFunctions() []function {
	day, moment := timeParam(readDay), timeParam(readMoment)
	return []function{
		{"current_date()", "The day on which the statement started, in UTC.",
			fact(func(s Statement) Constant { return Constant{value.DateOf(s.Started.UTC()), value.DateType} })},
		{"current_timestamp()", "The moment at which the statement started, in UTC.", fact(now)},
		{"to_date(t)", "The date of a timestamp, or that a string starts with.",
			unary(day, value.DateType, value.DateOf)},
		{"date_add(d, days)", "The date that many days later.", shiftDays(day, 1)},
		{"date_sub(d, days)", "The date that many days earlier.", shiftDays(day, -1)},
		{"datediff(end, start)", "The days from start to end.", binary(day, day, value.IntType, daysBetween)},
		{"add_months(d, months)",
			"The day that many months later, as a string. The last day of a month stays the last.",
			binary(day, integer, value.StringType, addMonthsKeepingEnd)},
		{"months_between(end, start)", "The months from start to end, counting odd days as 31sts of a month.",
			binary(moment, moment, value.DoubleType, monthsBetween)},
		{"last_day(d)", "The last day of the month, as a string.",
			unary(day, value.StringType, func(t time.Time) string { return spellDay(lastDay(t)) })},
		{"next_day(d, weekday)", "The first later day that is a weekday such as 'MO', 'Mon' or 'Monday', as a string.",
			binary(day, onlyText, value.StringType, nextDay)},
		{"trunc(x[, unit])",
			"The first day of the month ('MM'), quarter ('Q') or year ('YY'), as a string; " +
				"or a number cut to that many places.",
			custom(1, 2, func(args []Expr) (Expr, error) {
				if len(args) == 1 || args[0].Type().IsNumeric() {
					return truncation().bind(args)
				}
				return binary(day, onlyText, value.StringType, firstDay).bind(args)
			})},
	}
}

func now(s Statement) Constant {
	return Constant{value.Timestamp{Time: s.Started.UTC().Truncate(time.Millisecond)}, value.TimestampType}
}

func daysBetween(end, start time.Time) int64 { return int64(value.DateOf(end) - value.DateOf(start)) }

// timeParam takes a date, a timestamp, or a string, which it hands to read.
func timeParam(read func(string) (time.Time, bool)) param[time.Time] {
	p := accepting[time.Time]("a date, a timestamp or a string", either(value.Type.IsTime, value.Type.IsText))
	p.convert = func(e Expr) (Expr, error) {
		return unary(anything, value.TimestampType, func(v value.Value) value.Value {
			switch v := v.(type) {
			case value.Date:
				return v.Time()
			case value.Timestamp:
				return v.Time
			}
			return orNull(read(value.Text(v)))
		}).bind([]Expr{e})
	}
	return p
}

func layout(pattern string) func() javadate.Layout {
	return sync.OnceValue(func() javadate.Layout {
		compiled, _ := javadate.Compile(pattern) // the callers' patterns are valid
		return compiled
	})
}

const dayAndTimePattern = "yyyy-MM-dd HH:mm:ss"

var (
	dayLayout        = layout("yyyy-MM-dd")
	dayAndTimeLayout = layout(dayAndTimePattern)
	clockLayout      = layout("HH:mm:ss")
)

func readDay(s string) (time.Time, bool) { return dayLayout().Parse(s) }

func spellDay(t time.Time) string { return dayLayout().Format(t) }

// readMoment keeps the time of day only if all of s is a timestamp.
func readMoment(s string) (time.Time, bool) {
	if t, ok := value.Cast(s, value.StringType, value.TimestampType).(value.Timestamp); ok {
		return t.Time, true
	}
	return readDay(s)
}

func shiftDays(day param[time.Time], sign int64) signature {
	shifted := func(t time.Time, days int64) value.Date { return value.DateOf(t) + value.Date(sign*days) }
	return binary(day, integer, value.DateType, shifted)
}

func lastDay(t time.Time) time.Time { return t.AddDate(0, 1, -t.Day()) }

func isLastDay(t time.Time) bool { return t.Day() == lastDay(t).Day() }

// addMonths stops at the end of a shorter month, where time.AddDate would run on into the next.
func addMonths(t time.Time, months int) time.Time {
	first := t.AddDate(0, months, 1-t.Day())
	return first.AddDate(0, 0, min(t.Day(), lastDay(first).Day())-1)
}

func addMonthsKeepingEnd(t time.Time, months int64) string {
	later := addMonths(t, int(months))
	if isLastDay(t) {
		later = lastDay(later)
	}
	return spellDay(later)
}

func monthsBetween(end, start time.Time) float64 {
	months := float64((end.Year()-start.Year())*12 + int(end.Month()-start.Month()))
	if end.Day() == start.Day() || isLastDay(end) && isLastDay(start) {
		return months
	}
	intoMonth := func(t time.Time) int { return ((t.Day()*24+t.Hour())*60+t.Minute())*60 + t.Second() }
	return roundDouble(months+float64(intoMonth(end)-intoMonth(start))/(31*24*60*60), 8, apd.RoundHalfUp)
}

func nextDay(t time.Time, weekday string) value.Value {
	isAsked := func(name string) bool { return strings.EqualFold(weekday, name) }
	for range 7 {
		t = t.AddDate(0, 0, 1)
		if name := t.Weekday().String(); isAsked(name) || isAsked(name[:3]) || isAsked(name[:2]) {
			return spellDay(t)
		}
	}
	return nil
}

func firstDay(t time.Time, unit string) value.Value {
	switch unit {
	case "MONTH", "MON", "MM":
		return spellDay(startOfMonths(t, 1))
	case "QUARTER", "Q":
		return spellDay(startOfMonths(t, 3))
	case "YEAR", "YYYY", "YY":
		return spellDay(startOfMonths(t, 12))
	}
	return nil
}

// startOfMonths returns the start of the month, quarter or year, which is that many months long.
func startOfMonths(t time.Time, months time.Month) time.Time {
	return time.Date(t.Year(), t.Month()-(t.Month()-1)%months, 1, 0, 0, 0, 0, time.UTC)
}
