package tutor

import (
	"slices"
	"strings"

	"udaflab/ui/highlight"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/lineup"
	"udaflab/ui/workbench/kit/pane"
)

// arrange puts the lesson in charge of the stepper's panes.
func (t *Tutor) arrange() {
	standard := pane.Standard()
	source := standard[slices.IndexFunc(standard, func(p pane.Pane) bool { return p.Name() == pane.Source })]
	t.Deck.Replace(comingSource{source, t})
	t.Deck.Replace(lineup.Pane(t.shownLineup))
	t.Deck.Spotlight(func() string {
		if t.inPlace() {
			return t.stop().Pane
		}
		return ""
	})
	t.Deck.Layout = t.layout
	t.Unfold()
}

func (t *Tutor) shownLineup() *lineup.Lineup {
	if t.inPlace() {
		return t.lineup
	}
	return nil
}

// subject returns the pane that the page is about.
func (t *Tutor) subject() pane.Name {
	switch stop := t.stop(); {
	case t.exercising():
		return pane.Source
	case stop == nil:
		return pane.Result
	case stop.Pane == "" || stop.Pane == "call":
		return pane.Buffers
	default:
		return pane.Name(strings.ToUpper(stop.Pane[:1]) + stop.Pane[1:])
	}
}

// layout leaves out the list of calls, which gives the next one away, unless a note points at it.
func (t *Tutor) layout(area pane.Rect, needs func(pane.Name, int) int) []pane.Slot {
	if t.shownLineup() != nil {
		return []pane.Slot{pane.In(area, lineup.Name)}
	}
	if t.Deck.ShowsFlow() {
		return []pane.Slot{pane.In(area, pane.Flow)}
	}
	subject := t.subject()
	if area.Height < 10 {
		return []pane.Slot{pane.In(area, subject, pane.Call)}
	}
	call, rest := area.Top(min(max(needs(pane.Call, area.Width), 6), area.Height*45/100))
	if !t.roomy || rest.Height < 10 {
		return append([]pane.Slot{pane.In(call, pane.Call)}, pair(rest, subject, needs)...)
	}
	left, rest := rest.Left(max(area.Width*30/100, 36))
	middle, source := rest.Left(rest.Width * 47 / 100)
	plan, input := left.Top(min(max(needs(pane.Plan, left.Width), 5), left.Height*60/100))
	state, output := middle.Top(middle.Height / 2)
	if subject != pane.Calls {
		subject = pane.Plan
	}
	return []pane.Slot{pane.In(call, pane.Call), pane.In(plan, subject), pane.In(input, pane.Input),
		pane.In(state, pane.Buffers, pane.Forwards), pane.In(output, pane.Shuffle, pane.Result),
		pane.In(source, pane.Source)}
}

// pair sets the subject beside the function's state or, if it is that, beside the input.
func pair(area pane.Rect, subject pane.Name, needs func(pane.Name, int) int) []pane.Slot {
	state := pane.Buffers
	if needs(state, area.Width) == 0 {
		state = pane.Forwards
	}
	left, right := area.Left(area.Width * 47 / 100)
	switch {
	case area.Width < 64:
		return []pane.Slot{pane.In(area, subject)}
	case subject == pane.Buffers || subject == pane.Forwards:
		return []pane.Slot{pane.In(left, pane.Input), pane.In(right, state)}
	case subject == pane.Source:
		left, right = area.Left(area.Width * 40 / 100)
		fallthrough
	case subject == pane.Result || subject == pane.Shuffle:
		return []pane.Slot{pane.In(left, state), pane.In(right, subject)}
	}
	return []pane.Slot{pane.In(left, subject), pane.In(right, state)}
}

// coming returns the step whose code an open question is about, or 0.
func (t *Tutor) coming() int {
	if !t.inPlace() || !t.asks(t.page) || t.stop().Pane != "source" || t.stop().Question.Coming == "" {
		return 0
	}
	return t.stop().Step
}

// comingSource is the Source pane, except that a question which points at it shows the method that is about to run.
type comingSource struct {
	pane.Pane
	tutor *Tutor
}

func (s comingSource) Body(at *cursor.Position, width, height int) pane.Body {
	coming := s.tutor.coming()
	if coming == 0 {
		return s.Pane.Body(at, width, height)
	}
	frame, atHand := at.Trace.FrameAtHand(coming)
	if !atHand {
		return s.Pane.Body(at, width, height)
	}
	place := frame.After.Method
	file := frame.Site.Function.Info().Span(place).File
	if file == nil {
		return s.Pane.Body(at, width, height)
	}
	all := highlight.File(file)
	var lines []text.Line
	for _, line := range all[min(place.Line-1, len(all)):min(place.EndLine, len(all))] {
		lines = append(lines, line.Cut(width))
	}
	body := pane.Lines(lines)
	body.Note = text.Styled(theme.Muted, "about to run")
	return body
}
