// Package javadate formats and parses times as java.text.SimpleDateFormat does in
// the US locale and the UTC zone, and finds zones by Java's names.
package javadate

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Layout is a compiled pattern, such as yyyy-MM-dd.
type Layout []piece

// A piece is count repeats of a pattern letter or, if letter is 0, literal text.
type piece struct {
	letter  byte
	count   int
	literal string
}

const letters = "GyYMLwWDdFEuaHkKhmsSzZX"

// Compile reads a pattern.
func Compile(pattern string) (Layout, error) {
	var layout Layout
	quoted := false
	for rest := pattern; rest != ""; {
		first, length := rest[0], 1
		switch {
		case strings.HasPrefix(rest, "''"):
			layout, length = append(layout, piece{literal: "'"}), 2
		case first == '\'':
			quoted = !quoted
		case quoted || first|0x20 < 'a' || first|0x20 > 'z':
			layout = append(layout, piece{literal: rest[:1]})
		case strings.IndexByte(letters, first) < 0:
			const problem = `%c means nothing in the date pattern "%s"; put plain letters in single quotes`
			return nil, fmt.Errorf(problem, first, pattern)
		default:
			length = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
			layout = append(layout, piece{letter: first, count: length})
		}
		rest = rest[length:]
	}
	if quoted {
		return nil, errors.New("a quote is never closed in the date pattern \"" + pattern + "\"")
	}
	return layout, nil
}

// Format writes t, which is in UTC.
func (l Layout) Format(t time.Time) string {
	out := make([]byte, 0, 32)
	for _, p := range l {
		if word, isWord := p.word(t); isWord {
			out = append(out, word...)
			continue
		}
		digits := strconv.Itoa(p.number(t))
		for range p.count - len(digits) {
			out = append(out, '0')
		}
		out = append(out, digits...)
	}
	return string(out)
}

func (p piece) word(t time.Time) (string, bool) {
	switch p.letter {
	case 0:
		return p.literal, true
	case 'G':
		if t.Year() < 1 {
			return "BC", true
		}
		return "AD", true
	case 'M', 'L':
		return p.shortened(t.Month().String(), t.Month().String()[:3]), p.count > 2
	case 'E':
		return p.shortened(t.Weekday().String(), t.Weekday().String()[:3]), true
	case 'a':
		return t.Format("PM"), true
	case 'z':
		return p.shortened("Coordinated Universal Time", "UTC"), true
	case 'Z':
		return "+0000", true
	case 'X':
		return "Z", true
	}
	return "", false
}

func (p piece) shortened(long, short string) string {
	if p.count < 4 {
		return short
	}
	return long
}

func (p piece) number(t time.Time) int {
	// An American week runs from Sunday, and belongs to the year of its Saturday.
	saturday := func() time.Time { return t.AddDate(0, 0, int(time.Saturday-t.Weekday())) }
	switch p.letter {
	case 'y':
		return p.year(t)
	case 'Y':
		return p.year(saturday())
	case 'M', 'L':
		return int(t.Month())
	case 'w':
		return (saturday().YearDay()-1)/7 + 1
	case 'W':
		return (t.Day()+int(time.Saturday-t.Weekday())-1)/7 + 1
	case 'D':
		return t.YearDay()
	case 'd':
		return t.Day()
	case 'F':
		return (t.Day()-1)/7 + 1
	case 'u':
		return int(t.Weekday()+6)%7 + 1
	case 'H':
		return t.Hour()
	case 'k':
		return (t.Hour()+23)%24 + 1
	case 'K':
		return t.Hour() % 12
	case 'h':
		return (t.Hour()+11)%12 + 1
	case 'm':
		return t.Minute()
	case 's':
		return t.Second()
	}
	return t.Nanosecond() / int(time.Millisecond)
}

func (p piece) year(t time.Time) int {
	year := YearOfEra(t)
	if p.count == 2 {
		return year % 100
	}
	return year
}

// YearOfEra returns the year as Java counts it, in which the year before 1 is 1 (BC).
func YearOfEra(t time.Time) int { return max(t.Year(), 1-t.Year()) }
