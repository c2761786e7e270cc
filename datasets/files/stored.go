package files

import (
	"strconv"
	"strings"

	"udaflab/sim/cell"
	"udaflab/sim/value"
)

// A storedColumn finds the type of a SQLite column, which may hold anything whatever it declares.
type storedColumn struct {
	declared value.Type // void if it declares none that Hive has
	misfit   *cell.Cell // the first value that is not of that type

	integers, wideIntegers, reals, texts, blobs bool
}

// newStoredColumn reads a declared type by SQLite's rules of affinity, after the names that say more.
func newStoredColumn(declared string) storedColumn {
	declared = strings.ToLower(declared)
	t, err := value.ParseType(declared)
	if err == nil && t.Kind == value.KindDecimal && strings.Contains(declared, "(") {
		return storedColumn{declared: t}
	}
	rules := []struct {
		part string
		t    value.Type
	}{
		{"bool", value.BooleanType}, {"datetime", value.TimestampType}, {"timestamp", value.TimestampType},
		{"date", value.DateType},
		{"int", value.BigIntType}, {"char", value.StringType}, {"clob", value.StringType}, {"text", value.StringType},
		{"blob", value.BinaryType}, {"real", value.DoubleType}, {"floa", value.DoubleType}, {"doub", value.DoubleType},
	}
	for _, rule := range rules {
		if strings.Contains(declared, rule.part) {
			return storedColumn{declared: rule.t}
		}
	}
	return storedColumn{}
}

func (c *storedColumn) observe(v value.Value) {
	switch v := v.(type) {
	case nil:
		return
	case int64:
		c.integers, c.wideIntegers = true, c.wideIntegers || int64(float64(v)) != v
	case float64:
		c.reals = true
	case string:
		c.texts = true
	default:
		c.blobs = true
	}
	if c.misfit == nil && c.declared.Kind != value.KindVoid {
		written := storedCell(v, c.declared)
		if _, ok := cell.Exact(written.Text, c.declared); !ok || c.blobs && c.declared.Kind != value.KindBinary {
			c.misfit = new(written)
		}
	}
}

func (c *storedColumn) narrowest() value.Type {
	switch {
	case c.misfit == nil && c.declared.Kind != value.KindVoid:
		return c.declared
	case c.blobs:
		return value.BinaryType
	case c.texts, c.reals && c.wideIntegers, !c.reals && !c.integers:
		return value.StringType
	case c.reals:
		return value.DoubleType
	}
	return value.BigIntType
}

// storedCell returns the cell for v in a column of type t. SQLite's booleans are 0 and 1.
func storedCell(v value.Value, t value.Type) cell.Cell {
	if n, ok := v.(int64); ok && t.Kind == value.KindBoolean && (n == 0 || n == 1) {
		return cell.Cell{Kind: cell.Text, Text: strconv.FormatBool(n == 1)}
	}
	return cell.Of(v)
}

// storedBlocks gives rows that were copied from a file, whose columns have those types.
func storedBlocks(rows []value.Row, types []value.Type) []block {
	return blocksOf(rows, func(v value.Value, column int) cell.Cell { return storedCell(v, types[column]) })
}
