package expr

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"udaflab/sim/value"
)

var (
	yearMonth = accepting[value.YearMonth]("an interval of months", is(value.KindYearMonth))
	dayTime   = accepting[value.DayTime]("an interval of days and time", is(value.KindDayTime))
	onlyDate  = accepting[value.Date]("a date", is(value.KindDate))
	instant   = converting[value.Timestamp]("a date or timestamp", value.Type.IsTime, value.TimestampType)
)

// An intervalUnit reads amounts. Each number in the pattern counts months or seconds, by its weight.
type intervalUnit struct {
	of      value.Type
	pattern string
	weights []int64
	example string
}

const clockPattern, fractionPattern = `([01]?\d|2[0-3]):([0-5]?\d):([0-5]?\d)`, `(\.\d{1,9})?`

func unitCalled(name string) (intervalUnit, bool) {
	unit, known := map[string]intervalUnit{
		"year":          {value.YearMonthType, `(\d+)`, []int64{12}, "3"},
		"month":         {value.YearMonthType, `(\d+)`, []int64{1}, "3"},
		"year to month": {value.YearMonthType, `(\d+)-(0?\d|1[01])`, []int64{12, 1}, "1-6"},
		"day":           {value.DayTimeType, `(\d+)`, []int64{86400}, "3"},
		"hour":          {value.DayTimeType, `(\d+)`, []int64{3600}, "3"},
		"minute":        {value.DayTimeType, `(\d+)`, []int64{60}, "3"},
		"second":        {value.DayTimeType, `(\d+)` + fractionPattern, []int64{1}, "1.5"},
		"day to second": {
			value.DayTimeType, `(\d+) ` + clockPattern + fractionPattern, []int64{86400, 3600, 60, 1}, "1 12:30:00",
		},
	}[strings.TrimSuffix(strings.ToLower(name), "s")]
	return unit, known
}

// Interval returns INTERVAL amount unit, where unit is such as "day", "months" or "year to month".
func Interval(amount Expr, unit string) (Expr, error) {
	u, known := unitCalled(unit)
	if !known {
		const units = "YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, YEAR TO MONTH or DAY TO SECOND"
		return nil, fmt.Errorf("an interval's unit must be %s, but is %s", units, unit)
	}
	pattern := regexp.MustCompile(`^([-+]?)` + u.pattern + `$`)
	read := compiled(text, func(amount string) (value.Value, error) {
		parts := pattern.FindStringSubmatch(strings.TrimSpace(amount))
		if parts == nil {
			return nil, fmt.Errorf("an interval in %s must look like '%s', but is '%s'",
				strings.ToUpper(unit), u.example, amount)
		}
		return u.total(parts[1] == "-", parts[2:])
	})
	return unary(read, u.of, func(v value.Value) value.Value { return v }).bind([]Expr{amount})
}

func (u intervalUnit) total(negative bool, numbers []string) (value.Value, error) {
	var total, nanos int64
	for i, weight := range u.weights {
		n, err := strconv.ParseInt(numbers[i], 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%s is too large for an interval", numbers[i])
		}
		total += n * weight
	}
	if fraction := numbers[len(u.weights):]; len(fraction) > 0 {
		nanos, _ = strconv.ParseInt((strings.TrimPrefix(fraction[0], ".") + "000000000")[:9], 10, 64)
	}
	if negative {
		total, nanos = -total, -nanos
	}
	if u.of.Kind == value.KindYearMonth {
		return value.YearMonth(total), nil
	}
	return value.DayTimeOf(total, nanos), nil
}

// addTime and subtractTime are + and - where an operand is a time or an interval, and otherwise defer to numbers.
func addTime(numbers signature) signature {
	const refusal = "a date or timestamp can only have an interval added to it, as in d + INTERVAL '1' DAY"
	return onTimes(numbers, refusal, func(a, b Expr) (Expr, error) {
		if b.Type().IsTime() {
			a, b = b, a
		}
		return plusInterval().bind([]Expr{a, b})
	})
}

func subtractTime(numbers signature) signature {
	const refusal = "a date or timestamp can only lose an interval, as in d - INTERVAL '1' DAY, or another time"
	return onTimes(numbers, refusal, func(a, b Expr) (Expr, error) {
		if b.Type().IsInterval() {
			opposite, _ := bindNegative([]Expr{b})
			return plusInterval().bind([]Expr{a, opposite})
		}
		return binary(instant, instant, value.DayTimeType, func(a, b value.Timestamp) value.DayTime {
			return value.DayTimeOf(a.Unix()-b.Unix(), int64(a.Nanosecond()-b.Nanosecond()))
		}).bind([]Expr{a, b})
	})
}

func onTimes(numbers signature, refusal string, bind func(a, b Expr) (Expr, error)) signature {
	temporal := either(value.Type.IsTime, value.Type.IsInterval)
	return custom(2, 2, func(args []Expr) (Expr, error) {
		a, b := args[0].Type(), args[1].Type()
		if !temporal(a) && !temporal(b) {
			return numbers.bind(args)
		}
		call, err := bind(args[0], args[1])
		if err != nil {
			return nil, fmt.Errorf("%s, but these are %s and %s", refusal, a, b)
		}
		return call, nil
	})
}

func plusInterval() signature {
	return overloaded(
		binary(onlyDate, yearMonth, value.DateType, func(d value.Date, months value.YearMonth) value.Date {
			return value.DateOf(addMonths(d.Time(), int(months)))
		}),
		binary(instant, yearMonth, value.TimestampType, func(t value.Timestamp, m value.YearMonth) value.Timestamp {
			return value.Timestamp{Time: addMonths(t.Time, int(m))}
		}),
		binary(instant, dayTime, value.TimestampType, func(t value.Timestamp, d value.DayTime) value.Timestamp {
			return value.Timestamp{Time: time.Unix(t.Unix()+d.Seconds, int64(t.Nanosecond())+d.Nanos).UTC()}
		}),
		binary(yearMonth, yearMonth, value.YearMonthType, func(a, b value.YearMonth) value.YearMonth { return a + b }),
		binary(dayTime, dayTime, value.DayTimeType, func(a, b value.DayTime) value.DayTime {
			return value.DayTimeOf(a.Seconds+b.Seconds, a.Nanos+b.Nanos)
		}),
	)
}
