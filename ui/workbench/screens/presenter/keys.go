package presenter

import (
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// Keys implements screen.Screen.
func (p *Presenter) Keys() []screen.Binding {
	c := p.cursor
	if p.isTalk() && (c.Len() == 0 || p.waiting()) {
		return []screen.Binding{screen.Bind("r", "run it again", c.Reload).Hinted("again").Under("Present")}
	}
	atStart := func() string { return screen.When(c.Step() <= 1, "This is the first step.") }
	atEnd := func() string { return screen.When(c.Step() == c.Len(), "This is the last step.") }
	jump := func(to func(*cursor.Position) int) func() {
		return func() { p.jump(place{c.At().Run, to(c.At()), noSlide}) }
	}
	_, hasNext := p.next()
	_, hasPrevious := p.previous()
	// Some clickers send arrows, so in a talk those turn the slides.
	on, back, left, right := "pgdown space enter", "pgup backspace", "left h up k", "right l down j"
	leave := screen.Bind("V", "stop presenting", func() { p.app.Remove(p) }).Hinted("stop")
	if p.isTalk() {
		on, back, left, right = on+" right down", back+" left up", "h k", "l j"
		leave = screen.Bind("V", "stop presenting for a while, to play with this run", p.stepOut).Hinted("play with it")
	}
	return screen.Grouped("Present",
		screen.Bind(on, "play forward to the next note", p.advance).Hinted("next").
			Unless(!hasNext && !p.motion.playing(), "This is the end. g goes back to the start."),
		screen.Bind(back, "back to the previous note", p.retreat).Hinted("back").
			Unless(!hasPrevious, "This is the start."),
		screen.Bind(left, "back one call", jump(func(at *cursor.Position) int { return at.Number - 1 })).
			Hinted("step").Guarded(atStart),
		screen.Bind(right, "forward one call", func() { p.play(place{c.At().Run, c.Step() + 1, noSlide}) }).
			Hinted("step").Guarded(atEnd),
		screen.Bind("[", "previous task", jump((*cursor.Position).PreviousTask)).Guarded(atStart),
		screen.Bind("]", "next task", jump((*cursor.Position).NextTask)).Guarded(atEnd),
		screen.Bind("g home", "to the start", func() { p.jump(p.start()) }),
		screen.Bind("G end", "last step", jump(func(at *cursor.Position) int { return at.Trace.Len() })).Guarded(atEnd),
		leave,
	)
}

func (p *Presenter) stepOut() {
	if p.motion.playing() {
		p.jump(p.motion.target)
	}
	p.explore()
}
