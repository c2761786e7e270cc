package files

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/cell"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// firstRow returns the position of the header, or of the first row, after any title.
func (s sample) firstRow() int {
	full := 0
	for _, record := range s.records {
		if len(record) == s.width {
			full = max(full, reach(record))
		}
	}
	first := slices.IndexFunc(s.records, func(record []cell.Cell) bool {
		return reach(record) >= full || len(record) == s.width && 2*reach(record) > full
	})
	if first > 0 && hasData(s.records[first]) { // no header follows, so what came before was no title
		return slices.IndexFunc(s.records, func(record []cell.Cell) bool { return len(record) > 1 || s.width == 1 })
	}
	return max(first, 0)
}

func hasData(record []cell.Cell) bool {
	return slices.ContainsFunc(record, func(c cell.Cell) bool { return looksLikeData(c.Text) })
}

func spanOf(record []cell.Cell) source.Span { return record[0].Span.To(record[len(record)-1].Span) }

// isHeader decides whether record names the columns. It does unless that is denied or plainly wrong.
func (l *loader) isHeader(record []cell.Cell, notes *remarks) (bool, error) {
	named := slices.ContainsFunc(record, func(c cell.Cell) bool {
		return cell.Find(value.Names(l.Columns), trim(c.Text), 0) >= 0
	})
	switch {
	case l.Header != nil:
		return *l.Header, nil
	case named:
		return true, nil
	case l.Columns != nil && hasData(record):
		return false, nil
	case l.Columns != nil:
		notes.add(spanOf(record), "this line is taken for a header", isRowHint)
	case hasData(record):
		return false, source.Errorf(spanOf(record),
			"this line has a number or a date where the names of the columns should be").
			WithHint(isRowHint + "; if it is the header, with " + headerOption)
	}
	return true, nil
}

// nameColumns returns distinct names for the cells of a header.
func nameColumns(header []cell.Cell, notes *remarks) []string {
	names, taken := make([]string, len(header)), map[string]bool{}
	for i, c := range header {
		written := strings.Join(strings.Fields(strings.ReplaceAll(c.Text, byteOrderMark, "")), " ")
		if written == "" {
			written = positionalName(i)
		}
		names[i] = strings.Clone(written)
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s_%d", written, n)
		}
		if names[i] != written {
			notes.add(c.Span,
				fmt.Sprintf("the name %s is taken, so column %d is called %s", quote(written), i+1, names[i]), "")
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

// positionalName is Hive's name for a column that has none.
func positionalName(i int) string { return fmt.Sprintf("_c%d", i) }

// unheadedNames returns the names of width columns that have no header.
func (l *loader) unheadedNames(width int) []string {
	if l.Columns != nil {
		return value.Names(l.Columns)
	}
	names := make([]string, width)
	for i := range names {
		names[i] = positionalName(i)
	}
	return names
}
