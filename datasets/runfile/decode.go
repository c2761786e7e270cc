package runfile

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/cockroachdb/apd/v3"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// valueCost is about the bytes that an element takes in memory.
const valueCost = 32

var (
	errMalformed = errors.New("a stored value is cut or out of range")
	errTooLarge  = errors.New("its values would take far more memory than a file of its size can need")
)

// A reading is one piece of work on a file. After its first error, all that it reads is zero.
type reading struct {
	file   *File
	budget int64 // the bytes that it may still take
	err    error
}

func (r *reading) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reading) spend(bytes int) bool {
	r.budget -= int64(bytes)
	if r.budget < 0 {
		r.fail(errTooLarge)
	}
	return r.err == nil
}

// A decoder reverses an encoder.
type decoder struct {
	*reading
	data []byte
}

func (d *decoder) int64() int64 {
	n, size := binary.Varint(d.data)
	if size <= 0 || d.err != nil {
		d.fail(errMalformed)
		return 0
	}
	d.data = d.data[size:]
	return n
}

// within reads a number from least to most. With an error, it returns least.
func (d *decoder) within(least, most int) int {
	n := d.int64()
	if n < int64(least) || n > int64(most) || d.err != nil {
		d.fail(errMalformed)
		return least
	}
	return int(n)
}

func (d *decoder) natural() int { return d.within(0, math.MaxInt32) }

// count reads how many elements follow, each of which takes at least a byte, and so much memory.
func (d *decoder) count(cost int) int {
	n := d.natural()
	if n > len(d.data) {
		d.fail(errMalformed)
	}
	if !d.spend(n * cost) {
		return 0
	}
	return n
}

func (d *decoder) tag() byte {
	if len(d.data) == 0 || d.err != nil {
		d.fail(errMalformed)
		return tagNull
	}
	tag := d.data[0]
	d.data = d.data[1:]
	return tag
}

func (d *decoder) bool() bool { return d.tag() == tagTrue }

func (d *decoder) bytes() []byte {
	n := d.count(1)
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) text() string { return string(d.bytes()) }

// several reads a count, and then that many of something. It returns nil for none.
func several[T any](d *decoder, cost int, read func() T) (all []T) {
	if n := d.count(cost); n > 0 {
		all = make([]T, n)
	}
	for i := 0; i < len(all) && d.err == nil; i++ {
		all[i] = read()
	}
	return all
}

func (d *decoder) texts() []string { return several(d, valueCost, d.text) }

func (d *decoder) value() value.Value {
	if len(d.data) == 0 || d.data[0] != tagPieces {
		return d.nested(0)
	}
	d.tag()
	whole := decoder{d.reading, d.joinPieces(d.int64())}
	return whole.nested(0)
}

func (d *decoder) row() value.Row {
	present, row := d.bool(), several(d, valueCost, d.value)
	if present && row == nil {
		return value.Row{}
	}
	return row
}

func (d *decoder) nested(depth int) value.Value {
	member := func() value.Value { return d.nested(depth + 1) }
	if depth > maxDepth {
		d.fail(errMalformed)
	}
	switch tag := d.tag(); tag {
	case tagArray:
		return value.Array(several(d, valueCost, member))
	case tagStruct:
		s := value.Struct{Names: d.texts()}
		for range s.Names {
			s.Values = append(s.Values, member())
		}
		return s
	case tagMap:
		var m value.Map
		for range d.count(2 * valueCost) {
			m.Keys = append(m.Keys, member())
			m.Values = append(m.Values, member())
		}
		return m
	case tagType:
		return d.typ(depth)
	default:
		return d.primitive(tag)
	}
}

func (d *decoder) primitive(tag byte) value.Value {
	const longestInterval, second = math.MaxInt - 1, int(time.Second)
	switch tag {
	case tagNull:
		return nil
	case tagFalse, tagTrue:
		return tag == tagTrue
	case tagInteger:
		return d.int64()
	case tagFloat:
		return math.Float32frombits(uint32(d.int64()))
	case tagDouble:
		return math.Float64frombits(uint64(d.int64()))
	case tagString:
		return d.text()
	case tagBinary:
		return value.Binary(d.text())
	case tagOpaque:
		return value.Opaque(d.text())
	case tagElided:
		return value.Elided(d.natural())
	case tagDate:
		return value.Date(d.int64())
	case tagTimestamp:
		return value.Timestamp{Time: time.Unix(d.int64(), d.int64()).UTC()}
	case tagYearMonth:
		return value.YearMonth(d.within(-longestInterval, longestInterval))
	case tagDayTime:
		return value.DayTimeOf(int64(d.within(-longestInterval, longestInterval)), int64(d.within(1-second, second-1)))
	case tagDecimal:
		const mostDigits = 1 << 17 // parsing takes the square of their number
		text := d.text()
		number, _, err := apd.NewFromString(text[:min(len(text), mostDigits)])
		if err == nil && len(text) <= mostDigits && number.Form == apd.Finite && d.spend(exponentOf(number)) {
			return value.Decimal{Decimal: number}
		}
	}
	d.fail(errMalformed)
	return nil
}

func exponentOf(number *apd.Decimal) int { return int(max(number.Exponent, -number.Exponent)) }

func (d *decoder) typ(depth int) (t value.Type) {
	name := d.text()
	for t.Kind < value.KindStruct && t.Kind.String() != name {
		t.Kind++
	}
	if t.Kind.String() != name || depth > maxDepth || !d.spend(4*valueCost) {
		d.fail(errMalformed)
		return value.Type{}
	}
	t.Precision, t.Scale = d.within(0, math.MaxUint16), d.within(0, value.MaxPrecision)
	if d.bool() {
		t.Key = new(d.typ(depth + 1))
	}
	if d.bool() {
		t.Elem = new(d.typ(depth + 1))
	}
	t.Fields = d.fieldsAt(depth + 1)
	isMap := t.Kind == value.KindMap
	if isMap && t.Key == nil || (isMap || t.Kind == value.KindArray) && t.Elem == nil {
		d.fail(errMalformed)
		return value.Type{}
	}
	return t
}

func (d *decoder) fields() []value.Field { return d.fieldsAt(0) }

func (d *decoder) fieldsAt(depth int) []value.Field {
	return several(d, 4*valueCost, func() value.Field { return value.Field{Name: d.text(), Type: d.typ(depth)} })
}

func (d *decoder) params() []lifecycle.Param {
	present := d.bool()
	params := several(d, 4*valueCost, func() lifecycle.Param {
		return lifecycle.Param{Type: d.typ(0), Constant: d.bool(), Computed: d.bool(), Value: d.value()}
	})
	if present && params == nil {
		return []lifecycle.Param{}
	}
	return params
}

func (d *decoder) location() lifecycle.Location {
	return lifecycle.Location{File: d.text(), Line: d.within(-1, math.MaxInt32), EndLine: d.within(-1, math.MaxInt32)}
}

func (d *decoder) state() (s lifecycle.State) {
	s.Buffer = d.value()
	s.Fields, _ = d.value().(value.Struct)
	s.Statics, _ = d.value().(value.Struct)
	s.Method = d.location()
	return s
}

func (d *decoder) failure() *lifecycle.Failure {
	if !d.bool() {
		return nil
	}
	cause := lifecycle.Cause(d.within(0, math.MaxUint8))
	return &lifecycle.Failure{Cause: cause, Message: d.text(), Location: d.location(), Stack: d.texts()}
}

func (d *decoder) detail() trace.Detail {
	detail := trace.Detail{
		Args: d.row(), Params: d.params(), Returns: d.value(), Output: d.text(), Failure: d.failure(),
		Before: d.state(), After: d.state(),
	}
	for range d.count(2 * valueCost) {
		if detail.Others == nil {
			detail.Others = map[lifecycle.Handle]value.Value{}
		}
		handle := lifecycle.Handle(d.natural())
		detail.Others[handle] = d.value()
	}
	detail.Unrepeatable = d.bool()
	return detail
}

// over returns a decoder of what packed gave.
func (r *reading) over(data []byte) *decoder { return &decoder{r, data} }
