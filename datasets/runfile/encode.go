package runfile

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// The tags that start a value. JSON would lose which of these a value is, and so how it is shown and compared.
const (
	tagNull = iota
	tagFalse
	tagTrue
	tagInteger
	tagFloat
	tagDouble
	tagString
	tagBinary
	tagDecimal
	tagDate
	tagTimestamp
	tagYearMonth
	tagDayTime
	tagArray
	tagMap
	tagStruct
	tagElided
	tagOpaque
	tagType
	tagPieces // the value is the content of a piece
)

const (
	// longValue is the size from which a value is kept in pieces. Compression sees to the likeness of shorter ones.
	longValue = 16 << 10
	// maxDepth is how deep values may nest.
	maxDepth = 500
)

// An encoder appends numbers, text and values to its data.
type encoder struct {
	data   []byte
	pieces *pieceWriter // nil keeps every value in data
	moved  int          // bytes that went to pieces
}

func (e *encoder) int(n int)     { e.int64(int64(n)) }
func (e *encoder) int64(n int64) { e.data = binary.AppendVarint(e.data, n) }
func (e *encoder) tag(tag byte)  { e.data = append(e.data, tag) }

func (e *encoder) bool(b bool) {
	if b {
		e.tag(tagTrue)
	} else {
		e.tag(tagFalse)
	}
}

func (e *encoder) text(s string) {
	e.int(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) texts(all []string) {
	e.int(len(all))
	for _, s := range all {
		e.text(s)
	}
}

func (e *encoder) value(v value.Value) {
	start := len(e.data)
	e.nested(v, 0)
	if size := len(e.data) - start; size >= longValue && e.pieces != nil {
		id := e.pieces.put(e.data[start:], false)
		e.data, e.moved = append(e.data[:start], tagPieces), e.moved+size
		e.int64(id)
	}
}

// row tells a nil row from an empty one.
func (e *encoder) row(row value.Row) {
	e.bool(row != nil)
	e.int(len(row))
	for _, v := range row {
		e.value(v)
	}
}

func (e *encoder) taggedInt(tag byte, numbers ...int64) {
	e.tag(tag)
	for _, n := range numbers {
		e.int64(n)
	}
}

func (e *encoder) taggedText(tag byte, s string) {
	e.tag(tag)
	e.text(s)
}

func (e *encoder) nested(v value.Value, depth int) {
	if depth == maxDepth {
		v = value.Opaque("…")
	}
	var members []value.Value
	switch v := v.(type) {
	case nil:
		e.tag(tagNull)
	case bool:
		e.bool(v)
	case int64:
		e.taggedInt(tagInteger, v)
	case float32:
		e.taggedInt(tagFloat, int64(math.Float32bits(v)))
	case float64:
		e.taggedInt(tagDouble, int64(math.Float64bits(v)))
	case string:
		e.taggedText(tagString, v)
	case value.Binary:
		e.taggedText(tagBinary, string(v))
	case value.Decimal:
		e.taggedText(tagDecimal, v.String())
	case value.Date:
		e.taggedInt(tagDate, int64(v))
	case value.Timestamp:
		e.taggedInt(tagTimestamp, v.Unix(), int64(v.Nanosecond()))
	case value.YearMonth:
		e.taggedInt(tagYearMonth, int64(v))
	case value.DayTime:
		e.taggedInt(tagDayTime, v.Seconds, v.Nanos)
	case value.Elided:
		e.taggedInt(tagElided, int64(v))
	case value.Type:
		e.tag(tagType)
		e.typ(v)
	case value.Array:
		e.taggedInt(tagArray, int64(len(v)))
		members = v
	case value.Struct:
		e.tag(tagStruct)
		e.texts(v.Names)
		members = v.Values[:len(v.Names)]
	case value.Map:
		e.taggedInt(tagMap, int64(len(v.Keys)))
		for i, key := range v.Keys {
			e.nested(key, depth+1)
			e.nested(v.Values[i], depth+1)
		}
	default:
		e.taggedText(tagOpaque, value.Text(v))
	}
	for _, member := range members {
		e.nested(member, depth+1)
	}
}

func (e *encoder) typ(t value.Type) {
	e.text(t.Kind.String())
	e.int(t.Precision)
	e.int(t.Scale)
	for _, part := range []*value.Type{t.Key, t.Elem} {
		e.bool(part != nil)
		if part != nil {
			e.typ(*part)
		}
	}
	e.fields(t.Fields)
}

func (e *encoder) fields(fields []value.Field) {
	e.int(len(fields))
	for _, field := range fields {
		e.text(field.Name)
		e.typ(field.Type)
	}
}

func (e *encoder) params(params []lifecycle.Param) {
	e.bool(params != nil)
	e.int(len(params))
	for _, param := range params {
		e.typ(param.Type)
		e.bool(param.Constant)
		e.bool(param.Computed)
		e.value(param.Value)
	}
}

func (e *encoder) location(at lifecycle.Location) {
	e.text(at.File)
	e.int(at.Line)
	e.int(at.EndLine)
}

func (e *encoder) state(s lifecycle.State) {
	e.value(s.Buffer)
	e.value(s.Fields)
	e.value(s.Statics)
	e.location(s.Method)
}

func (e *encoder) failure(f *lifecycle.Failure) {
	e.bool(f != nil)
	if f != nil {
		e.int(int(f.Cause))
		e.text(f.Message)
		e.location(f.Location)
		e.texts(f.Stack)
	}
}

func (e *encoder) detail(d trace.Detail) {
	e.row(d.Args)
	e.params(d.Params)
	e.value(d.Returns)
	e.text(d.Output)
	e.failure(d.Failure)
	e.state(d.Before)
	e.state(d.After)
	e.int(len(d.Others))
	if len(d.Others) > 0 {
		for _, handle := range slices.Sorted(maps.Keys(d.Others)) {
			e.int(int(handle))
			e.value(d.Others[handle])
		}
	}
	e.bool(d.Unrepeatable)
}

// packed returns what write encodes, for the manifest.
func packed[T any](write func(*encoder, T), v T) []byte {
	var e encoder
	write(&e, v)
	return e.data
}
