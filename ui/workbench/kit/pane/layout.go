package pane

import "udaflab/ui/text"

// A Rect is an area of the screen.
type Rect struct{ X, Y, Width, Height int }

// Top splits off the first lines of r.
func (r Rect) Top(height int) (top, rest Rect) {
	height = max(min(height, r.Height), 0)
	return Rect{r.X, r.Y, r.Width, height}, Rect{r.X, r.Y + height, r.Width, r.Height - height}
}

// Left splits off the first columns of r.
func (r Rect) Left(width int) (left, rest Rect) {
	width = max(min(width, r.Width), 0)
	return Rect{r.X, r.Y, width, r.Height}, Rect{r.X + width, r.Y, r.Width - width, r.Height}
}

func (r Rect) holds(x, y int) bool {
	return x >= r.X && x < r.X+r.Width && y >= r.Y && y < r.Y+r.Height
}

// A Slot is an area, and the panes that take turns in it.
type Slot struct {
	Rect
	Panes []Name
}

// In returns the slot for panes in an area.
func In(area Rect, panes ...Name) Slot { return Slot{area, panes} }

// A Layout divides an area among slots, in the order in which Tab visits them.
// Needs gives the height at which a pane of some width, border included, shows everything; 0 if it is Absent.
type Layout func(area Rect, needs func(pane Name, width int) int) []Slot

// Responsive is the stepper's layout: it shows as many panes as have room to be read.
func Responsive(area Rect, needs func(Name, int) int) []Slot {
	switch {
	case needs(Calls, area.Width) == 0:
		return withoutSteps(area, needs)
	case area.Width >= 110 && area.Height >= 28:
		return roomy(area, needs)
	case area.Width >= 64 && area.Height >= 16:
		return compact(area, needs)
	}
	call, rest := area.Top(min(max(needs(Call, area.Width), 6), area.Height-3))
	if area.Height < 9 {
		return []Slot{In(area, Call, Buffers, Forwards, Input, Shuffle, Result, Plan, Source, Calls)}
	}
	return []Slot{In(call, Call), In(rest, Buffers, Forwards, Input, Shuffle, Result, Plan, Source, Calls)}
}

func between(least, wanted, most int) int { return max(min(wanted, most), least) }

func compact(area Rect, needs func(Name, int) int) []Slot {
	call, rest := area.Top(between(6, needs(Call, area.Width), area.Height/2))
	left, right := rest.Left(min(area.Width*46/100, 52))
	plan, data := left.Top(between(4, needs(Plan, left.Width), left.Height*54/100))
	state, source := right.Top(right.Height * 54 / 100)
	return []Slot{
		In(call, Call), In(plan, Plan, Calls), In(state, Buffers, Forwards),
		In(data, Input, Shuffle, Result), In(source, Source),
	}
}

func roomy(area Rect, needs func(Name, int) int) []Slot {
	left, right := area.Left(between(38, area.Width*29/100, 58))
	plan, left := left.Top(between(7, needs(Plan, left.Width), left.Height*38/100))
	input, calls := left.Top(left.Height * 42 / 100)
	call, right := right.Top(between(5+text.BoxHeight, needs(Call, right.Width), right.Height*45/100))
	middle, bottom := right.Top(right.Height - area.Height*30/100)
	state, source := middle.Left(max(middle.Width*47/100, min(middle.Width*56/100, 44)))
	slots := []Slot{
		In(plan, Plan), In(input, Input), In(calls, Calls),
		In(call, Call), In(state, Buffers, Forwards), In(source, Source),
	}
	if needs(Shuffle, state.Width) == 0 {
		return append(slots, In(bottom, Result))
	}
	shuffle, result := bottom.Left(state.Width)
	return append(slots, In(shuffle, Shuffle), In(result, Result))
}

func withoutSteps(area Rect, needs func(Name, int) int) []Slot {
	call, rest := area.Top(min(needs(Call, area.Width), area.Height/2))
	if area.Width < 100 {
		return []Slot{In(call, Call), In(rest, Result, Plan, Shuffle)}
	}
	plan, result := rest.Left(38)
	return []Slot{In(call, Call), In(plan, Plan), In(result, Result, Shuffle)}
}
