package picture

import (
	"slices"
	"strings"

	"udaflab/sim/lang"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
)

const (
	margin      = 4
	boxGap      = 16 // between the boxes of a column
	fall        = 36 // between boxes that stand one above another
	mostBoxes   = 3
	mostSamples = 300
	widestWhole = 1900
)

// A Layout is a way to arrange a run's boxes. Its size is the same at every step.
type Layout struct {
	Width, Height int

	whole, tall bool
	lines       []int // by lane
}

// A Painter draws the steps of one run.
type Painter struct {
	// Layouts has the widest first: the whole run if that is not too wide, the task in hand from left to right,
	// and the same from top to bottom.
	Layouts []*Layout

	sheet   *Sheet
	chart   *scene.Chart
	printer show.Printer
	lanes   []lane
}

// For returns a painter whose boxes have room for some scenes, of which there must be at least one.
func For(sheet *Sheet, scenes []scene.Scene) *Painter {
	t := scenes[0].Trace
	p := &Painter{sheet: &Sheet{}, chart: scene.ChartOf(t), printer: show.For(t)}
	p.lanes = make([]lane, len(p.chart.Lanes))
	p.Layouts = []*Layout{{whole: true}, {}, {tall: true}}
	flows := make([][]scene.Flow, len(p.Layouts))
	for i, l := range p.Layouts {
		count := min(len(scenes), mostSamples)
		for n := range count {
			flows[i] = append(flows[i], p.flow(l, &scenes[(n+1)*len(scenes)/count-1]))
		}
		eachBox(flows[i], func(lane int, b scene.Box) { p.hold(&p.lanes[lane], b) })
	}
	for i := range p.lanes {
		p.lanes[i].squeeze()
	}
	for i, l := range p.Layouts {
		p.measure(l, flows[i])
	}
	p.Layouts = slices.DeleteFunc(p.Layouts, func(l *Layout) bool { return l.whole && l.Width > widestWhole })
	p.sheet = sheet // what was drawn only to be measured is dropped
	return p
}

func eachBox(flows []scene.Flow, visit func(lane int, b scene.Box)) {
	for _, f := range flows {
		for _, column := range f.Columns {
			for _, b := range column.Boxes {
				visit(column.Lane, b)
			}
		}
	}
}

func (p *Painter) measure(l *Layout, flows []scene.Flow) {
	l.lines = slices.Repeat([]int{2}, len(p.lanes))
	eachBox(flows, func(lane int, b scene.Box) {
		l.lines[lane] = max(l.lines[lane], linesOf(p.strips(b, p.lanes[lane])))
	})
	for _, f := range flows {
		_, size := p.arrange(l, f)
		l.Width, l.Height = max(l.Width, size.x), max(l.Height, size.y)
	}
}

func (p *Painter) flow(l *Layout, s *scene.Scene) scene.Flow {
	crowded := slices.ContainsFunc(p.chart.Lanes, func(l scene.Lane) bool { return len(l.Tasks) > 2 })
	switch {
	case l.whole && crowded:
		return p.chart.Whole(s, mostBoxes, 4)
	case l.whole:
		return p.chart.Whole(s, mostBoxes, 6)
	case l.tall:
		return p.chart.Following(s, 4)
	}
	return p.chart.Following(s, 8)
}

// arrange places a flow's boxes, in the middle of the layout, and returns the room that they need.
func (p *Painter) arrange(l *Layout, f scene.Flow) (frames [][]frame, size point) {
	size = point{margin, margin}
	foot := 0 // for the count of the boxes that are left out
	if slices.ContainsFunc(f.Columns, func(c scene.Column) bool { return c.Above+c.Below > 0 }) {
		foot = LineHeight
	}
	for i, column := range f.Columns {
		box := frame{
			width:  boxLeft + p.lanes[column.Lane].width*CellWidth + boxRight,
			height: boxTop + l.lines[column.Lane]*LineHeight + boxBottom,
		}
		if l.tall {
			box.point, box.width = point{margin, size.y}, boxLeft+widestRow*CellWidth+boxRight
			frames, size = append(frames, []frame{box}), point{box.width + 2*margin, size.y + box.height + fall}
			continue
		}
		// Each box has an equal share of the height, so that a task stands level with what it reads.
		share := (l.Height - foot) / len(column.Boxes)
		height := len(column.Boxes)*(box.height+boxGap) + foot
		frames = append(frames, nil)
		for n := range column.Boxes {
			box.point = point{size.x, n*share + share/2 - box.height/2}
			frames[i] = append(frames[i], box)
		}
		size = point{size.x + box.width + margin, max(size.y, height)}
		if i < len(f.Columns)-1 {
			size.x += gapAfter(p.chart.Lanes[column.Lane], len(column.Boxes)+len(f.Columns[i+1].Boxes) > 2)
		}
	}
	if l.tall {
		size.y -= fall - boxGap
	}
	for _, column := range frames {
		for n := range column {
			column[n].x += max(l.Width-size.x, 0) / 2
		}
	}
	return frames, size
}

// Draw returns a step as SVG, in a layout's size.
func (p *Painter) Draw(l *Layout, s *scene.Scene, m Motion) string {
	f := p.flow(l, s)
	frames, _ := p.arrange(l, f)
	inHand, _ := p.chart.InHand(s)
	var boxes strings.Builder
	for i, column := range f.Columns {
		for n, b := range column.Boxes {
			boxes.WriteString(p.box(b, p.lanes[column.Lane], &frames[i][n], b.Task == inHand))
		}
		if more := column.Above + column.Below; more > 0 {
			last, label := frames[i][len(frames[i])-1], lang.Sprintf("and %s more like these", words.Number(more))
			boxes.WriteString(Text("more", last.x+last.width/2, last.y+last.height+LineHeight+2, text.Plain(label)))
		}
	}
	return p.sheet.use(arrows(l, f, frames), 0, 0) + boxes.String() + p.travellers(l, f, frames, m)
}
