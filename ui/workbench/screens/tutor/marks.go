package tutor

import (
	"fmt"
	"slices"

	"udaflab/sim/lab"
	"udaflab/sim/words"
	"udaflab/ui/findings"
	"udaflab/ui/lessons"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/widget"
)

func (t *Tutor) exerciseCard(width int) (title text.Line, border theme.Style, lines []text.Line) {
	e, given := t.exercise, t.lesson.Lesson.Exercise
	title = text.Styled(theme.Accent|theme.Bold, "Exercise")
	if e.err != nil {
		return title, theme.Bad, widget.Problem(e.err, width)
	}
	if e.solved() {
		words := fmt.Sprintf("%s, and check found no fault in %s.", passing(*e.marks), words.Count(e.marks.Runs, "run"))
		lines = text.Styled(theme.Good|theme.Bold, "✓ Solved. ").Add(theme.Plain, words).Wrap(width)
		return title.In(theme.Good), theme.Good, slices.Concat(lines, t.verifyLines(width), t.whatNext(width))
	}
	lines = lessons.Prose(theme.Bold, given.Task, width)
	if e.marks != nil {
		lines = append(lines, markLines(*e.marks, width)...)
	}
	if e.hint > 0 {
		label := text.Styled(theme.Warning|theme.Bold, fmt.Sprintf("Hint %d/%d ", e.hint, len(given.Hints)))
		hint := lessons.Prose(theme.Plain, given.Hints[e.hint-1], width-label.Width())
		return title, theme.Accent, append(lines, text.Beside(label.Width(), []text.Line{label}, hint)...)
	}
	const advice = "`e` opens your editor, and every save is marked. `H` gives a hint."
	lines = append(lines, lessons.Prose(theme.Muted, advice, width)...)
	return title, theme.Accent, append(lines, text.Styled(theme.Muted, "The file is "+e.Path).Wrap(width)...)
}

func passing(m lessons.Marks) string {
	passed := len(slices.DeleteFunc(slices.Clone(m.Cases), func(v lab.Verdict) bool { return !v.Passed }))
	return fmt.Sprintf("%d of %s pass", passed, words.Count(len(m.Cases), "case"))
}

// markLines tells of the first thing that is wrong, in at most two lines.
func markLines(m lessons.Marks, width int) []text.Line {
	var line text.Line
	switch failing := m.Failing(); {
	case failing >= 0 && m.Cases[failing].Run.Trace() == nil:
		line = text.Plain("The file does not load; e opens it at the mistake.")
	case failing >= 0:
		verdict := m.Cases[failing]
		problem := verdict.Problem
		if failure := verdict.Run.Trace().Failure; failure != nil && failure.Call != nil {
			problem = failure.Method.String() + " fails: " + failure.Call.Message
		}
		line = text.Styled(theme.Muted, passing(m)+" (enter shows why). ")
		line = line.Add(theme.Plain, verdict.Run.Case.Name+": "+problem)
	case m.Err != nil:
		line = text.Plain("check could not finish: " + m.Err.Error())
	default:
		line = text.Join(text.Styled(theme.Muted, passing(m)+", but check (c) finds "), findings.Title(m.Faults[0]))
	}
	lines := line.Cut(2*width-16).Hang(text.Styled(theme.Bad|theme.Bold, "✗ "), width)
	return lines[:min(len(lines), 2)]
}
