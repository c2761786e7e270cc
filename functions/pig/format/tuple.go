package format

import (
	"encoding/binary"
	"math"

	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// The byte that starts each datum of a DefaultTuple.
const (
	nullTag     = 1
	booleanTag  = 5
	intTag      = 10
	longTag     = 15
	floatTag    = 20
	doubleTag   = 25
	bytesTag    = 50
	textTag     = 55
	longTextTag = 60
	mapTag      = 100
	tupleTag    = 110
	bagTag      = 120
)

// appendDatum writes v as a DefaultTuple does. The type only tells an int from a long.
func appendDatum(out []byte, v value.Value, t value.Type) []byte {
	order := binary.BigEndian
	switch v := v.(type) {
	case bool:
		if v {
			return append(out, booleanTag, 1)
		}
		return append(out, booleanTag, 0)
	case int64:
		if t.Kind == value.KindInt && v == int64(int32(v)) {
			return order.AppendUint32(append(out, intTag), uint32(v))
		}
		return order.AppendUint64(append(out, longTag), uint64(v))
	case float32:
		return order.AppendUint32(append(out, floatTag), math.Float32bits(v))
	case float64:
		return order.AppendUint64(append(out, doubleTag), math.Float64bits(v))
	case value.Binary:
		return append(appendInt(append(out, bytesTag), len(v)), v...)
	case string:
		if len(v) < math.MaxUint16 {
			return append(order.AppendUint16(append(out, textTag), uint16(len(v))), v...)
		}
		return append(appendInt(append(out, longTextTag), len(v)), v...)
	case value.Map:
		out = appendInt(append(out, mapTag), len(v.Keys))
		for _, i := range pigvalue.HashOrder(v) {
			out = appendDatum(appendDatum(out, v.Keys[i], value.StringType), v.Values[i], pigvalue.InnerType(t))
		}
	case value.Struct:
		out = appendInt(append(out, tupleTag), len(v.Values))
		for i, field := range v.Values {
			out = appendDatum(out, field, pigvalue.FieldType(t, i))
		}
	case value.Array:
		out = order.AppendUint64(append(out, bagTag), uint64(len(v)))
		for _, tuple := range v {
			out = appendDatum(out, tuple, pigvalue.InnerType(t))
		}
	default:
		out = append(out, nullTag)
	}
	return out
}
