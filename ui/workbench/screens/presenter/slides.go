package presenter

import (
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/trace"
	"udaflab/ui/lessons"
	"udaflab/ui/workbench/kit/lineup"
)

// A slide is a note, or the question that comes before it.
type slide struct {
	lessons.Stop
	asking bool
	coming int // the step whose code the question is about, or 0
	number int // of its note among those shown, from 0
	lineup *lineup.Lineup
}

func (s slide) showsRun() bool { return s.Title == "" && s.Checked == nil }

// A place is a step of a run, and the slide to show there.
type place struct {
	run   *lab.Run
	step  int
	slide int
}

const noSlide = -1

func slidesOf(stops []lessons.Stop) (slides []slide) {
	for i, stop := range stops {
		if stop.Question != nil {
			before := stop
			before.Step = max(stop.Step-1, 1)
			slides = append(slides, slide{Stop: before, asking: true, coming: stop.Coming(), number: i})
		}
		slides = append(slides, slide{Stop: stop, number: i, lineup: lineup.Of(stop)})
	}
	return slides
}

func (p *Presenter) presents(run *lab.Run) bool {
	return slices.ContainsFunc(p.slides, func(s slide) bool { return s.Run == run })
}

// shownIndex returns the slide at the cursor, or noSlide. None is shown on the way to another.
func (p *Presenter) shownIndex() int {
	at := p.cursor.At()
	here := func(s slide) bool { return s.Run == at.Run && s.Step == at.Number }
	switch {
	case p.motion.playing() && p.motion.target.step != at.Number:
		return noSlide
	case p.current >= 0 && p.current < len(p.slides) && here(p.slides[p.current]):
		return p.current
	}
	return slices.IndexFunc(p.slides, func(s slide) bool { return here(s) && s.showsRun() })
}

func (p *Presenter) shown() *slide {
	if i := p.shownIndex(); i != noSlide {
		return &p.slides[i]
	}
	return nil
}

func (p *Presenter) placeOf(i int) place { return place{p.slides[i].Run, p.slides[i].Step, i} }

func (p *Presenter) start() place {
	if len(p.slides) > 0 {
		return p.placeOf(0)
	}
	return place{p.cursor.At().Run, 1, noSlide}
}

// around returns the slides before and after the cursor. Either may be out of range.
func (p *Presenter) around() (before, after int) {
	if i := p.shownIndex(); i != noSlide {
		return i - 1, i + 1
	}
	at := p.cursor.At()
	before, after = noSlide, len(p.slides)
	for i, s := range p.slides {
		switch {
		case s.Run != at.Run:
		case s.Step > at.Number:
			return i - 1, i
		default:
			before, after = i, i+1
		}
	}
	return before, after
}

// next returns the next slide or, where there is none, the next milestone.
func (p *Presenter) next() (place, bool) {
	at := p.cursor.At()
	if _, after := p.around(); after < len(p.slides) {
		return p.placeOf(after), true
	}
	if at.Number == p.cursor.Len() || p.isTalk() && p.shown() != nil {
		return place{}, false
	}
	steps := milestones(at.Trace.TaskAt(at.Number+1), at.Trace)
	i, _ := slices.BinarySearch(steps, at.Number+1)
	return place{at.Run, steps[i], noSlide}, true
}

func (p *Presenter) previous() (place, bool) {
	at := p.cursor.At()
	if before, _ := p.around(); before >= 0 {
		return p.placeOf(before), true
	}
	if at.Number <= 1 || p.isTalk() && p.shown() != nil {
		return place{}, false
	}
	steps := milestones(at.Task, at.Trace)
	step := max(at.Task.First-1, 1)
	if i, _ := slices.BinarySearch(steps, at.Number); i > 0 {
		step = steps[i-1]
	}
	return place{at.Run, step, noSlide}, true
}

// milestones returns the steps of a task at which a run with no notes stops: just before
// the first thing leaves it and as each does, if they are few, and its last.
func milestones(task *trace.Task, t *trace.Trace) (steps []int) {
	const seldom = 8
	first, last := t.RowsAt(task.First-1), t.RowsAt(task.Last())
	if len(task.Sent)+last-first <= seldom {
		for _, shipment := range task.Sent {
			steps = append(steps, shipment.Ready.Step())
		}
		for _, birth := range t.Births[first:last] {
			steps = append(steps, birth.Ready.Step())
		}
	}
	slices.Sort(steps)
	if len(steps) > 0 {
		steps = slices.Insert(steps, 0, steps[0]-1)
	}
	steps = slices.DeleteFunc(steps, func(step int) bool { return step < task.First })
	return slices.Compact(append(steps, task.Last()))
}

// advance plays on. Pressed again on the way, it arrives at once.
func (p *Presenter) advance() {
	if p.motion.playing() && p.motion.target.step != p.cursor.Step() {
		p.jump(p.motion.target)
	} else if to, found := p.next(); found {
		p.play(to)
	}
}

func (p *Presenter) retreat() {
	if to, found := p.previous(); found {
		p.jump(to)
	}
}
