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

// An Outline is lines that are drawn only when they are asked for, so that a million take no room.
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
	s := o.stretches[o.StretchAt(i)]
	return s.draw(i - s.start)
}

// Add adds a stretch of count lines.
func (o *Outline) Add(count int, draw func(i int) text.Line) {
	o.stretches, o.length = append(o.stretches, stretch{o.length, draw}), o.length+count
}

// StretchAt returns the number of the stretch that holds a line.
func (o *Outline) StretchAt(line int) int {
	return max(sort.Search(len(o.stretches), func(n int) bool { return o.stretches[n].start > line })-1, 0)
}

// Start returns the first line of a stretch, or 0 if there is no such stretch.
func (o *Outline) Start(n int) int {
	if n >= len(o.stretches) {
		return 0
	}
	return o.stretches[n].start
}

// An outliner lays a value out for one width.
type outliner struct {
	Printer
	Outline
	ctx   context.Context
	width int
}

// Whole returns all of v in lines of at most width cells, with one for each element of what is too long.
// It gives up if ctx ends.
func (p Printer) Whole(ctx context.Context, v value.Value, width int) *Outline {
	o := &outliner{Printer: p, ctx: ctx, width: width}
	if s, isText := v.(string); isText && s != "" {
		o.AddLines(text.Paragraph(theme.Plain, s, width))
	} else {
		o.addValue(nil, v, 0)
	}
	return &o.Outline
}

// AddLines adds a stretch that is drawn already.
func (o *Outline) AddLines(lines []text.Line) {
	o.Add(len(lines), func(i int) text.Line { return lines[i] })
}

func indented(depth int, label text.Line) text.Line {
	return text.Join(text.Plain(text.Spaces(2*depth)), label)
}

func (o *outliner) addValue(label text.Line, v value.Value, depth int) {
	label = indented(depth, label)
	if line := o.start(v, oneLine); line.Width() <= oneLine {
		o.AddLines(text.Join(label, line).Wrap(o.width))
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
		o.AddLines(label.Add(theme.Plain, o.quoted(v)).Wrap(o.width))
		return
	}
	if heading := label.Add(theme.Muted, Size(v)); len(heading) > 0 {
		o.AddLines(heading.Wrap(o.width))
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
			o.Add(next-first, func(i int) text.Line {
				return text.Join(indented(depth, name(first+i)), o.start(elements[first+i], oneLine))
			})
		}
		if next < len(elements) {
			o.addValue(name(next), elements[next], depth)
		}
	}
}
