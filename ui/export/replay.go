package export

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"udaflab/sim/lab"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/ui/highlight"
	"udaflab/ui/lessons"
	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const (
	// listedRows is how many rows of an input, an output or the result are listed, besides those that a step reads.
	listedRows = 200
	// longestValue is how many characters of a value are kept.
	longestValue = 2000
)

// A replay is a run with every value already printed, so that the page holds no rule of any engine.
type replay struct {
	Title, Notes, Plan, Warning string
	Query                       code
	Total                       int // the run's steps, of which Steps may be only some
	Tasks                       []task
	Steps                       []step
	Buffers                     []buffer // each state once; steps refer to them
	Sources                     []code
	Result                      grid
	Choices                     []string
	Failure                     string
}

// A code is a file: each line is its pieces, and each piece a class and its text.
type code struct {
	Name  string
	Lines [][][2]string
}

type task struct {
	Name, Stage, Label string
	Feeds              string // the stage that gets its rows
	First, Last        int
	Input              grid
	Sent               []shipment
	SentTotal          int
	SentTo             map[string]int `json:"-"` // by the name of the receiver
}

// A grid holds some of a table's rows, by position.
type grid struct {
	Columns []string
	Rows    map[int][]string
	Total   int
}

type shipment struct {
	Step        int
	To          int // indexes Tasks, or is -1
	Key, Values string
}

func newReplay(ctx context.Context, run *lab.Run, t *trace.Trace, tour trace.Tour) (*replay, error) {
	sc := run.Spec.Scenario
	query := strings.TrimSpace(cmp.Or(t.Plan.Query.Span.Text(), run.Script.Text))
	r := &replay{
		Title: text.Safe(cmp.Or(sc.Title, sc.Name, "A run, call by call")), Notes: safeLines(sc.Notes),
		Plan: t.Plan.Summary(), Warning: Warning, Query: codeOf("", highlight.Query(query)), Total: t.Len(),
	}
	if run.Case != nil {
		r.Plan = "case: " + text.Safe(run.Case.Name) + " · " + r.Plan
	}
	if t.Failure != nil {
		r.Failure = failureText(t.Failure)
	}
	for _, choice := range t.Choices() {
		r.Choices = append(r.Choices, text.Safe(choice.Way()+": "+choice.Reason))
	}
	listed := t.Rows[:min(len(t.Rows), listedRows)]
	columns, rows := t.Tabulate(listed, func(v value.Value) value.Value { return t.Text(v) })
	r.Result = grid{Columns: safeAll(value.Names(columns)), Rows: map[int][]string{}, Total: len(t.Rows)}
	for i, row := range rows {
		r.Result.Rows[i] = cells(t, row)
	}
	for _, each := range t.Tasks {
		r.Tasks = append(r.Tasks, newTask(t, each))
	}
	b := &stepBuilder{r, t, lessons.Said(run), map[string]int{}, map[*source.File]int{}}
	return r, b.addAll(ctx, tour)
}

func newTask(t *trace.Trace, from *trace.Task) task {
	input, names := from.Input()
	stage, _, _ := strings.Cut(from.Name, "-")
	made := task{
		Name: from.Name, Stage: stage, Label: text.Safe(from.Label()), First: from.First, Last: from.Last(),
		SentTotal: len(from.Sent), SentTo: map[string]int{},
		Input: grid{Columns: safeAll(names), Rows: map[int][]string{}, Total: input.Len()},
	}
	if from.Stage != nil && from.Stage.Output != nil {
		made.Feeds = from.Stage.Output.To.Name
	}
	for i := range from.Sent {
		if to := from.Sent[i].To; to != nil {
			made.SentTo[to.Name]++
		}
	}
	for i := range min(len(from.Sent), listedRows) {
		sent := &from.Sent[i]
		key, values := clip(t.ShowKey(sent.Key())), scene.Call{Args: sent.Values()}.Arguments(clipped(t))
		made.Sent = append(made.Sent, shipment{sent.Ready.Step(), slices.Index(t.Tasks, sent.To), key, values})
	}
	return made
}

// read adds rows [from, to) of a task's input.
func (g *grid) read(t *trace.Trace, input table.Rows, from, to int) error {
	rows, err := input.Read(from, min(to, input.Len()))
	for i, row := range rows {
		g.Rows[from+i] = cells(t, row)
	}
	return err
}

var classes = map[theme.Style]string{
	theme.Keyword: "keyword", theme.Name: "name", theme.String: "string",
	theme.Number: "number", theme.Comment: "comment",
}

func codeOf(name string, lines []text.Line) code {
	c := code{Name: text.Safe(name), Lines: make([][][2]string, len(lines))}
	for i, line := range lines {
		for style, piece := range line.Spans() {
			c.Lines[i] = append(c.Lines[i], [2]string{classes[style&^(theme.Bold|theme.Italic)], piece})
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

func clip(s string) string { return text.Cut(text.Safe(s), longestValue) }

func safeLines(s string) string { return strings.Join(text.Lines(strings.TrimSpace(s)), "\n") }

func safeAll(names []string) []string {
	safe := make([]string, len(names))
	for i, name := range names {
		safe[i] = text.Safe(name)
	}
	return safe
}
