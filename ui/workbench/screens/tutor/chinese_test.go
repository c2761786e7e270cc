package tutor_test

import (
	"strconv"
	"strings"
	"testing"
	"unicode"

	"udaflab/datasets/course"
	"udaflab/sim/lab"
	"udaflab/sim/lang"
	"udaflab/ui/lessons"
)

func TestEveryLessonCanBeReadWholeInChinese(t *testing.T) {
	defer lang.Use(lang.Use(lang.Chinese))
	for _, name := range course.Names() {
		t.Run(name, func(t *testing.T) {
			s, err := course.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			need(t, s)
			d, s := learn(t, name)
			readsChinese := func(said string) {
				t.Helper()
				if !strings.ContainsFunc(said, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
					t.Errorf("%q is not in Chinese", said)
				}
				reads(t, d, said)
			}
			stops, lost := lessons.Prepare(t.Context(), d.Lab, lab.Spec{Scenario: s}, nil)
			if len(lost) > 0 {
				t.Fatal(lost)
			}
			for _, stop := range stops {
				if q := stop.Question; q != nil {
					readsChinese(q.Text)
					d.Press(strconv.Itoa(q.Right + 1))
				}
				readsChinese(stop.Say)
				d.Press("enter")
			}
			if e := s.Lesson.Exercise; e != nil {
				readsChinese(lang.Bundled(e.Task))
			}
		})
	}
}
