package plans

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
)

// stats is what a run cost.
type stats struct {
	tasks          int
	calls          map[lifecycle.Method]int
	partials, rows int // shuffled
	shuffledBytes  int
	largestBuffer  int // in bytes
	mostTuples     int // of one key in memory
	mostBuffers    int // alive at once in one task
}

func measure(t *trace.Trace) stats {
	s := stats{tasks: len(t.Tasks) - 1, calls: map[lifecycle.Method]int{}}
	for _, choice := range t.Choices() {
		s.mostTuples = max(s.mostTuples, choice.Held[choice.Taken])
	}
	for _, task := range t.Tasks {
		for _, record := range task.Records() {
			s.calls[record.Method]++
			s.mostBuffers = max(s.mostBuffers, int(record.Live))
		}
		for _, sample := range task.Sizes {
			s.largestBuffer = max(s.largestBuffer, sample.Bytes)
		}
		for _, shipment := range task.Sent {
			if shipment.From().Stage.Output.Partials {
				s.partials++
			} else {
				s.rows++
			}
			s.shuffledBytes += shipment.Bytes()
		}
	}
	return s
}
