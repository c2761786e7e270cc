package presenter

import (
	"fmt"
	"slices"

	"udaflab/sim/plan"
	"udaflab/sim/words"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// draw returns the dataflow at a moment of a step, under a line of headings.
func (f *flow) draw(at *cursor.Position, now moment, width, height int) []text.Line {
	if height < 4 {
		return nil
	}
	boxes := f.place(at, now, width, height-1)
	c, w := newCanvas(width, height-1), wires{}
	all := slices.Concat(boxes...)
	for _, from := range all {
		c.put(from.x, from.y, from.sheet.draw(from)...)
		for _, to := range all {
			if feeds(from, to) {
				w.lay(route(from, to), theme.Faint)
			}
		}
	}
	var chips []func()
	for _, flight := range now.flights {
		from, to := find(all, flight.from), find(all, flight.to)
		if from == nil || to == nil || now.elapsed < flight.start {
			continue
		}
		ink := show.StageInk(flight.from.task.Stage)
		if w.lay(route(*from, *to), ink|theme.Bold); now.elapsed < flight.end {
			chips = append(chips, func() { c.fly(*from, *to, flight, now, ink) })
		}
	}
	w.draw(c)
	for _, draw := range chips {
		draw()
	}
	top := slices.MinFunc(all, func(a, b box) int { return a.y - b.y }).y
	return slices.Insert(c.lines, top, f.headings(boxes, f.active(at), at.Task.Stage != nil))
}

func (f *flow) headings(boxes [][]box, active int, running bool) (line text.Line) {
	for i, stack := range boxes {
		if len(stack) == 0 {
			continue
		}
		heading, style := headingOf(f.columns[i]), theme.Muted
		if all := len(f.columns[i].tasks); len(stack) < all && f.columns[i].part == work {
			heading += fmt.Sprintf(" (%d of %s)", len(stack), words.Number(all))
		}
		if i > 0 && len(boxes[i-1]) == 0 {
			heading = "… " + heading
		}
		if i+1 < len(boxes) && len(boxes[i+1]) == 0 {
			heading += " …"
		}
		if i == active && running {
			style = theme.Accent | theme.Bold
		}
		start := max(stack[0].x+(stack[0].width-text.Width(heading))/2, line.Width()+min(len(line), 1))
		line = line.Fit(start).Add(style, heading)
	}
	return line
}

// feeds reports whether rows can go straight from one box to another.
func feeds(from, to box) bool {
	switch {
	case from.part == input:
		return to.part == work && to.task == from.task
	case from.part != work:
		return false
	}
	out := from.task.Stage.Output
	if out == nil {
		return to.part == result
	}
	return to.part == input && to.task.Stage == out.To && (out.Spread != plan.Locally || to.task.Number == from.task.Number)
}

func find(boxes []box, s spot) *box {
	if i := slices.IndexFunc(boxes, func(b box) bool { return b.part == s.part && b.task == s.task }); i >= 0 {
		return &boxes[i]
	}
	return nil
}

// route returns the corners of the wire between two boxes.
func route(from, to box) []point {
	trunk := (from.right() + to.x - 1) / 2
	return []point{{from.right(), from.port()}, {trunk, from.port()}, {trunk, to.port()}, {to.x - 1, to.port()}}
}

// at returns the middle of a spot in its box, and the row that is there, if it is in view.
func (b box) at(s spot) (point, *row) {
	i := s.row - b.sheet.first
	if s.part == work {
		i = b.sheet.focus - b.sheet.first
	}
	middle := point{b.x + b.width/2, b.port()}
	if i < 0 || i >= len(b.sheet.rows) {
		return middle, nil
	}
	if !b.narrow {
		middle.y = b.rowY(i)
	}
	return middle, &b.sheet.rows[i]
}

// fly draws a flight's cargo where it has got to.
func (c *canvas) fly(from, to box, f flight, now moment, ink theme.Style) {
	start, source := from.at(f.from)
	end, cargo := to.at(f.to)
	if f.to.part == work {
		cargo = source
	}
	if cargo == nil {
		return
	}
	trunk := route(from, to)[1].x
	path := []point{start, {trunk, start.y}, {trunk, end.y}, end}
	if f.to.part == input {
		path = slices.Concat([]point{start, {start.x, from.port()}}, route(from, to), []point{{end.x, to.port()}, end})
	}
	cells := walk(path)
	here := cells[int(now.elapsed-f.start)*len(cells)/int(f.end-f.start)]
	chip := text.Styled(ink|theme.Bold|theme.Reverse, cargo.chip())
	c.put(max(here.x-chip.Width()/2, 0), here.y, chip)
}
