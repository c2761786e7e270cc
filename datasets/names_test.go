package datasets

import (
	"slices"
	"testing"

	"udaflab/datasets/course"
	"udaflab/datasets/samples"
)

func TestNoSampleHidesALesson(t *testing.T) {
	for _, name := range course.Names() {
		if slices.Contains(samples.Names(), name) {
			t.Errorf("%s is the name of both a sample and a lesson", name)
		}
	}
}
