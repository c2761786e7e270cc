package javadate

import (
	"strconv"
	"strings"
	"time"
)

// Parse reads the start of text, and ignores the rest. Like Java it is lenient: month 13 is next January.
func (l Layout) Parse(text string) (time.Time, bool) {
	r := reading{rest: text, year: 1970, month: 1, day: 1}
	for i, p := range l {
		abutted := i+1 < len(l) && l[i+1].isNumber()
		if !r.read(p, abutted) {
			return time.Time{}, false
		}
	}
	return r.time(), true
}

func (p piece) isNumber() bool {
	return strings.IndexByte("yYwWDdFuHkKhmsS", p.letter) >= 0 || (p.letter == 'M' || p.letter == 'L') && p.count <= 2
}

// A reading is the fields that have been read so far.
type reading struct {
	rest                        string
	year, month, day            int
	hour, minute, second, milli int
	dayOfYear, week, weekday    int
	byWeek, byDayOfYear         bool
	halfDay, afternoon          bool
	beforeEra                   bool
	offset                      int // seconds east of UTC
}

func (r *reading) time() time.Time {
	if r.beforeEra {
		r.year = 1 - r.year
	}
	if r.halfDay && r.afternoon {
		r.hour += 12
	}
	switch {
	case r.byWeek:
		newYear := time.Date(r.year, 1, 1, 0, 0, 0, 0, time.UTC).Weekday()
		r.month, r.day = 1, 1-int(newYear)+7*max(r.week-1, 0)+r.weekday
	case r.byDayOfYear:
		r.month, r.day = 1, r.dayOfYear
	}
	second, nanos := r.second-r.offset, r.milli*int(time.Millisecond)
	return time.Date(r.year, time.Month(r.month), r.day, r.hour, r.minute, second, nanos, time.UTC)
}

// read reads one piece. A number that abuts another takes only as many digits as its pattern has letters.
func (r *reading) read(p piece, abutted bool) (ok bool) {
	if p.letter == 0 {
		r.rest, ok = strings.CutPrefix(r.rest, p.literal)
		return ok
	}
	if !p.isNumber() {
		r.rest = strings.TrimLeft(r.rest, " \t")
		return r.readWord(p)
	}
	field := r.rest
	if abutted {
		field = field[:min(p.count, len(field))]
	}
	numeral := strings.TrimLeft(field, " \t")
	after := strings.TrimLeft(strings.TrimPrefix(numeral, "-"), "0123456789")
	numeral = numeral[:len(numeral)-len(after)]
	n, err := strconv.ParseInt(numeral, 10, 64)
	r.rest = r.rest[len(field)-len(after):]
	if (p.letter == 'y' || p.letter == 'Y') && p.count <= 2 && len(numeral) == 2 && n >= 0 {
		earliest := int64(time.Now().Year() - 80)
		n = earliest + (n-earliest%100+100)%100
	}
	r.set(p.letter, int(int32(n)))
	return err == nil
}

func (r *reading) set(letter byte, n int) {
	switch letter {
	case 'y':
		r.year = n
	case 'Y':
		r.year, r.byWeek = n, true
	case 'M', 'L':
		r.month = n
	case 'd':
		r.day, r.byDayOfYear = n, false
	case 'D':
		r.dayOfYear, r.byDayOfYear = n, true
	case 'w':
		r.week, r.byWeek = n, true
	case 'u':
		r.weekday = n % 7
	case 'H', 'k', 'K', 'h':
		if letter == 'k' && n == 24 || letter == 'h' && n == 12 {
			n = 0
		}
		r.hour, r.halfDay = n, letter == 'K' || letter == 'h'
	case 'm':
		r.minute = n
	case 's':
		r.second = n
	case 'S':
		r.milli = n
	}
}

func (r *reading) readWord(p piece) (ok bool) {
	switch p.letter {
	case 'M', 'L':
		r.month, ok = r.readName(1, 12, func(n int) string { return time.Month(n).String() })
	case 'E':
		r.weekday, ok = r.readName(0, 6, func(n int) string { return time.Weekday(n).String() })
	case 'a':
		r.afternoon = r.accept("PM")
		ok = r.afternoon || r.accept("AM")
	case 'G':
		r.beforeEra = r.accept("BC")
		ok = r.beforeEra || r.accept("AD")
	case 'X':
		ok = r.accept("Z") || r.readOffset([]string{"-07", "-0700", "-07:00"}[min(p.count, 3)-1])
	default:
		ok = r.readZone()
	}
	return ok
}

func (r *reading) readName(first, last int, name func(int) string) (int, bool) {
	for n := first; n <= last; n++ {
		if r.accept(name(n)) || r.accept(name(n)[:3]) {
			return n, true
		}
	}
	return 0, false
}

func (r *reading) accept(word string) bool {
	if len(r.rest) < len(word) || !strings.EqualFold(r.rest[:len(word)], word) {
		return false
	}
	r.rest = r.rest[len(word):]
	return true
}

func (r *reading) readOffset(goLayout string) bool {
	t, err := time.Parse(goLayout, r.rest[:min(len(goLayout), len(r.rest))])
	if err != nil {
		return false
	}
	_, r.offset = t.Zone()
	r.rest = r.rest[len(goLayout):]
	return true
}

func (r *reading) readZone() bool {
	if r.accept("GMT") {
		r.readOffset("-07:00")
		return true
	}
	for name, minutes := range abbreviations {
		if r.accept(name) {
			r.offset = minutes * 60
			return true
		}
	}
	return r.readOffset("-0700")
}
