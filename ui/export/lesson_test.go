package export_test

import (
	"slices"
	"strings"
	"testing"

	"udaflab/datasets/course"
	"udaflab/sim/scenario"
	"udaflab/ui/lessons"
)

// everyLesson pages through the notes of each lesson that needs no Java.
func everyLesson(s *site) {
	all, err := course.All()
	if err != nil {
		s.t.Fatal(err)
	}
	notes := 0
	for _, lesson := range all {
		if len(lesson.Lesson.Notes) == 0 || lessons.InJava(lesson) {
			continue
		}
		notes += len(lesson.Lesson.Notes)
		check := func(t *testing.T, r report) { showsNotes(t, r.Beats, lesson.Lesson.Notes) }
		s.export(visit{Name: "lesson-" + lesson.Name, Width: desktop, Lesson: true, check: check}, lesson.Name)
	}
	if notes < 40 {
		s.t.Errorf("the course has only %d notes", notes)
	}
}

func showsNotes(t *testing.T, seen []beat, notes []scenario.Note) {
	plain := func(s string) string { return lessons.Plain(strings.TrimSpace(s)) }
	var want []beat
	for _, note := range notes {
		if note.Predict != "" {
			want = append(want, beat{Ask: plain(note.Ask), Answers: 2})
		}
		want = append(want, beat{Say: plain(note.Title + "\n" + note.Say), Pane: note.Pane})
	}
	same := func(got, want beat) bool {
		asked := got.Ask == want.Ask || want.Ask == "" && want.Answers > 0
		return got.Say == want.Say && got.Pane == want.Pane && asked && got.Answers >= want.Answers
	}
	if !slices.EqualFunc(seen, want, same) {
		t.Errorf("the page shows\n%+v\nbut the lesson has\n%+v", seen, want)
	}
}
