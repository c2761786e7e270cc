package scene

import (
	"fmt"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

// Missed returns the lines of a file that the run never reached, in order. It has none until the trace is Marked.
func (s *Scene) Missed(file *source.File) []int {
	if s.Trace == nil || s.Trace.Marked() == nil {
		return nil
	}
	return s.Trace.Marked().Missed(file)
}

// Unfollowed says what could not be seen of a call's lines, and what to do about it.
func Unfollowed(state lifecycle.State) (sentences []string) {
	for _, file := range state.Unnumbered {
		sentences = append(sentences, Unnumbered(file))
	}
	for _, file := range state.Unnamed {
		const format = "%s was built without the names of its variables, so they are numbered; build it with javac -g."
		sentences = append(sentences, fmt.Sprintf(format, file))
	}
	return sentences
}

// Unnumbered is what to say of a source whose classes have no line numbers.
func Unnumbered(file string) string {
	return fmt.Sprintf("%s was built without line numbers, so its lines cannot be seen; build it with javac -g.", file)
}
