package plans

import (
	"udaflab/sim/lifecycle"
	"udaflab/sim/trace"
	"udaflab/sim/value"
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
		for _, record := range task.Records {
			s.calls[record.Method]++
			s.mostBuffers = max(s.mostBuffers, int(record.Live))
		}
		for _, sample := range task.Sizes {
			s.largestBuffer = max(s.largestBuffer, sample.Bytes)
		}
		for _, shipment := range task.Received {
			if shipment.From().Stage.Output.Partials {
				s.partials++
			} else {
				s.rows++
			}
			s.shuffledBytes += value.Size(value.Array(shipment.Row))
		}
	}
	return s
}

// surplus returns the rows of a that b lacks. A row counts as often as it appears.
func surplus(a, b []value.Row) []value.Row {
	counts := make(map[string]int, len(b))
	var key []byte
	for _, row := range b {
		key = value.AppendKey(key[:0], row...)
		counts[string(key)]++
	}
	var extra []value.Row
	for _, row := range a {
		key = value.AppendKey(key[:0], row...)
		if counts[string(key)]--; counts[string(key)] < 0 {
			extra = append(extra, row)
		}
	}
	return extra
}
