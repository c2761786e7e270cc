package export

import (
	"cmp"
	"context"
	"strings"

	"udaflab/sim/lab"
	"udaflab/sim/lang"
	"udaflab/sim/source"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/export/picture"
	"udaflab/ui/highlight"
	"udaflab/ui/scene"
	"udaflab/ui/text"
)

// resultRows is how many rows of a result are kept.
const resultRows = 2000

// A document is what a file holds, with every value already printed, so that the page holds no rule of any engine.
type document struct {
	Title, About string
	// Runs has the exported one first, and then those of the other cases that its lesson visits.
	Runs  []*replay
	Notes []note
	// Omitted says how many notes are left out, if any are.
	Omitted string
}

// A replay is a run, or a part of one.
type replay struct {
	Case, Plan string
	Query      code
	Total      int // the run's steps, of which Steps may be only some
	// Part says which steps these are, if they are not all.
	Part     string
	Opening  int // the step to show first
	Tasks    []string
	Timeline []scene.Span
	Steps    []step
	Sources  []code
	Result   grid
	Choices  []string
	Failure  string
	Layouts  []*picture.Layout

	trace  *trace.Trace
	scenes []scene.Scene // of Steps
	files  []*source.File
}

// A code is a file: each line is its pieces, and each piece a class and its text.
type code struct {
	Name  string
	Lines [][][2]string
}

// A grid holds the first rows of a table.
type grid struct {
	Columns []string
	Rows    [][]string
	Total   int
}

func newDocument(ctx context.Context, subject Subject, tour trace.Tour, format Format) (*document, error) {
	sc, t := subject.Run.Spec.Scenario, subject.Run.Trace()
	r, err := newReplay(ctx, subject.Run, t, withFailure(t, tour))
	if err != nil {
		return nil, err
	}
	if held := len(r.Steps); held < r.Total {
		r.Part = lang.Sprintf(
			"These are %s of the run's %s calls, picked by %s. Each shows the run as it really stood.",
			words.Number(held), words.Number(r.Total), flagsOf(subject.Query))
	}
	title := text.Safe(cmp.Or(sc.Prose(sc.Title), sc.Name, lang.T("A run, call by call")))
	d := &document{Title: title, About: safeLines(sc.Prose(sc.Notes)), Runs: []*replay{r}}
	return d, d.addLesson(ctx, subject, format)
}

func newReplay(ctx context.Context, run *lab.Run, t *trace.Trace, tour trace.Tour) (r *replay, err error) {
	const mostSpans = 12
	query := strings.TrimSpace(cmp.Or(t.Plan.Query.Span.Text(), run.Script.Text))
	r = &replay{
		Plan: text.Safe(t.Plan.Summary()), Query: codeOf("", highlight.Query(query)), Total: t.Len(),
		Opening: scene.Opening(t), Timeline: scene.Timeline(t, mostSpans), trace: t,
	}
	if run.Case != nil {
		r.Case = text.Safe(run.Case.Name)
	}
	if t.Failure != nil {
		r.Failure = failureText(t.Failure)
	}
	for _, choice := range t.Choices() {
		r.Choices = append(r.Choices, text.Safe(choice.Way()+": "+choice.Reason))
	}
	listed := t.Rows[:min(len(t.Rows), resultRows)]
	columns, rows := t.Tabulate(listed, func(v value.Value) value.Value { return t.Text(v) })
	r.Result = grid{Columns: safeAll(value.Names(columns)), Total: len(t.Rows)}
	for _, row := range rows {
		r.Result.Rows = append(r.Result.Rows, cells(t, row))
	}
	for _, task := range t.Tasks {
		r.Tasks = append(r.Tasks, text.Safe(task.Name))
	}
	if r.scenes, err = scenesOf(ctx, t, tour); err != nil {
		return nil, err
	}
	chart := scene.ChartOf(t)
	for i := range r.scenes {
		r.addStep(chart, &r.scenes[i])
	}
	return r, nil
}

func codeOf(name string, lines []text.Line) code {
	c := code{Name: text.Safe(name), Lines: make([][][2]string, len(lines))}
	for i, line := range lines {
		for style, piece := range line.Spans() {
			c.Lines[i] = append(c.Lines[i], [2]string{picture.Class(style), piece})
		}
	}
	return c
}

// String returns the code without its classes.
func (c code) String() string {
	var b strings.Builder
	for _, line := range c.Lines {
		for _, piece := range line {
			b.WriteString(piece[1])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func cells(t *trace.Trace, row value.Row) []string {
	shown := make([]string, len(row))
	for i, v := range row {
		bare, _ := v.(string) // a table needs no quotes
		shown[i] = clip(cmp.Or(bare, t.Show(v)))
	}
	return shown
}

// clipped returns how a run's values are shown.
func clipped(t *trace.Trace) func(value.Value) string {
	return func(v value.Value) string { return clip(t.Show(v)) }
}

func clip(s string) string { return words.Cut(text.Safe(s), picture.LongestValue) }

func safeLines(s string) string { return strings.Join(text.Lines(strings.TrimSpace(s)), "\n") }

func safeAll(names []string) []string {
	safe := make([]string, len(names))
	for i, name := range names {
		safe[i] = text.Safe(name)
	}
	return safe
}
