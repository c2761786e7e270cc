package syntax

import (
	"sort"
	"strings"

	"udaflab/sim/lazy"
	"udaflab/sim/source"
)

// Variables gives the value of ${name}, where name may have a prefix such as "hivevar:".
type Variables func(name string) (value string, ok bool)

// The limits on variables whose values hold variables. The depth is Hive's.
const (
	maxVariableDepth = 40
	maxVariableBytes = 16 << 20
)

// An expansion is a statement with its variables replaced, which still knows where each byte was written.
type expansion struct {
	text     string
	written  source.Span
	replaced []replacement // in order
}

type replacement struct {
	start, end int // in the expanded text
	written    source.Span
}

var variablePattern = lazy.Regexp(`\$\{[^}$ ]+\}`)

// expand replaces the variables that are set. Like Hive, it does so inside quotes too, and leaves the rest alone.
func expand(statement source.Span, variables Variables) (*expansion, error) {
	x := &expansion{written: statement}
	var text strings.Builder
	written, copied := statement.Text(), 0
	for _, match := range variablePattern().FindAllStringIndex(written, -1) {
		span := source.Span{File: statement.File, Start: statement.Start + match[0], End: statement.Start + match[1]}
		value, ok := substitute(span.Text(), variables, maxVariableBytes-text.Len())
		if !ok {
			return nil, source.Errorf(span, "%s refers to itself, or expands to too much text", span.Text())
		}
		text.WriteString(written[copied:match[0]])
		x.replaced = append(x.replaced, replacement{text.Len(), text.Len() + len(value), span})
		text.WriteString(value)
		copied = match[1]
	}
	x.text = text.String() + written[copied:]
	return x, nil
}

// substitute expands text until it stops changing, and fails if that takes too long or more than room bytes.
func substitute(text string, variables Variables, room int) (string, bool) {
	for range maxVariableDepth {
		next := variablePattern().ReplaceAllStringFunc(text, func(reference string) string {
			value, ok := variables(reference[2 : len(reference)-1])
			room -= len(value)
			if !ok || room < 0 {
				return reference
			}
			return value
		})
		if next == text || room < 0 {
			return text, room >= 0
		}
		text = next
	}
	return "", false
}

// span returns where the expanded bytes [start, end) were written. Any part of a value stands for its whole ${name}.
func (x *expansion) span(start, end int) source.Span {
	from, to := x.origin(start)
	if end > start {
		_, to = x.origin(end - 1)
	}
	return source.Span{File: x.written.File, Start: min(from, x.written.End), End: min(to, x.written.End)}
}

// origin returns the written bytes from which the expanded byte at offset came.
func (x *expansion) origin(offset int) (start, end int) {
	i := sort.Search(len(x.replaced), func(i int) bool { return x.replaced[i].start > offset }) - 1
	if i < 0 {
		return x.written.Start + offset, x.written.Start + offset + 1
	}
	last := x.replaced[i]
	if offset < last.end {
		return last.written.Start, last.written.End
	}
	start = last.written.End + offset - last.end
	return start, start + 1
}
