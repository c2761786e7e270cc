package expr

import (
	"time"

	"udaflab/sim/expr/javadate"
	"udaflab/sim/value"
)

func datePartFunctions() []function {
	return []function{
		{"year(d)", "The year.",
			overloaded(monthsPart(func(months int64) int64 { return months / 12 }), dayPart(javadate.YearOfEra))},
		{"quarter(d)", "The quarter, from 1 to 4.", dayPart(func(t time.Time) int { return int(t.Month()+2) / 3 })},
		{"month(d)", "The month, from 1 to 12.",
			overloaded(monthsPart(func(months int64) int64 { return months % 12 }),
				dayPart(func(t time.Time) int { return int(t.Month()) }))},
		{"weekofyear(d)", "The ISO week, from 1 to 53.", dayPart(func(t time.Time) int {
			_, week := t.ISOWeek()
			return week
		})},
		{"day(d)", "The day of the month.",
			overloaded(secondsPart(func(s int64) int64 { return s / 86400 }), dayPart(time.Time.Day))},
		{"dayofweek(d)", "The day of the week, from 1 for Sunday.",
			dayPart(func(t time.Time) int { return int(t.Weekday()) + 1 })},
		{"hour(t)", "The hour, from 0 to 23.",
			overloaded(secondsPart(func(s int64) int64 { return s / 3600 % 24 }), clockPart(time.Time.Hour))},
		{"minute(t)", "The minute.",
			overloaded(secondsPart(func(s int64) int64 { return s / 60 % 60 }), clockPart(time.Time.Minute))},
		{"second(t)", "The second.",
			overloaded(secondsPart(func(s int64) int64 { return s % 60 }), clockPart(time.Time.Second))},
		floorToMonths("year", 12), floorToMonths("quarter", 3), floorToMonths("month", 1),
		floorToSpan("week", 7*24*time.Hour), floorToSpan("day", 24*time.Hour),
		floorToSpan("hour", time.Hour), floorToSpan("minute", time.Minute), floorToSpan("second", time.Second),
	}
}

// dayPart also takes a number, as text that is no date.
func dayPart(part func(time.Time) int) signature {
	day := timeParam(readDay)
	day.accepts = text.accepts
	return unary(day, value.IntType, func(t time.Time) int64 { return int64(part(t)) })
}

// clockPart reads a date as text, in which it finds no time of day.
func clockPart(part func(time.Time) int) signature {
	return unary(text, value.IntType, func(s string) value.Value {
		t, ok := dayAndTimeLayout().Parse(s)
		if !ok {
			t, ok = clockLayout().Parse(s)
		}
		return orNull(int64(part(t)), ok)
	})
}

func monthsPart(part func(months int64) int64) signature {
	return unary(yearMonth, value.IntType, func(m value.YearMonth) int64 { return part(int64(m)) })
}

func secondsPart(part func(seconds int64) int64) signature {
	return unary(dayTime, value.IntType, func(d value.DayTime) int64 { return part(d.Seconds) })
}

func floorToMonths(unit string, months time.Month) function {
	return flooring(unit, func(t time.Time) time.Time { return startOfMonths(t, months) })
}

// floorToSpan relies on Go's zero time being the start of a Monday.
func floorToSpan(unit string, span time.Duration) function {
	return flooring(unit, func(t time.Time) time.Time { return t.Truncate(span) })
}

func flooring(unit string, floor func(time.Time) time.Time) function {
	start := func(t value.Timestamp) value.Timestamp { return value.Timestamp{Time: floor(t.Time)} }
	summary := "The start of the timestamp's " + unit + "."
	return function{"floor_" + unit + "(t)", summary, unary(instant, value.TimestampType, start)}
}
