// Package lang puts the program's own words into the user's language. The code holds the English, which is also the
// key into the catalogue, and text that the catalogue lacks stays English.
//
// Wrap a sentence in T or Sprintf where it is shown. Keep it as a Text where it is stored first, as in a table or a
// parameter. Only a constant becomes a Text by itself, so a user's data cannot be translated by accident.
package lang

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
)

// A Language is a value of --lang.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh"
)

var chinese atomic.Bool

// Use sets the language of the whole process, and returns the one before. The process starts in English.
func Use(l Language) (before Language) {
	before = Current()
	chinese.Store(l == Chinese)
	return before
}

// Current returns the language in use.
func Current() Language {
	if chinese.Load() {
		return Chinese
	}
	return English
}

// OfLocale returns the language that the environment asks for, by POSIX's order of its variables.
func OfLocale(getenv func(string) string) Language {
	locale := cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"))
	if end := strings.IndexAny(locale, "_-.@"); end >= 0 {
		locale = locale[:end]
	}
	if strings.EqualFold(locale, string(Chinese)) {
		return Chinese
	}
	return English
}

// A Text is English that the program wrote. It prints in the user's language; string(t) and JSON give the English.
type Text string

// String returns t in the user's language.
func (t Text) String() string { return t.In(Current()) }

// In returns t in one language, for words that go both to people and into a machine format, which is English.
func (t Text) In(l Language) string {
	if l == Chinese {
		if translated, found := lookup(string(t)); found {
			return translated
		}
	}
	return string(t)
}

// Format is Sprintf, for a format that was kept as a Text.
func (t Text) Format(args ...any) string { return fmt.Sprintf(t.String(), args...) }

// T returns text in the user's language. A package's variable is made too early to call it, and holds a Text.
func T(text Text) string { return text.String() }

// Sprintf is fmt.Sprintf in the user's language. The format must be a constant.
func Sprintf(format string, args ...any) string {
	if chinese.Load() {
		return Text(format).Format(args...)
	}
	return fmt.Sprintf(format, args...)
}

// Bundled translates prose from a lesson or a sample that is compiled in. It must never be given a user's own.
func Bundled(prose string) string {
	if chinese.Load() {
		if translated, found := lookup(strings.TrimSpace(prose)); found {
			return translated
		}
	}
	return prose
}

// A Noun is something that is counted, and whose English plural adds an s.
type Noun string

// Key returns the noun's key in the catalogue, such as "%s rows". Chinese has a measure word there, and no plural.
func (n Noun) Key() string { return "%s " + string(n) + "s" }

// After returns the noun after a number that is already spelt.
func (n Noun) After(number string) string {
	if chinese.Load() {
		if format, found := lookup(n.Key()); found {
			return fmt.Sprintf(format, number)
		}
	}
	if number == "1" {
		return "1 " + string(n)
	}
	return number + " " + string(n) + "s"
}
