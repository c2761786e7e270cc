// Package value holds Hive's values and types, and its rules for reading, converting, ordering,
// hashing and printing them. A Value does not know its Type, so a rule that needs both takes both.
//
// Pig shares these: a tuple is a Struct and a bag is an Array of them.
package value

import (
	"slices"
	"time"

	"github.com/cockroachdb/apd/v3"
)

// A Value is immutable, and holds one of:
//
//	nil        NULL
//	bool       boolean
//	int64      tinyint, smallint, int, bigint
//	float32    float
//	float64    double
//	string     string, varchar, char (padded to its length)
//	Binary, Decimal, Date, Timestamp, YearMonth, DayTime, Array, Map, Struct
//
// A snapshot of a function's state may also hold Elided and Opaque.
type Value = any

// A Row has one value for each column. It is never changed once handed on.
type Row = []Value

// Binary is a string of bytes.
type Binary string

// A Decimal carries the scale of its type, so 1.50 prints as 1.50.
type Decimal struct{ *apd.Decimal }

// A Date counts days from 1970-01-01.
type Date int32

// A Timestamp has no zone; it is kept in UTC.
type Timestamp struct{ time.Time }

// An Array is a list of values of one type.
type Array []Value

// A Map keeps its entries in order. Keys and Values have the same length.
type Map struct{ Keys, Values []Value }

// A Struct has named fields. Names is shared between values of one type.
type Struct struct {
	Names  []string
	Values []Value
}

// Elided stands for that many elements that a snapshot left out of a long
// collection. In a Map it is a key, whose value is nil.
type Elided int

// Opaque describes something that has no Hive value, such as a cycle or a stream.
type Opaque string

const secondsPerDay = 24 * 60 * 60

// DateOf returns the day of t in t's own zone.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Time returns the start of the day in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Get returns the value stored under key.
func (m Map) Get(key Value) (Value, bool) {
	for i, k := range m.Keys {
		if Equal(k, key) {
			return m.Values[i], true
		}
	}
	return nil, false
}

// Get returns the field called name.
func (s Struct) Get(name string) (Value, bool) {
	if i := slices.Index(s.Names, name); i >= 0 {
		return s.Values[i], true
	}
	return nil, false
}
