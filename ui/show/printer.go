// Package show draws values and calls as lines of text. Every pane draws through a Printer, which knows
// the run's notation and takes no longer for a huge value than for one that fills a line.
package show

import (
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// A Printer prints the values of one run.
type Printer struct {
	quoted func(value.Value) string // inside a call or a buffer, where text needs its quotes
	bare   func(value.Value) string // in a table, or on the clipboard
	tuples bool                     // whether records are written without names anyway
}

// For returns the printer for a trace, which may be nil.
func For(t *trace.Trace) Printer {
	if t == nil {
		return Printer{quoted: value.Show, bare: value.Text}
	}
	return Printer{quoted: t.Show, bare: t.Text, tuples: t.Engine().HasTuples()}
}

// Value returns v in at most width cells. A long collection that does not fit starts with its size.
func (p Printer) Value(v value.Value, width int) text.Line {
	line := p.start(v, width)
	if line.Width() > width {
		if size := Size(v); size != "" && !isShort(v) && width >= len(size)+2 {
			line = text.Join(text.Styled(theme.Muted, size+" "), line)
		}
	}
	return line.Cut(width)
}

// start returns all of v if it fits in width cells, and else something longer that begins as it does.
func (p Printer) start(v value.Value, width int) text.Line {
	if v == nil {
		return text.Styled(theme.Muted|theme.Italic, p.quoted(v))
	}
	room := max(width, 0) + 1
	v = clip(v, &room)
	if s, isText := v.(string); isText && strings.Contains(s, `"`) && !strings.ContainsAny(s, `'\`) {
		// JSON reads better in single quotes.
		return text.Plain(strings.NewReplacer(`\"`, `"`, `"`, `'`).Replace(p.quoted(s)))
	}
	return text.Plain(p.quoted(v))
}

// Cell returns v as a table shows it, in at most width cells: text has no quotes, unless it is empty.
func (p Printer) Cell(v value.Value, width int) text.Line {
	if s, isText := v.(string); isText && s != "" {
		return text.Plain(prefix(s, width+1)).Cut(width)
	}
	return p.Value(v, width)
}

// List returns values with commas between them, in at most width cells.
// The long ones share what room the short ones leave.
func (p Printer) List(values []value.Value, width int) text.Line {
	const separator, least = ", ", 12
	values = values[:min(len(values), max(width, 0))]
	room, long := width-len(separator)*(len(values)-1), 0
	for _, v := range values {
		if own := p.start(v, width).Width(); own <= width/len(values) {
			room -= own
		} else {
			long++
		}
	}
	var line text.Line
	for i, v := range values {
		if i > 0 {
			line = line.Add(theme.Muted, separator)
		}
		line = text.Join(line, p.Value(v, max(room/max(long, 1), width/len(values), least)))
	}
	return line.Cut(width)
}

// Key returns a group's key in at most width cells.
func (p Printer) Key(key value.Row, width int) text.Line {
	switch {
	case key == nil:
		return nil
	case len(key) == 0:
		return text.Styled(theme.Muted, trace.OnlyGroup)
	case len(key) == 1:
		return p.Value(key[0], width)
	}
	return text.Join(text.Plain("("), p.List(key, width-2), text.Plain(")"))
}

// Text returns all of v, for the clipboard.
func (p Printer) Text(v value.Value) string { return p.bare(v) }

// Size says how large a collection or a text is, and returns "" for any other value.
func Size(v value.Value) string {
	switch v := v.(type) {
	case value.Array:
		return words.Count(length(v), "item")
	case value.Map:
		return words.Count(length(v.Keys), "key")
	case string:
		if len(v) >= 1000 {
			return words.Bytes(len(v))
		}
	}
	return ""
}

// isShort reports whether v is a collection with few enough elements to list.
func isShort(v value.Value) bool {
	all, isCollection := elements(v)
	return isCollection && len(all) <= listedEntries
}

// elements returns an array, or a map's keys.
func elements(v value.Value) (all []value.Value, isCollection bool) {
	if m, isMap := v.(value.Map); isMap {
		return m.Keys, true
	}
	all, isCollection = v.(value.Array)
	return all, isCollection
}

// length is value.Length without the scan, for a collection too long to be a snapshot's.
func length(elements []value.Value) int {
	if len(elements) > lifecycle.BriefLength+1 {
		return len(elements)
	}
	return value.Length(elements)
}

// IsNumber reports whether v is set flush right in a table.
func IsNumber(v value.Value) bool {
	switch v.(type) {
	case int64, float32, float64, value.Decimal:
		return true
	}
	return false
}

// clip drops the end of v that cannot show in room cells, and takes what it kept from room.
func clip(v value.Value, room *int) value.Value {
	*room--
	switch v := v.(type) {
	case string:
		s := prefix(v, *room+1)
		*room -= len(s) / bytesPerCell
		return s
	case value.Binary:
		return value.Binary(prefix(string(v), *room+1))
	case value.Array:
		return value.Array(clipAll(v, room))
	case value.Map:
		keysRoom := *room
		values := clipAll(v.Values, room)
		keys := clipAll(v.Keys[:len(values)], &keysRoom)
		return value.Map{Keys: keys, Values: values[:len(keys)]}
	case value.Struct:
		values := clipAll(v.Values, room)
		return value.Struct{Names: v.Names[:len(values)], Values: values}
	}
	return v
}

func clipAll(values []value.Value, room *int) []value.Value {
	var kept []value.Value
	for i := 0; i < len(values) && *room >= 0; i++ {
		kept = append(kept, clip(values[i], room))
	}
	return kept
}

// bytesPerCell is the most bytes that a cell of ordinary text takes.
const bytesPerCell = 4

// prefix returns all of s, or a start of it that fills at least that many cells.
func prefix(s string, cells int) string {
	if limit := (max(cells, 0) + 1) * bytesPerCell; len(s) > limit {
		return strings.ToValidUTF8(s[:limit], "") + "…"
	}
	return s
}
