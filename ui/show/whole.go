package show

import (
	"context"
	"sort"

	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// oneLine is the widest value that an outline does not take apart.
const oneLine = 72

// An Outline is all of a value, with a line for each element of what is too long for one.
// Elements that take one line each are drawn only when they are asked for, so a million take no room.
type Outline struct {
	stretches []stretch
	length    int
}

// A stretch is lines that follow each other, from start to the next stretch.
type stretch struct {
	start int
	draw  func(i int) text.Line
}

// Len returns the number of lines.
func (o *Outline) Len() int { return o.length }

// Line returns line i.
func (o *Outline) Line(i int) text.Line {
	s := o.stretches[sort.Search(len(o.stretches), func(n int) bool { return o.stretches[n].start > i })-1]
	return s.draw(i - s.start)
}

func (o *Outline) add(count int, draw func(i int) text.Line) {
	o.stretches, o.length = append(o.stretches, stretch{o.length, draw}), o.length+count
}

// An outliner lays a value out for one width.
type outliner struct {
	Printer
	Outline
	ctx   context.Context
	width int
}

// Whole returns v as an outline whose lines take at most width cells. It gives up if ctx ends.
func (p Printer) Whole(ctx context.Context, v value.Value, width int) *Outline {
	o := &outliner{Printer: p, ctx: ctx, width: width}
	if s, isText := v.(string); isText && s != "" {
		o.addLines(text.Paragraph(theme.Plain, s, width))
	} else {
		o.addValue(nil, v, 0)
	}
	return &o.Outline
}

func (o *outliner) addLines(lines []text.Line) {
	o.add(len(lines), func(i int) text.Line { return lines[i] })
}

func indented(depth int, label text.Line) text.Line {
	return text.Join(text.Plain(text.Spaces(2*depth)), label)
}

func (o *outliner) addValue(label text.Line, v value.Value, depth int) {
	label = indented(depth, label)
	if line := o.start(v, oneLine); line.Width() <= oneLine {
		o.addLines(text.Join(label, line).Wrap(o.width))
		return
	}
	var elements []value.Value
	var name func(i int) text.Line
	switch v := v.(type) {
	case value.Array:
		elements = v
		name = func(i int) text.Line { return text.Styled(theme.Muted, "["+words.Number(i)+"] ") }
	case value.Map:
		elements = v.Values
		name = func(i int) text.Line { return text.Plain(o.quoted(v.Keys[i])).Add(theme.Muted, ": ") }
	case value.Struct:
		elements = v.Values
		name = func(i int) text.Line { return text.Styled(theme.Muted, v.Names[i]+"  ") }
	default:
		o.addLines(label.Add(theme.Plain, o.quoted(v)).Wrap(o.width))
		return
	}
	if heading := label.Add(theme.Muted, Size(v)); len(heading) > 0 {
		o.addLines(heading.Wrap(o.width))
		depth++
	}
	_, numbered := v.(value.Array)
	o.addElements(elements, name, numbered, depth)
}

func (o *outliner) addElements(elements []value.Value, name func(i int) text.Line, numbered bool, depth int) {
	const widestNumber = 41 // a decimal
	roomForNumbers := numbered && len(elements) > 0 && 2*depth+name(len(elements)-1).Width()+widestNumber <= o.width
	fits := func(i int) bool {
		if roomForNumbers && IsNumber(elements[i]) {
			return true
		}
		width := o.start(elements[i], oneLine).Width()
		return width <= oneLine && 2*depth+name(i).Width()+width <= o.width
	}
	for next := 0; next < len(elements) && o.ctx.Err() == nil; next++ {
		first := next
		for next < len(elements) && fits(next) && o.ctx.Err() == nil {
			next++
		}
		if next > first {
			o.add(next-first, func(i int) text.Line {
				return text.Join(indented(depth, name(first+i)), o.start(elements[first+i], oneLine))
			})
		}
		if next < len(elements) {
			o.addValue(name(next), elements[next], depth)
		}
	}
}
