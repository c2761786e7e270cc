package pane

import (
	"sort"

	"udaflab/ui/text"
)

// A blockList joins runs of lines into the rows of a Body, and draws only the runs that come into view.
type blockList struct {
	blocks []block
	length int
}

type block struct {
	start int
	draw  func() []text.Line
}

func (l *blockList) add(lines []text.Line) {
	l.postpone(len(lines), func() []text.Line { return lines })
}

// postpone adds a block of which only the length is known as yet.
func (l *blockList) postpone(length int, draw func() []text.Line) {
	l.blocks = append(l.blocks, block{l.length, draw})
	l.length += length
}

// at returns the index of the block that holds a row.
func (l *blockList) at(row int) int {
	return sort.Search(len(l.blocks), func(i int) bool { return l.blocks[i].start > row }) - 1
}

func (l *blockList) draw(from, to int) []text.Line {
	blocks := l.blocks[l.at(from):]
	var lines []text.Line
	for i := 0; i < len(blocks) && blocks[i].start < to; i++ {
		lines = append(lines, blocks[i].draw()...)
	}
	return lines[min(from-blocks[0].start, len(lines)):min(to-blocks[0].start, len(lines))]
}
