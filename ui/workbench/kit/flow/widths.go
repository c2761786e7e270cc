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

// widths shares out the width among a flow's columns and the gaps after them. It goes by their lanes and never by
// the step, so nothing moves. Where room is short, the arrows keep their names, and what a task reads and holds
// comes before what it has sent.
func (p *Picture) widths(f scene.Flow, width int) (boxes, gaps []int, margin int) {
	count := len(f.Columns)
	own := func(i int) size { return p.sizes[f.Columns[i].Lane] }
	isTask := func(i int) bool { return f.Columns[i].Boxes[0].Part == scene.Work }
	boxes, gaps = make([]int, count), make([]int, count)
	for i := range count - 1 {
		gaps[i] = min(own(i).gap, max(width/6, 2))
	}
	room := width - sum(gaps)
	widen := func(task, read, sent int) {
		room = grow(boxes, room, func(i int) int {
			switch snug := p.snug(f.Columns[i].Lane); {
			case isTask(i):
				return min(snug, task)
			case i < count-1:
				return min(snug, read)
			default:
				return min(snug, sent)
			}
		})
	}
	const plainRows, openTree = narrowestBox + 5, snugBox - 2 // the widths in which these begin to read well
	widen(openTree, plainRows, plainRows)
	receivers := 0 // the further room in which a box of what a task has sent says where each row went
	if sent := own(count - 1).own; f.Columns[count-1].Boxes[0].Outgoing {
		receivers = max(borderWidth+markWidth+sum(sent)+len(sent)-1+receiverWidth-boxes[count-1], 0)
	}
	if receivers > room {
		receivers = 0
	}
	room -= receivers
	widen(0, openTree, 0)
	widen(snugBox, snugBox, snugBox)
	room = grow(boxes, room, func(i int) int {
		if !isTask(i) {
			return 0
		}
		return min(own(i).tight, snugBox+6)
	})
	room = grow(boxes, room, func(i int) int { return own(i).tight })
	room = grow(boxes, room, func(i int) int { return own(i).width })
	for i := range boxes {
		if own(i).aside <= room {
			boxes[i], room = boxes[i]+own(i).aside, room-own(i).aside
		}
	}
	boxes[count-1] += receivers
	for i := range count - 1 { // a long name goes on one line if it can
		if more := len(p.chart.Lanes[f.Columns[i].Lane].Method) + 2 - gaps[i]; more > 0 && more <= room {
			gaps[i], room = gaps[i]+more, room-more
		}
	}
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
