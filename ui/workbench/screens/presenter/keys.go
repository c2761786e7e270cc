package presenter

import (
	"udaflab/sim/lang"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
)

// Keys implements screen.Screen.
func (p *Presenter) Keys() []screen.Binding {
	c := p.cursor
	if p.isTalk() && (c.Len() == 0 || p.waiting()) {
		return []screen.Binding{screen.Bind("r", lang.T("run it again"), c.Reload).Hinted(lang.T("again")).
			Under(lang.T("Present"))}
	}
	atStart := func() string { return screen.When(c.Step() <= 1, lang.T("This is the first step.")) }
	atEnd := func() string { return screen.When(c.Step() == c.Len(), lang.T("This is the last step.")) }
	jump := func(to func(*cursor.Position) int) func() {
		return func() { p.jump(place{c.At().Run, to(c.At()), noSlide}) }
	}
	_, hasNext := p.next()
	_, hasPrevious := p.previous()
	// Some clickers send arrows, so in a talk those turn the slides.
	on, back, left, right := "pgdown space enter", "pgup backspace", "left h up k", "right l down j"
	leave := screen.Bind("V", lang.T("stop presenting"), func() { p.app.Remove(p) }).Hinted(lang.T("stop"))
	if p.isTalk() {
		on, back, left, right = on+" right down", back+" left up", "h k", "l j"
		leave = screen.Bind("V", lang.T("stop presenting for a while, to play with this run"), p.stepOut).
			Hinted(lang.T("play with it"))
	}
	return screen.Grouped(lang.T("Present"),
		screen.Bind(on, lang.T("play forward to the next note"), p.advance).Hinted(lang.T("next")).
			Unless(!hasNext && !p.motion.playing(), lang.T("This is the end. g goes back to the start.")),
		screen.Bind(back, lang.T("back to the previous note"), p.retreat).Hinted(lang.T("back")).
			Unless(!hasPrevious, lang.T("This is the start.")),
		screen.Bind(left, lang.T("back one call"), jump(func(at *cursor.Position) int { return at.Number - 1 })).
			Hinted(lang.T("step")).Guarded(atStart),
		screen.Bind(right, lang.T("forward one call"), func() { p.play(place{c.At().Run, c.Step() + 1, noSlide}) }).
			Hinted(lang.T("step")).Guarded(atEnd),
		screen.Bind("[", lang.T("previous task"), jump((*cursor.Position).PreviousTask)).Guarded(atStart),
		screen.Bind("]", lang.T("next task"), jump((*cursor.Position).NextTask)).Guarded(atEnd),
		screen.Bind("g home", lang.T("to the start"), func() { p.jump(p.start()) }),
		screen.Bind("G end", lang.T("last step"), jump(func(at *cursor.Position) int { return at.Trace.Len() })).
			Guarded(atEnd),
		leave,
	)
}

func (p *Presenter) stepOut() {
	if p.motion.playing() {
		p.jump(p.motion.target)
	}
	p.explore()
}
