package export

import (
	"udaflab/sim/lab"
	"udaflab/ui/lessons"
)

// notesOf returns the notes of a run's lesson, by step.
func notesOf(run *lab.Run) map[int]string { return lessons.Said(run) }
