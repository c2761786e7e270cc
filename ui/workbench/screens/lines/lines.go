// Package lines is the screen that walks through one call of a script, line by line.
// It replays the call once, and then moves either way among the stops that the replay saw.
package lines

import (
	"context"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/sim/trace"
	"udaflab/ui/highlight"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// A Host is what a Walk needs of the screen that it is opened from.
type Host struct {
	Header func(width, height int) []text.Line
	Edit   func(place source.Span)
}

// A Walk is the screen. It shows the call at its cursor, and moves that from call to call.
type Walk struct {
	app    *screen.App
	cursor *cursor.Cursor
	host   Host

	open      bool
	replaying screen.Job
	call      call
	index     int // of the stop, in call.stops

	highlighted     highlight.Cache
	code, variables pane
}

// A call is a step as its replay saw it.
type call struct {
	trace.Step
	trace.Detail
	at    *cursor.Position
	file  *source.File
	stops []lifecycle.Line // never empty
}

// A pane is a box that scrolls.
type pane struct {
	widget.List
	x, y, width, height int  // as last drawn
	following           bool // it has been scrolled to the stop
}

// New returns a walk that is not open yet.
func New(app *screen.App, c *cursor.Cursor, host Host) *Walk {
	w := &Walk{app: app, cursor: c, host: host}
	w.replaying.Stopped = func() { app.Remove(w) }
	return w
}

// Obstacle says why a position's call cannot be stepped into, or returns "".
func Obstacle(at *cursor.Position) string {
	if at.Number == 0 {
		return "There are no calls to step into."
	}
	switch at.Site.Function.Info().Language {
	case lifecycle.Starlark:
		return ""
	case lifecycle.Java:
		return at.Site.Name + " is in Java; only a script can be followed line by line."
	}
	return at.Site.Name + " is built in; only a script can be followed line by line."
}

// Open steps into the cursor's call. From a forward, it goes to the line that made that.
func (w *Walk) Open() {
	at := w.cursor.At()
	step, forwards := callOf(at)
	w.load(step, func(stops []lifecycle.Line) int {
		return slices.IndexFunc(stops, func(stop lifecycle.Line) bool { return len(stop.Forwards) >= forwards }) - 1
	})
}

// callOf returns the call that a position is in, and how many rows that has forwarded by then.
func callOf(at *cursor.Position) (step, forwards int) {
	for step = at.Number; step > at.Task.First; step-- {
		if earlier := at.Trace.Step(step); earlier.Site == at.Site {
			if !earlier.Method.Plays(lifecycle.Forwards) {
				break
			}
			forwards++
		}
	}
	return step, forwards
}

// Refresh follows the cursor to a new run, if the walk is open or opening, and keeps to the same line.
func (w *Walk) Refresh() {
	at := w.cursor.At()
	switch {
	case Obstacle(at) != "":
		w.replaying.Abandon()
		w.app.Remove(w)
	case !w.open:
		if w.replaying.Running() {
			w.Open()
		}
	default:
		step, _ := callOf(at)
		w.load(step, func(stops []lifecycle.Line) int {
			return sameStop(w.call, w.index, at.Site.Function.Info().Sources[0], stops)
		})
	}
}

// sameStop finds a stop again after an edit: as the same running of a line with the same text, or else by its number.
func sameStop(old call, index int, file *source.File, stops []lifecycle.Line) int {
	if old.stops[index].End {
		return len(stops) - 1
	}
	passes := func(file *source.File, stops []lifecycle.Line) (indexes []int) {
		wanted, code := text.Lines(old.file.Text)[old.stops[index].Location.Line-1], text.Lines(file.Text)
		for i, stop := range stops {
			if !stop.End && code[stop.Location.Line-1] == wanted {
				indexes = append(indexes, i)
			}
		}
		return indexes
	}
	if pass, now := slices.Index(passes(old.file, old.stops), index), passes(file, stops); pass < len(now) {
		return now[pass]
	}
	return index
}

// load replays a step, and shows it at the stop that pick chooses.
func (w *Walk) load(step int, pick func(stops []lifecycle.Line) int) {
	at := w.cursor.At()
	loaded := call{Step: at.Trace.Step(step), at: at}
	loaded.file = loaded.Site.Function.Info().Sources[0]
	w.app.Start(&w.replaying, "replaying "+loaded.Task.Name, func(ctx context.Context, _ screen.Report) func() {
		var err error
		loaded.Detail, err = at.Trace.Inspect(ctx, step, lifecycle.LookLines)
		loaded.stops = loaded.After.Lines
		return func() {
			switch {
			case err != nil:
				w.refuse("The replay failed: " + err.Error())
			case len(loaded.stops) == 0:
				w.refuse(loaded.Method.String() + " ran no line of " + loaded.Site.Name + ".")
			case w.open || w.cursor.Step() == at.Number: // the user may have stepped on
				w.show(loaded, pick(loaded.stops))
			}
		}
	})
}

func (w *Walk) refuse(reason string) {
	w.app.Remove(w)
	w.app.Warn(reason)
}

func (w *Walk) show(loaded call, index int) {
	w.call = loaded
	w.seek(index)
	if !w.open {
		w.open = true
		w.app.Push(w)
	}
}

func (w *Walk) seek(index int) {
	w.index = max(min(index, len(w.call.stops)-1), 0)
	w.code.following, w.variables.following = false, false
}

func (w *Walk) stop() lifecycle.Line { return w.call.stops[w.index] }

// line returns the number of the line that the stop is at.
func (w *Walk) line() int {
	if w.failed() && w.call.Failure.Location.Line > 0 {
		return w.call.Failure.Location.Line
	}
	return w.stop().Location.Line
}

func (w *Walk) failed() bool { return w.stop().End && w.call.Failure != nil }

// Close implements screen.Closer.
func (w *Walk) Close() {
	w.open = false
	w.replaying.Abandon()
}
