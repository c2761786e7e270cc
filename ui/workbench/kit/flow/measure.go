package flow

import (
	"slices"
	"unicode"

	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/cursor"
)

const (
	narrowestBox = 14
	widestBox    = 64
	widestCell   = 56
	// snugBox is the width from which a box can do without more, by taking its values apart.
	snugBox = 30
)

// A size is the most that the boxes of a lane need.
type size struct {
	width, lines int
	aside        int   // the further width with which rows have their asides
	cells        []int // the width of each column of the rows
	gap          int   // to the next lane
	nested       bool  // whether it holds values that may be taken apart
}

// measure looks at some steps of the first tasks, which is all of a small run.
func (p *Picture) measure(at *cursor.Position) {
	const mostTasks, mostSteps, mostRows = 4, 48, 12
	t := at.Trace
	if p.chart != nil && p.chart.Trace == t {
		return
	}
	p.chart, p.sizes = scene.ChartOf(t), nil
	for i, lane := range p.chart.Lanes {
		s := size{width: narrowestBox, lines: 2, gap: max(text.Widest(labelOf(lane.Method, 0))+3, 5)}
		for _, task := range lane.Tasks[:min(len(lane.Tasks), mostTasks)] {
			steps := []int{t.Len()}
			for n := 0; lane.Part == scene.Work && n < min(task.Len(), mostSteps); n++ {
				steps = append(steps, task.First+n)
			}
			for _, step := range steps {
				then := scene.At(t, step)
				s.hold(at.Print, p.chart.Box(&then, i, task, mostRows))
			}
		}
		p.sizes = append(p.sizes, s)
	}
}

// hold makes s large enough for a box.
func (s *size) hold(printer show.Printer, b scene.Box) {
	t := tableOf(printer, b, s.cells)
	if len(t.widths) > 0 {
		s.cells = t.widths
	}
	inner, lines := t.width(), len(b.Rows)+len(b.Calls)+min(len(b.Heading), 1)
	for _, r := range slices.Concat(b.Rows, b.Calls) {
		if r.Aside != "" {
			s.aside = max(s.aside, text.Width(r.Aside)+2)
		}
		s.nested = s.nested || slices.ContainsFunc(r.Cells, isNested)
	}
	for _, r := range b.Calls {
		inner = max(inner, markWidth+branchWidth+packed(printer, r, widestCell).Width())
	}
	for _, field := range b.Statics {
		inner = max(inner, staticLabel(field).Width()+printer.Value(field.After, widestCell).Width())
		lines += 2
	}
	if b.Part == scene.Work {
		lines++ // for a remark
	}
	title := text.Width(b.Title+b.Label) + 7
	s.width, s.lines = min(max(s.width, inner+text.BoxWidth, title), widestBox), max(s.lines, lines)
}

func isNested(c scene.Cell) bool {
	branches, _ := c.Tree().Branches()
	return len(branches) > 0
}

// splitName breaks a long method's name between two of its words.
func splitName(name string) []string {
	const longest = 10
	if len(name) > longest {
		for i := longest - 1; i > 0; i-- {
			if unicode.IsUpper(rune(name[i])) {
				return []string{name[:i], name[i:]}
			}
		}
	}
	return []string{name}
}

// share divides room among boxes. Each gets the least that it can do with, and the keenest then get more first.
func share(wanted, keenness []int, room int) []int {
	widths := make([]int, len(wanted))
	for i := range widths {
		widths[i] = min(wanted[i], narrowestBox, room/len(wanted))
	}
	for _, width := range widths {
		room -= width
	}
	for ; room > 0; room-- {
		next := -1
		for i, width := range widths {
			if width < wanted[i] && (next < 0 || width*keenness[next] < widths[next]*keenness[i]) {
				next = i
			}
		}
		if next < 0 {
			break
		}
		widths[next]++
	}
	return widths
}
