package show

import (
	"slices"
	"unicode/utf8"

	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const (
	arrow = " → "
	// listedEntries is the most elements of one collection that get lines of their own.
	listedEntries = 6
	fresh         = theme.Changed | theme.Bold
)

// A Field is a named part of a function's state, before and after a call.
type Field struct {
	Name          string // empty where the state has no named parts
	Before, After value.Value
}

// Changed reports whether the call changed the field.
func (f Field) Changed() bool { return !value.Equal(f.Before, f.After) }

// Fields splits state into its named parts. A part that was not there before counts as having been NULL.
func Fields(before, after value.Value) []Field {
	now, named := after.(value.Struct)
	if !named || len(now.Names) == 0 {
		return []Field{{Before: before, After: after}}
	}
	then, _ := before.(value.Struct)
	fields := make([]Field, len(now.Names))
	for i, name := range now.Names {
		old, _ := then.Get(name)
		fields[i] = Field{name, old, now.Values[i]}
	}
	return fields
}

// Change shows how a value changed, in lines of at most width cells: as old → new where
// that fits, and otherwise as its size and the part that differs.
func (p Printer) Change(before, after value.Value, width int) []text.Line {
	if line := becomes(p.start(before, width), p.start(after, width)); line.Width() <= width {
		return []text.Line{line}
	}
	if old, now := entriesOf(before), entriesOf(after); old != nil && now != nil {
		size := text.Styled(theme.Muted, Size(after))
		if old.length != now.length {
			size = becomes(text.Plain(words.Number(old.length)), text.Plain(Size(after)))
		}
		return append([]text.Line{size.Cut(width)}, p.entryChanges(old, now, width)...)
	}
	before, after = dropCommonStart(before, after, width/3)
	return []text.Line{
		p.Value(before, width).In(theme.Muted),
		text.Join(text.Styled(theme.Changed, "→ "), p.Value(after, width-2).In(theme.Changed).With(theme.Bold)),
	}
}

// Listed shows an unchanged value, with a line for each element of a short collection that does not fit on one.
func (p Printer) Listed(v value.Value, width int) []text.Line {
	if !isShort(v) || p.start(v, width).Width() <= width {
		return []text.Line{p.Value(v, width)}
	}
	all := entriesOf(v)
	return append([]text.Line{text.Styled(theme.Muted, Size(v))}, p.entryChanges(all, all, width)...)
}

func becomes(before, after text.Line) text.Line {
	return text.Join(before.In(theme.Muted).Add(theme.Changed, arrow), after.In(theme.Changed).With(theme.Bold))
}

// dropCommonStart shortens two texts so that at most keep bytes stand before their first difference.
func dropCommonStart(before, after value.Value, keep int) (value.Value, value.Value) {
	a, _ := before.(string)
	b, _ := after.(string)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	cut := same - max(keep, 1)
	for cut > 0 && !utf8.RuneStart(a[cut]) {
		cut--
	}
	if cut <= 0 {
		return before, after
	}
	return "…" + a[cut:], "…" + b[cut:]
}

// entries are the elements of a collection that a snapshot kept.
type entries struct {
	kept   []entry
	length int // with those elided
	keyed  bool
}

type entry struct {
	id         string // of the key, or of an array's index
	position   int
	key, value value.Value
}

func entriesOf(v value.Value) *entries {
	var keys, values []value.Value
	all := &entries{}
	switch v := v.(type) {
	case value.Array:
		keys, values = v, v
	case value.Map:
		keys, values, all.keyed = v.Keys, v.Values, true
	default:
		return nil
	}
	for i, key := range keys {
		if count, elided := key.(value.Elided); elided {
			all.length += int(count)
			continue
		}
		if !all.keyed {
			key = int64(all.length)
		}
		all.kept = append(all.kept, entry{string(value.AppendKey(nil, key)), all.length, key, values[i]})
		all.length++
	}
	return all
}

// lacks reports whether the collection surely has no such entry as e, which is not among those kept.
func (all *entries) lacks(e entry) bool {
	return len(all.kept) == all.length || e.position >= all.length
}

// entryChanges lists what was added, altered and removed. In a short collection it lists what stayed too.
func (p Printer) entryChanges(old, now *entries, width int) []text.Line {
	gone := make(map[string]value.Value, len(old.kept))
	for _, e := range old.kept {
		gone[e.id] = e.value
	}
	var lines []text.Line
	changes := 0
	add := func(mark string, style theme.Style, e entry, draw func(room int) text.Line) {
		if changes++; changes <= listedEntries {
			label := text.Styled(style, mark)
			if now.keyed || mark == "~ " {
				label = text.Join(label, p.Value(e.key, width/3)).Add(theme.Muted, ": ")
			}
			lines = append(lines, draw((width-label.Width())*3/2).Hang(label.Cut(width/2), width)...)
		}
	}
	for _, e := range now.kept {
		before, known := gone[e.id]
		delete(gone, e.id)
		switch {
		case !known && old.lacks(e):
			add("+ ", fresh, e, func(room int) text.Line { return p.Value(e.value, room).In(theme.Changed).With(theme.Bold) })
		case known && !value.Equal(before, e.value):
			add("~ ", fresh, e, func(room int) text.Line { return becomes(p.Value(before, room/2-1), p.Value(e.value, room/2-1)) })
		case now.length <= listedEntries:
			add("· ", theme.Faint, e, func(room int) text.Line { return p.Value(e.value, room) })
		}
	}
	for _, e := range slices.DeleteFunc(slices.Clone(old.kept), func(e entry) bool { _, left := gone[e.id]; return !left || !now.lacks(e) }) {
		add("− ", theme.Changed, e, func(room int) text.Line { return p.Value(e.value, room).In(theme.Muted) })
	}
	if more := changes - listedEntries; more > 0 {
		lines = append(lines, text.Styled(theme.Muted, "  and "+words.Number(more)+" more").Cut(width))
	}
	return lines
}
