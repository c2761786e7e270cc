// Package presenter shows a run to a room: its flow, and one key to the next note.
package presenter

import (
	"cmp"
	"context"

	"udaflab/sim/lab"
	"udaflab/sim/words"
	"udaflab/ui/lessons"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/flow"
	"udaflab/ui/workbench/kit/screen"
)

// A Presenter is the screen. It moves the cursor that it is given, so leaving it keeps the place.
type Presenter struct {
	app    *screen.App
	lab    *lab.Lab
	cursor *cursor.Cursor
	query  func(*cursor.Position) text.Line

	slides    []slide
	current   int // indexes slides; it counts only while the cursor is at that slide
	preparing screen.Job
	picture   flow.Picture
	motion    motion
}

// Open presents the run of a cursor that has steps. Query draws a position's query on one line.
func Open(app *screen.App, l *lab.Lab, c *cursor.Cursor, query func(*cursor.Position) text.Line) *Presenter {
	p := &Presenter{app: app, lab: l, cursor: c, query: query}
	app.Push(p)
	p.Refresh()
	return p
}

// Refresh finds the notes again if the run on screen is new to them, as after a save.
func (p *Presenter) Refresh() {
	run := p.cursor.At().Run
	if p.presents(run) || len(run.Spec.Scenario.Lesson.Notes) == 0 {
		return
	}
	p.app.Start(&p.preparing, "finding the notes", func(ctx context.Context, _ screen.Report) func() {
		stops, lost := lessons.Prepare(ctx, p.lab, run.Spec, run)
		slides := slidesOf(stops)
		return func() {
			p.slides, p.current = slides, 0
			if len(lost) > 0 {
				p.app.Warn(words.Count(len(lost), "note") + " left out: " + lost[0].Error())
			}
		}
	})
}

// Close implements screen.Closer.
func (p *Presenter) Close() {
	p.preparing.Abandon()
	p.motion.stop()
}

// Keys implements screen.Screen.
func (p *Presenter) Keys() []screen.Binding {
	c := p.cursor
	atStart := func() string { return screen.When(c.Step() <= 1, "This is the first step.") }
	atEnd := func() string { return screen.When(c.Step() == c.Len(), "This is the last step.") }
	jump := func(to func(*cursor.Position) int) func() {
		return func() { p.jump(place{c.At().Run, to(c.At()), noSlide}) }
	}
	_, hasNext := p.next()
	_, hasPrevious := p.previous()
	return screen.Grouped("Present",
		screen.Bind("pgdown space enter", "play on to the next note", p.advance).Hinted("next").
			Unless(!hasNext && !p.motion.playing(), "This is the end. g goes back to the start."),
		screen.Bind("pgup backspace", "back to the previous note", p.retreat).Hinted("back").
			Unless(!hasPrevious, "This is the start."),
		screen.Bind("left h up k", "back one call", jump(func(at *cursor.Position) int { return at.Number - 1 })).
			Hinted("step").Guarded(atStart),
		screen.Bind("right l down j", "forward one call", func() { p.play(place{c.At().Run, c.Step() + 1, noSlide}) }).
			Hinted("step").Guarded(atEnd),
		screen.Bind("[", "previous task", jump((*cursor.Position).PreviousTask)).Guarded(atStart),
		screen.Bind("]", "next task", jump((*cursor.Position).NextTask)).Guarded(atEnd),
		screen.Bind("g home", "to the start", func() { p.jump(p.start()) }),
		screen.Bind("G end", "last step", jump(func(at *cursor.Position) int { return at.Trace.Len() })).Guarded(atEnd),
		screen.Bind("V", "stop presenting", func() { p.app.Remove(p) }).Hinted("stop"),
	)
}

// Point implements screen.Pointer: a click goes on, and the wheel goes either way.
func (p *Presenter) Point(mouse screen.Mouse) {
	if mouse.Wheel < 0 {
		p.retreat()
	} else {
		p.advance()
	}
}

// View implements screen.Screen.
func (p *Presenter) View(width, height int) []text.Line {
	at := p.cursor.At()
	if at.Number == 0 {
		return text.Paragraph(0, cmp.Or(problemOf(p.cursor), "There are no calls to present."), width)
	}
	top, bottom := p.header(at, width, height), p.caption(at, width, height)
	room := max(height-len(top)-len(bottom), 0)
	var middle []text.Line
	if s := p.shown(); s != nil && s.lineup != nil {
		middle = s.lineup.Centred(width, room)
	} else {
		p.picture.Pointed, p.picture.Travel = "", p.motion.travel(&at.Scene)
		if s != nil {
			p.picture.Pointed = s.Pane
		}
		middle = p.picture.Centred(at, width, room)
	}
	middle = append(middle, make([]text.Line, max(room-len(middle), 0))...)
	return append(append(top, middle[:room]...), bottom...)
}

func problemOf(c *cursor.Cursor) string {
	if err := c.Problem(); err != nil {
		return err.Error()
	}
	return ""
}
