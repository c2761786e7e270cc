package tutor

import (
	"strings"

	"udaflab/ui/workbench/kit/lineup"
	"udaflab/ui/workbench/kit/pane"
)

// arrange puts the lesson in charge of the stepper's panes.
func (t *Tutor) arrange() {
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
	if t.Deck.ShowsFlow() || t.veiled() {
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

// veiled reports whether a question is open about a call that is still to come. Only the flow shows then,
// since it can leave out what would tell.
func (t *Tutor) veiled() bool {
	return t.asks(t.page) && t.Cursor.At().Run == t.stop().Run && t.Cursor.Step() <= t.stepOf(t.page)
}

// dress has the flow show only what the page is about.
func (t *Tutor) dress() {
	p := &t.Deck.Picture
	p.Narrated, p.Spare, p.Asking, p.Coming = true, t.inPlace(), "", 0
	if t.veiled() {
		p.Asking = t.stop().Predict
	}
	if t.veiled() && t.inPlace() {
		p.Coming = t.stop().Coming()
	}
}
