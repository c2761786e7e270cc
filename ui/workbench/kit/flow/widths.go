package flow

import (
	"slices"

	"udaflab/ui/scene"
)

func (p *Picture) snug(lane int) int { return p.sizes[lane].snug(p.chart.Lanes[lane].Part) }

// fitsAcross reports whether lanes [from, to] fit in a width, with their arrows.
func (p *Picture) fitsAcross(from, to, width int) bool {
	for i := from; i <= to; i++ {
		width -= p.snug(i) + p.sizes[i].gap
	}
	return width+p.sizes[to].gap >= 0
}

// widths shares out the width among a flow's columns and the gaps after them. They stay the same from step to step
// if they can. Where the values are too wide for that, those that the step is about take the room of the rest.
func (p *Picture) widths(f scene.Flow, width int) (boxes, gaps []int, margin int) {
	count := len(f.Columns)
	own := func(i int) size { return p.sizes[f.Columns[i].Lane] }
	receivers := 0 // the room in which a box of what a task has sent says where each row went
	if f.Columns[count-1].Boxes[0].Outgoing {
		receivers = receiverWidth
	}
	cramped := !p.fitsAcross(f.Columns[0].Lane, f.Columns[count-1].Lane, width-receivers)
	boxes, gaps = make([]int, count), make([]int, count)
	for i := range count - 1 {
		gaps[i] = min(own(i).gap, max(width/6, 2))
		if cramped && !slices.ContainsFunc(f.Arrows, func(a scene.Arrow) bool { return a.Lit && a.From.Column == i }) {
			gaps[i] = min(gaps[i], 3)
		}
	}
	room := grow(boxes, width-sum(gaps), func(int) int { return narrowestBox })
	if room > 2*receivers && (!cramped || keen(f, count-1)) {
		room -= receivers
	} else {
		receivers = 0
	}
	ifKeen := func(most int) func(int) int {
		return func(i int) int {
			b := f.Columns[i].Boxes[0]
			if cramped && (!keen(f, i) || b.Part != scene.Work && len(b.Rows) == 0) {
				return 0
			}
			return min(own(i).tight, most)
		}
	}
	if cramped {
		room = grow(boxes, room, ifKeen(snugBox-4))
		room = grow(boxes, room, func(i int) int { return min(own(i).tight, narrowestBox+5) })
		room = grow(boxes, room, ifKeen(snugBox+6))
	}
	room = grow(boxes, room, func(i int) int { return p.snug(f.Columns[i].Lane) })
	room = grow(boxes, room, func(i int) int {
		if f.Columns[i].Boxes[0].Part != scene.Work {
			return 0
		}
		return min(own(i).tight, snugBox+6)
	})
	room = grow(boxes, room, ifKeen(widestBox))
	for i := range count - 1 { // an arrow that gave up its name may have it back
		if more := min(own(i).gap, max(width/6, 2)) - gaps[i]; more <= room {
			gaps[i], room = gaps[i]+more, room-more
		}
	}
	room = grow(boxes, room, func(i int) int { return own(i).width })
	for i := range boxes {
		if own(i).aside <= room {
			boxes[i], room = boxes[i]+own(i).aside, room-own(i).aside
		}
	}
	boxes[count-1] += receivers
	air := max(min(room/(3*count), 3), 0)
	for i := range boxes {
		boxes[i], room = boxes[i]+air, room-air
		if gaps[i] > 0 {
			gaps[i], room = gaps[i]+2*air, room-2*air
		}
	}
	return boxes, gaps, max(min(room, max(room/2, 1)), 0)
}

// keen reports whether the step is about a column: it has the task in hand, or an end of a lit arrow.
func keen(f scene.Flow, column int) bool {
	touches := func(a scene.Arrow) bool { return a.Lit && (a.From.Column == column || a.To.Column == column) }
	inHand := func(b scene.Box) bool { return b.Progress == scene.Here || b.Progress == scene.Failed }
	return slices.ContainsFunc(f.Arrows, touches) || slices.ContainsFunc(f.Columns[column].Boxes, inHand)
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// grow widens boxes towards what they want, the narrowest first, and returns the room that is left.
func grow(widths []int, room int, wanted func(i int) int) int {
	for ; room > 0; room-- {
		next := -1
		for i, width := range widths {
			if width < wanted(i) && (next < 0 || width < widths[next]) {
				next = i
			}
		}
		if next < 0 {
			break
		}
		widths[next]++
	}
	return room
}
