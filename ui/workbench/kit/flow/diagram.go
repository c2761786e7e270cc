package flow

import (
	"fmt"
	"slices"

	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// A stack is a column as it is drawn.
type stack struct {
	lines []text.Line
	// rest and port are, for each box, the line at which arrows usually meet it, and that of the row in focus.
	rest, port []int
}

// diagram draws the whole run if that fits, and else the task in hand under a map. It takes at most height lines.
func (p *Picture) diagram(at *cursor.Position, width, height int) []text.Line {
	if height < 3 {
		return []text.Line{p.route(at, width)}[:max(min(height, 1), 0)]
	}
	need, most := 0, 1
	for i, s := range p.sizes {
		if s.nested && s.width > snugBox {
			s.lines = max(s.lines+4, 10)
		}
		most = max(most, len(p.chart.Lanes[i].Tasks))
		if len(p.chart.Lanes[i].Tasks) > 1 || p.chart.Lanes[i].Part == scene.Work {
			need = max(need, s.lines+text.BoxHeight)
		}
	}
	tallest := slices.MaxFunc(p.sizes, func(a, b size) int { return a.lines - b.lines }).lines + text.BoxHeight
	boxes := min(most, height/max(min(need, 8), 1), 4)
	if p.fitsAcross(width) && boxes >= min(most, 2) {
		var lines []text.Line
		if boxes < most {
			lines, height = []text.Line{p.route(at, width)}, height-1
		}
		height = min(height, max(boxes*need, tallest))
		f := p.chart.Whole(&at.Scene, boxes, height)
		return append(lines, p.lay(at, f, width, height, need)...)
	}
	var lines []text.Line
	if height > leastDiagram {
		lines, height = []text.Line{p.route(at, width)}, height-1
	}
	if !slices.ContainsFunc(p.sizes, func(s size) bool { return s.width > snugBox }) {
		height = min(height, max(need, tallest))
	}
	height = min(height, max(need, tallest)+6)
	return append(lines, p.lay(at, p.chart.Following(&at.Scene, height), width, height, height)...)
}

func (p *Picture) fitsAcross(width int) bool {
	for i, s := range p.sizes {
		width -= min(s.width, snugBox)
		if i > 0 {
			width -= p.sizes[i-1].gap
		}
	}
	return width >= 0
}

// widths shares out the width among a flow's columns and the gaps after them.
func (p *Picture) widths(f scene.Flow, width int) (boxes, gaps []int, margin int) {
	var wanted, keenness []int
	for i, column := range f.Columns {
		s, keen := p.sizes[column.Lane], 2
		if slices.ContainsFunc(column.Boxes, inFocus) && len(f.Columns) < len(p.sizes) {
			keen = 4
		}
		gap := min(s.gap, max(width/6, 2))
		if i == len(f.Columns)-1 {
			gap = 0
		}
		wanted, keenness, gaps = append(wanted, s.width), append(keenness, keen), append(gaps, gap)
	}
	room := max(width-sum(gaps), 0)
	boxes = share(wanted, keenness, room)
	room -= sum(boxes)
	for i, column := range f.Columns {
		if aside := p.sizes[column.Lane].aside; aside <= room {
			boxes[i], room = boxes[i]+aside, room-aside
		}
	}
	air := min(room/(2*len(boxes)), 5)
	for i := range boxes {
		boxes[i], room = boxes[i]+air, room-air
		if gaps[i] > 0 {
			gaps[i], room = gaps[i]+air, room-air
		}
	}
	return boxes, gaps, min(room, max(room/2, 1))
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func inFocus(b scene.Box) bool {
	return b.Progress == scene.Here || b.Progress == scene.Failed || slices.ContainsFunc(b.Rows, scene.Row.InFocus)
}

// lay draws a flow in height lines. No box is taller than tall, unless it is alone and has the rows for it.
func (p *Picture) lay(at *cursor.Position, f scene.Flow, width, height, tall int) []text.Line {
	widths, gaps, margin := p.widths(f, width)
	stacks := make([]stack, len(f.Columns))
	for i, column := range f.Columns {
		stacks[i] = p.stack(at, column, widths[i], height, tall)
	}
	lines := make([]text.Line, height)
	for y := range lines {
		lines[y] = text.Plain(text.Spaces(margin))
	}
	for i, s := range stacks {
		between := p.arrows(f, stacks, i, gaps[i], height)
		for y := range lines {
			lines[y] = append(append(lines[y], s.lines[y].Fit(widths[i])...), between[y]...)
		}
	}
	return lines
}

func (p *Picture) stack(at *cursor.Position, column scene.Column, width, height, tall int) stack {
	s, own := stack{lines: make([]text.Line, height)}, p.sizes[column.Lane]
	band := height / len(column.Boxes)
	tall = min(band, max(tall, own.lines+text.BoxHeight))
	for i, b := range column.Boxes {
		top := i*band + (band-tall)/2
		drawn := sheet{Box: b, printer: at.Print, cells: own.cells, pointed: p.points(at, b)}
		if rest := column.Above + column.Below; rest > 0 && i == len(column.Boxes)-1 {
			drawn.others = text.Styled(theme.Muted, fmt.Sprintf("+%s more", words.Number(rest)))
		}
		lines, port := drawn.draw(width, tall)
		copy(s.lines[top:], lines)
		rest := top + min(2, max(tall-2, 0))
		s.rest, s.port = append(s.rest, rest), append(s.port, rest)
		if port > 0 {
			s.port[i] = top + port
		}
	}
	return s
}

// points reports whether a note points at a box.
func (p *Picture) points(at *cursor.Position, b scene.Box) bool {
	task, _ := p.chart.InHand(&at.Scene)
	switch p.Pointed {
	case "input":
		return b.Task == task && b.Part != scene.Work && !b.Outgoing
	case "buffers", "forwards":
		return b.Task == task && b.Part == scene.Work
	case "shuffle":
		return b.Part == scene.Shuffle
	case "result":
		return b.Part == scene.Result
	case "plan":
		return b.Part == scene.Work
	}
	return false
}
