package pig

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"udaflab/functions/pig/format"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// pigStorage is PigStorage, both a LoadFunc and a StoreFunc. It knows nothing of quotes.
type pigStorage struct {
	lineLoader
	fileStorer
	delimiter string
}

// construct takes the delimiter: one byte, which may be written as \t or \x01.
func (p *pigStorage) construct(args []string) error {
	if len(args) > 1 {
		return errors.New("the options of PigStorage are not supported; give only the delimiter")
	}
	p.delimiter = append(args, "\t")[0]
	if unescaped, err := strconv.Unquote(`"` + p.delimiter + `"`); err == nil {
		p.delimiter = unescaped
	}
	if len(p.delimiter) != 1 {
		return fmt.Errorf("the delimiter must be a single ASCII character, not %q", p.delimiter)
	}
	return nil
}

// getNext cuts a line into bytearrays; the types of AS come later. An empty field is null.
func (p *pigStorage) getNext() value.Value {
	line, more := p.reader.Next()
	if !more {
		return nil
	}
	fields := make([]value.Value, 0, strings.Count(line, p.delimiter)+1)
	for field := range strings.SplitSeq(line, p.delimiter) {
		fields = append(fields, pigvalue.Bytes(field))
	}
	return pigvalue.Tuple(fields...)
}

func (*pigStorage) getOutputFormat() string { return format.Text }

// putNext writes one line, with each field as DUMP would print it.
func (p *pigStorage) putNext(tuple value.Row) error {
	fields := make([]string, len(tuple))
	for i, field := range tuple {
		fields[i] = pigvalue.Text(field)
	}
	return p.writer.Write(nil, strings.Join(fields, p.delimiter))
}

func (p *pigStorage) fields(lifecycle.Look) value.Struct {
	return named([]string{"delimiter"}, p.delimiter)
}

// textLoader is TextLoader.
type textLoader struct{ lineLoader }

// getNext gives the whole line as one bytearray.
func (t *textLoader) getNext() value.Value {
	line, more := t.reader.Next()
	if !more {
		return nil
	}
	return pigvalue.Tuple(value.Binary(line))
}
