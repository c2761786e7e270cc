package value

import (
	"fmt"
	"slices"
	"strings"
)

// A Kind is a type without its parameters.
type Kind uint8

// The kinds, with numbers in the order in which Hive widens them.
const (
	KindVoid Kind = iota // the type of a bare NULL
	KindBoolean
	KindTinyInt
	KindSmallInt
	KindInt
	KindBigInt
	KindDecimal
	KindFloat
	KindDouble
	KindString
	KindVarchar
	KindChar
	KindBinary
	KindDate
	KindTimestamp
	KindYearMonth // an interval of months
	KindDayTime   // an interval of days and time
	KindArray
	KindMap
	KindStruct
)

var kindNames = [...]string{"void", "boolean", "tinyint", "smallint", "int", "bigint", "decimal", "float", "double",
	"string", "varchar", "char", "binary", "date", "timestamp", "interval_year_month", "interval_day_time",
	"array", "map", "struct"}

func (k Kind) String() string { return kindNames[k] }

// A Type is a Hive type. The zero Type is void.
type Type struct {
	Kind      Kind
	Precision int     // a decimal's digits, or the length of a varchar or char
	Scale     int     // a decimal's digits after the point
	Key       *Type   // a map's keys
	Elem      *Type   // an array's elements, or a map's values
	Fields    []Field // a struct's fields
}

// A Field is a column, or a member of a struct.
type Field struct {
	Name string
	Type Type
}

// The types that take no parameters.
var (
	VoidType      = Type{Kind: KindVoid}
	BooleanType   = Type{Kind: KindBoolean}
	TinyIntType   = Type{Kind: KindTinyInt}
	SmallIntType  = Type{Kind: KindSmallInt}
	IntType       = Type{Kind: KindInt}
	BigIntType    = Type{Kind: KindBigInt}
	FloatType     = Type{Kind: KindFloat}
	DoubleType    = Type{Kind: KindDouble}
	StringType    = Type{Kind: KindString}
	BinaryType    = Type{Kind: KindBinary}
	DateType      = Type{Kind: KindDate}
	TimestampType = Type{Kind: KindTimestamp}
	YearMonthType = Type{Kind: KindYearMonth}
	DayTimeType   = Type{Kind: KindDayTime}
)

// MaxPrecision is the most digits that a decimal can have.
const MaxPrecision = 38

// MaxText bounds, in bytes, what the functions that can multiply a string's length will build.
const MaxText = 1 << 26

// DecimalType returns decimal(precision,scale).
func DecimalType(precision, scale int) Type {
	return Type{Kind: KindDecimal, Precision: precision, Scale: scale}
}

// ArrayOf returns array<elem>.
func ArrayOf(elem Type) Type { return Type{Kind: KindArray, Elem: &elem} }

// MapOf returns map<key,elem>.
func MapOf(key, elem Type) Type { return Type{Kind: KindMap, Key: &key, Elem: &elem} }

// StructOf returns struct<fields>.
func StructOf(fields ...Field) Type { return Type{Kind: KindStruct, Fields: fields} }

// IsInteger reports whether t's values are int64.
func (t Type) IsInteger() bool { return t.Kind >= KindTinyInt && t.Kind <= KindBigInt }

// IsNumeric reports whether t is an integer, decimal, float or double.
func (t Type) IsNumeric() bool { return t.Kind >= KindTinyInt && t.Kind <= KindDouble }

// IsText reports whether t's values are Go strings.
func (t Type) IsText() bool { return t.Kind >= KindString && t.Kind <= KindChar }

// IsPrimitive reports whether t is no array, map or struct.
func (t Type) IsPrimitive() bool { return t.Kind < KindArray }

// Equal reports whether t and other are the same type. Field names ignore case.
func (t Type) Equal(other Type) bool {
	if t.Kind != other.Kind || t.Precision != other.Precision || t.Scale != other.Scale {
		return false
	}
	if t.Key != nil && !t.Key.Equal(*other.Key) || t.Elem != nil && !t.Elem.Equal(*other.Elem) {
		return false
	}
	return slices.EqualFunc(t.Fields, other.Fields, func(a, b Field) bool {
		return strings.EqualFold(a.Name, b.Name) && a.Type.Equal(b.Type)
	})
}

// String spells t as Hive does.
func (t Type) String() string { return t.spell(func(name string) string { return name }) }

func (t Type) spell(quote func(string) string) string {
	switch t.Kind {
	case KindDecimal:
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	case KindVarchar, KindChar:
		return fmt.Sprintf("%s(%d)", t.Kind, t.Precision)
	case KindArray:
		return "array<" + t.Elem.spell(quote) + ">"
	case KindMap:
		return "map<" + t.Key.spell(quote) + "," + t.Elem.spell(quote) + ">"
	case KindStruct:
		return "struct<" + spellFields(t.Fields, ":", ",", quote) + ">"
	}
	return t.Kind.String()
}

func spellFields(fields []Field, between, separator string, quote func(string) string) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = quote(field.Name) + between + field.Type.spell(quote)
	}
	return strings.Join(parts, separator)
}

// Names returns the names of fields, in order.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}
