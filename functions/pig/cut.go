package pig

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// cutLoadFunc is CutLoadFunc, which reads fixed-width lines as the Unix command cut does.
type cutLoadFunc struct {
	lineLoader
	ranges []columnRange
}

// A columnRange counts characters from 1, and includes both ends.
type columnRange struct{ first, last int }

// construct parses ranges such as '16-19,88-92'. Every task makes its own instance from that text.
func (c *cutLoadFunc) construct(args []string) error {
	if len(args) != 1 {
		return errors.New("CutLoadFunc takes one argument, such as '16-19,88-92'")
	}
	for text := range strings.SplitSeq(args[0], ",") {
		from, to, _ := strings.Cut(strings.TrimSpace(text), "-")
		first, badFirst := strconv.Atoi(from)
		last, badLast := strconv.Atoi(to)
		if badFirst != nil || badLast != nil || first < 1 || last < first {
			return fmt.Errorf("%q is no range of columns: write first-last, counting from 1", text)
		}
		c.ranges = append(c.ranges, columnRange{first, last})
	}
	return nil
}

// getNext gives a bytearray for each range, or null where the line is too short.
func (c *cutLoadFunc) getNext() value.Value {
	text, more := c.reader.Next()
	if !more {
		return nil
	}
	line := []rune(text)
	fields := make([]value.Value, len(c.ranges))
	for i, columns := range c.ranges {
		if columns.last <= len(line) {
			fields[i] = value.Binary(string(line[columns.first-1 : columns.last]))
		}
	}
	return pigvalue.Tuple(fields...)
}

func (c *cutLoadFunc) fields(lifecycle.Look) value.Struct {
	ranges := make(value.Array, len(c.ranges))
	for i, columns := range c.ranges {
		ranges[i] = pigvalue.Tuple(int64(columns.first), int64(columns.last))
	}
	return named([]string{"ranges"}, ranges)
}
