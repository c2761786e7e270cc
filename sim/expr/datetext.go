package expr

import (
	"time"

	"udaflab/sim/expr/javadate"
	"udaflab/sim/value"
)

func dateTextFunctions() []function {
	unixTimestamp := toUnixTime()
	unixTimestamp.least = 0
	unixTimestamp.fact = func(s Statement) Constant { return Constant{s.Started.Unix(), value.BigIntType} }
	return []function{
		{"date_format(t, pattern)",
			"t written by a Java pattern such as 'yyyy-MM-dd HH:mm'; NULL if the pattern is bad.", formatDate()},
		{"from_unixtime(seconds[, pattern])",
			"Seconds since 1970 written by a pattern, by default 'yyyy-MM-dd HH:mm:ss'.",
			binary(long, compiled(text, javadate.Compile), value.StringType, fromUnixTime).
				withDefaults(stringConstant(dayAndTimePattern))},
		{"unix_timestamp([t[, pattern]])",
			"The seconds from 1970 to t, or to the start of the statement; NULL if a string does not fit the pattern.",
			unixTimestamp},
		{"to_unix_timestamp(t[, pattern])", "The seconds from 1970 to t.", toUnixTime()},
		{"from_utc_timestamp(t, zone)",
			"What clocks in a zone such as 'Asia/Shanghai' or 'GMT+8' show at the UTC time t.", shiftZone(fromUTC)},
		{"to_utc_timestamp(t, zone)", "The UTC time at which clocks in a zone show t.", shiftZone(javadate.ToUTC)},
	}
}

func formatDate() signature {
	pattern := compiled(onlyText.onlyConstant(), func(pattern string) (value.Value, error) {
		layout, err := javadate.Compile(pattern)
		return orNull(layout, err == nil), nil
	})
	return binary(timeParam(readMoment), pattern, value.StringType, func(t time.Time, layout value.Value) string {
		return as[javadate.Layout](layout).Format(t)
	})
}

func fromUnixTime(seconds int64, layout javadate.Layout) string {
	return layout.Format(time.UnixMilli(seconds * 1000).UTC())
}

// toUnixTime ignores the pattern unless it is given a string.
func toUnixTime() signature {
	written := converting[string]("a date, a timestamp or a string", value.Type.IsText, value.StringType)
	ofTime := func(t value.Timestamp, _ value.Value) int64 { return t.UnixMilli() / 1000 }
	ofText := func(s string, layout javadate.Layout) value.Value {
		t, ok := layout.Parse(s)
		return orNull(t.UnixMilli()/1000, ok)
	}
	return overloaded(
		binary(instant, anything.orNull(), value.BigIntType, ofTime),
		binary(written, compiled(onlyText, javadate.Compile), value.BigIntType, ofText),
	).withDefaults(stringConstant(dayAndTimePattern))
}

func shiftZone(shift func(time.Time, *time.Location) time.Time) signature {
	moment := converting[value.Timestamp](primitive.expected, primitive.accepts, value.TimestampType)
	zone := compiled(anyAsText, func(id string) (*time.Location, error) { return javadate.Zone(id), nil })
	return binary(moment, zone, value.TimestampType, func(t value.Timestamp, zone *time.Location) value.Timestamp {
		return value.Timestamp{Time: shift(t.Time, zone)}
	})
}

func fromUTC(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.Add(time.Duration(offset) * time.Second)
}
