package value

import (
	"fmt"
	"time"
)

// A YearMonth is an interval of months.
type YearMonth int64

// A DayTime is an interval of days and time. Nanos is less than a second, and never differs from Seconds in sign.
type DayTime struct{ Seconds, Nanos int64 }

// DayTimeOf returns the sum of seconds and nanos.
func DayTimeOf(seconds, nanos int64) DayTime {
	const second = int64(time.Second)
	seconds, nanos = seconds+nanos/second, nanos%second
	switch {
	case seconds > 0 && nanos < 0:
		return DayTime{seconds - 1, nanos + second}
	case seconds < 0 && nanos > 0:
		return DayTime{seconds + 1, nanos - second}
	}
	return DayTime{seconds, nanos}
}

// Negated returns -d.
func (d DayTime) Negated() DayTime { return DayTime{-d.Seconds, -d.Nanos} }

func (d DayTime) String() string {
	if d.Seconds < 0 || d.Nanos < 0 {
		return "-" + d.Negated().String()
	}
	days, hours, minutes := d.Seconds/secondsPerDay, d.Seconds/3600%24, d.Seconds/60%60
	return fmt.Sprintf("%d %02d:%02d:%02d.%09d", days, hours, minutes, d.Seconds%60, d.Nanos)
}

func (m YearMonth) String() string {
	if m < 0 {
		return "-" + (-m).String()
	}
	return fmt.Sprintf("%d-%d", m/12, m%12)
}

// IsInterval reports whether t's values are YearMonth or DayTime.
func (t Type) IsInterval() bool { return t.Kind == KindYearMonth || t.Kind == KindDayTime }
