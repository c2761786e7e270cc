package presenter

import (
	"time"

	"udaflab/ui/scene"
)

const (
	frameTime  = 30 * time.Millisecond
	intakeTime = 240 * time.Millisecond // for a row to reach the function
	travelTime = 720 * time.Millisecond // for a partial or an answer to leave it

	mostPlayed = 40 // steps on the way to a note; earlier ones are skipped
)

// timeFor returns how long what a step moves is seen to travel.
func timeFor(s *scene.Scene) time.Duration {
	switch {
	case !scene.Matters(s.Step):
		return 0
	case s.Method.GivesValue():
		return travelTime
	}
	return intakeTime
}

// motion is the playing of steps up to a target.
type motion struct {
	target  place // zero while nothing plays
	elapsed time.Duration
	beat    int // tells the present timer from earlier ones
}

func (m *motion) playing() bool { return m.target.run != nil }

func (m *motion) stop() { m.target, m.beat = place{}, m.beat+1 }

// travel returns how far a step's data has come, or 0 if it has arrived.
func (m *motion) travel(s *scene.Scene) float64 {
	if total := timeFor(s); m.playing() && m.elapsed < total {
		return float64(m.elapsed) / float64(total)
	}
	return 0
}

func (p *Presenter) jump(to place) {
	p.motion.stop()
	p.current = to.slide
	if to.run != p.cursor.At().Run {
		p.cursor.Show(to.run, to.step)
	} else {
		p.cursor.Seek(to.step)
	}
}

// play goes to a place through the steps before it, so that what they move is seen to travel.
func (p *Presenter) play(to place) {
	at := p.cursor.At()
	if to.run != at.Run || to.step <= at.Number || to.slide != noSlide && !p.slides[to.slide].showsRun() {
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
		m.elapsed += frameTime
		switch {
		case at.Run != m.target.run:
			m.stop()
			return
		case p.cursor.Replaying() || m.elapsed < timeFor(&at.Scene):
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
