// Package javarandom yields the numbers that java.util.Random is specified to.
package javarandom

// A Source is the state of one sequence.
type Source uint64

const multiplier, increment, stateBits = 0x5DEECE66D, 11, 48

// New is new Random(seed).
func New(seed int64) Source { return Source(seed) ^ multiplier }

// NextDouble returns the next number from 0 up to 1.
func (s *Source) NextDouble() float64 { return float64(s.next(26)<<27+s.next(27)) / (1 << 53) }

func (s *Source) next(bits int) int64 {
	*s = (*s*multiplier + increment) % (1 << stateBits)
	return int64(*s >> (stateBits - bits))
}
