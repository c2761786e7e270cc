package presenter

import (
	"time"

	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/ui/workbench/kit/cursor"
)

const (
	frameTime  = 30 * time.Millisecond
	intakeTime = 240 * time.Millisecond // for a row to reach the function
	travelTime = 720 * time.Millisecond // for a partial to cross the shuffle
	stagger    = 360 * time.Millisecond // between two that leave together

	mostFlights = 6  // of one step
	mostPlayed  = 40 // steps on the way to a note; earlier ones are skipped
)

// A flight is a row or a partial on its way from one box to the next.
type flight struct {
	from, to   spot
	start, end time.Duration
}

// A spot is a row of a box. A task's own box has one such row, the one that is being called.
type spot struct {
	part part
	task *trace.Task // nil for the result
	row  int
}

// flightsAt returns what a step moves, in the order in which it does.
func flightsAt(at *cursor.Position) (flights []flight) {
	const takesIn = lifecycle.TakesRow | lifecycle.TakesPartial | lifecycle.GivesRow
	var start time.Duration
	if at.Row >= 0 && at.Task.Stage != nil && at.Method.Plays(takesIn) {
		flights, start = append(flights, flight{spot{input, at.Task, at.Row}, spot{work, at.Task, 0}, 0, intakeTime}), intakeTime
	}
	leave := func(task *trace.Task, to spot, duration time.Duration) {
		flights, start = append(flights, flight{spot{work, task, 0}, to, start, start + duration}), start+stagger
	}
	t := at.Trace
	for _, task := range t.Tasks {
		for i := task.SentBy(at.Number - 1); i < task.SentBy(at.Number) && len(flights) < mostFlights; i++ {
			if shipment := &task.Sent[i]; shipment.To != nil {
				leave(task, spot{input, shipment.To, placeIn(shipment)}, travelTime)
			}
		}
	}
	for row := t.RowsAt(at.Number - 1); row < t.RowsAt(at.Number) && len(flights) < mostFlights; row++ {
		leave(t.Births[row].Ready.Task, spot{result, nil, row}, intakeTime*3/2)
	}
	return flights
}

func placeIn(shipment *trace.Shipment) int {
	for i, received := range shipment.To.Received {
		if received == shipment {
			return i
		}
	}
	return -1 // a failure kept it from arriving
}

// A moment is a step's flights, and how long they have been under way.
type moment struct {
	flights []flight
	elapsed time.Duration
}

// awaited reports whether something is still on its way to a spot.
func (m moment) awaited(s spot) bool {
	for _, f := range m.flights {
		if f.to == s && m.elapsed < f.end {
			return true
		}
	}
	return false
}

func (m moment) over() bool {
	return len(m.flights) == 0 || m.elapsed >= m.flights[len(m.flights)-1].end
}

// motion is the playing of steps up to a target.
type motion struct {
	target  place // zero while nothing plays
	elapsed time.Duration
	beat    int // tells the present timer from earlier ones

	of      *cursor.Position
	flights []flight
}

func (m *motion) playing() bool { return m.target.run != nil }

func (m *motion) stop() { m.target, m.beat = place{}, m.beat+1 }

func (m *motion) moment(at *cursor.Position) moment {
	if m.of != at {
		m.of, m.flights = at, flightsAt(at)
	}
	if !m.playing() {
		return moment{m.flights, time.Hour}
	}
	return moment{m.flights, m.elapsed}
}

func (p *Presenter) jump(to place) {
	p.motion.stop()
	if p.current = to.slide; to.run != p.cursor.At().Run {
		p.cursor.Show(to.run, to.step)
	} else {
		p.cursor.Seek(to.step)
	}
}

// play goes to a place through the steps before it, so that what they move is seen to travel.
func (p *Presenter) play(to place) {
	at := p.cursor.At()
	if to.run != at.Run || to.step <= at.Number {
		p.jump(to)
		return
	}
	p.jump(place{to.run, max(at.Number+1, to.step-mostPlayed), to.slide})
	p.motion.target, p.motion.elapsed = to, 0
	p.tick()
}

func (p *Presenter) tick() {
	m, beat := &p.motion, p.motion.beat
	p.app.After(frameTime, func() {
		at := p.cursor.At()
		if m.beat != beat {
			return
		}
		switch m.elapsed += frameTime; {
		case at.Run != m.target.run:
			m.stop()
			return
		case p.cursor.Replaying() || !m.moment(at).over():
		case at.Number >= m.target.step:
			m.stop()
			return
		default:
			m.elapsed = 0
			p.cursor.Seek(at.Number + 1)
		}
		p.tick()
	})
}
