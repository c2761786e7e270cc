package presenter

import (
	"cmp"
	"slices"

	"udaflab/sim/trace"
	"udaflab/ui/workbench/kit/cursor"
)

const (
	narrowBox  = 10 // the width of a box that shows only its name and a count
	shortBox   = 5  // the least height of a box that shows rows
	arrowGap   = 2
	shuffleGap = 5
)

// A box is where one sheet is drawn.
type box struct {
	part                part
	task                *trace.Task
	x, y, width, height int
	narrow              bool
	spacing
	sheet sheet
}

// A spacing is how generously rows are set. All boxes of a flow share one.
type spacing struct {
	pitch  int // lines for each row
	margin int // blank lines above and below them
}

// tall returns the height of a box with a heading and so many rows.
func (s spacing) tall(rows int) int { return 2 + 2*s.margin + s.pitch*rows + 1 }

// spacingIn returns the most generous spacing with which every box fits whole.
func (f *flow) spacingIn(height int) spacing {
	for _, s := range []spacing{{2, 1}, {1, 1}} {
		if !slices.ContainsFunc(f.columns, func(c column) bool { return s.tall(c.rows)*len(c.tasks) > height }) {
			return s
		}
	}
	return spacing{1, 0}
}

// rowY returns the line of the sheet's row i in view; -1 is its heading.
func (b box) rowY(i int) int { return b.y + 1 + b.margin + b.pitch*(i+1) }

// room returns how many rows fit.
func (b box) room() int { return max((b.height-b.tall(0))/b.pitch, 1) }

// port returns the line on which wires meet the box.
func (b box) port() int { return b.y + b.height/2 }

func (b box) right() int { return b.x + b.width }

// gapAfter returns the least room between column i and the next.
func (f *flow) gapAfter(i int) int {
	if f.columns[i].part == work && len(f.columns[i].tasks)+len(f.columns[i+1].tasks) > 2 || f.columns[i+1].part == input {
		return shuffleGap
	}
	return arrowGap
}

// widths shares out a width. Where not all columns fit, those far from the active one go narrow, and then out of view, at 0.
func (f *flow) widths(active, width int) (widths []int, spare int) {
	order := make([]int, len(f.columns))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(max(a-active, active-a), max(b-active, active-b)) })
	widths, spare = make([]int, len(order)), width
	near := func(i int) bool { return i >= active-1 && i <= active+1 }
	for _, i := range order {
		wanted, gap, inner := narrowBox, 0, active
		if near(i) {
			wanted = min(f.columns[i].width, max((width-arrowGap-shuffleGap)/3, narrowBox))
		}
		if i < active {
			gap, inner = f.gapAfter(i), i+1
		} else if i > active {
			gap, inner = f.gapAfter(i-1), i-1
		}
		if wanted+gap <= spare && (i == active || widths[inner] > 0) {
			widths[i], spare = wanted, spare-wanted-gap
		}
	}
	for _, i := range order {
		if more := f.columns[i].width - widths[i]; widths[i] > 0 && (more <= spare || near(i)) {
			widths[i], spare = widths[i]+min(more, spare), spare-min(more, spare)
		}
	}
	return widths, spare
}

// place lays the columns out in an area, and returns the boxes of each.
func (f *flow) place(at *cursor.Position, now moment, width, height int) [][]box {
	active := f.active(at)
	widths, spare := f.widths(active, width)
	shown, shuffles := 0, 0
	for i, w := range widths {
		if w > 0 {
			if shown++; i > 0 && widths[i-1] > 0 && f.gapAfter(i-1) == shuffleGap {
				shuffles++
			}
		}
	}
	share := min(spare/max(2*shown+3*shuffles, 1), 6) // each box and arrow gets one, and each shuffle four
	x := (spare - share*(2*shown-1+3*shuffles)) / 2
	boxes := make([][]box, len(f.columns))
	for i, c := range f.columns {
		if widths[i] == 0 {
			continue
		}
		boxes[i] = c.stack(at, now, f.spacingIn(height), height)
		for j := range boxes[i] {
			b := &boxes[i][j]
			b.x, b.width, b.narrow = x, widths[i]+share, widths[i] <= narrowBox || b.height < 4
			b.sheet = contentsOf(at, now, c.part, b.task, b.room())
		}
		if x += widths[i] + 2*share; i+1 < len(widths) {
			if x += f.gapAfter(i); f.gapAfter(i) == shuffleGap {
				x += 3 * share
			}
		}
	}
	return boxes
}

// stack sets a column's boxes one above another: as many as fit, around the task that the step concerns.
func (c column) stack(at *cursor.Position, now moment, s spacing, height int) []box {
	count := min(len(c.tasks), max(height/shortBox, 1))
	focus := slices.IndexFunc(c.tasks, func(task *trace.Task) bool { return task == nil || task.Last() >= at.Number })
	if focus < 0 {
		focus = len(c.tasks) - 1
	}
	for _, f := range now.flights {
		if i := slices.Index(c.tasks, f.to.task); i >= 0 && f.start <= now.elapsed {
			focus = i
		}
	}
	first := min(focus/count*count, len(c.tasks)-count)
	band := height / count
	tall := min(s.tall(c.rows), band)
	gap := min(band-tall, 3)
	top := (height - count*(tall+gap) + gap) / 2
	boxes := make([]box, count)
	for i := range boxes {
		boxes[i] = box{part: c.part, task: c.tasks[first+i], y: top + i*(tall+gap), height: tall, spacing: s}
	}
	return boxes
}
