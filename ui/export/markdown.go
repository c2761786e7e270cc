package export

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"udaflab/sim/lang"
	"udaflab/sim/lazy"
	"udaflab/sim/words"
	"udaflab/ui/lessons"
	"udaflab/ui/scene"
	"udaflab/ui/text"
)

// A markdown is a document being written. Users' text enters only through prose, span and block.
type markdown struct{ bytes.Buffer }

const (
	// listedRows is how many rows of the result are listed, and of an input besides those that a step reads.
	listedRows = 200
	// longestSpan is how many characters of a value are kept.
	longestSpan = 2000
)

func renderMarkdown(_ context.Context, d *document) ([]byte, error) {
	var m markdown
	r := d.Runs[0]
	m.paragraph("# " + prose(d.Title))
	m.paragraph(prose(d.About))
	m.block("sql", r.Query.String())
	if r.Case != "" {
		m.paragraph(prose(lang.Sprintf("case: %s", r.Case) + " · " + r.Plan))
	} else {
		m.paragraph(prose(r.Plan))
	}
	m.block("mermaid", mermaid(r.trace.Tasks))
	for _, choice := range r.Choices {
		m.paragraph(prose(choice))
	}
	m.paragraph(prose(r.Part))
	for from, to := 0, 0; from < len(r.Steps); from = to {
		for to < len(r.Steps) && r.Steps[to].Task == r.Steps[from].Task {
			to++
		}
		if err := m.task(r.Steps[from:to], r.scenes[from:to]); err != nil {
			return nil, err
		}
		m.notes(d.Notes, 0, r.Steps[from].Number, r.Steps[to-1].Number)
	}
	if r.Failure != "" {
		m.paragraph("## " + lang.T("Failure"))
		m.block("text", r.Failure+"\n")
	} else {
		m.paragraph("## " + lang.T("Result"))
		listed := r.Result.Rows[:min(len(r.Result.Rows), listedRows)]
		m.grid(r.Result.Columns, maps.Collect(slices.All(listed)), r.Result.Total)
	}
	for i, other := range d.Runs[1:] {
		m.paragraph("## " + prose(lang.Sprintf("Case: %s", other.Case)))
		m.paragraph(prose(other.Plan))
		m.notes(d.Notes, i+1, 0, other.Total)
	}
	m.paragraph(prose(d.Omitted))
	for _, file := range r.Sources {
		m.paragraph("## " + prose(file.Name))
		m.block(fenceLanguages[filepath.Ext(file.Name)], file.String())
	}
	fmt.Fprintf(&m, "*%s %s*\n", lang.T("Made by udaflab."), lang.T(Warning))
	return m.Bytes(), nil
}

var fenceLanguages = map[string]string{".star": "python", ".java": "java", ".go": "go"}

// task writes some steps of one task.
func (m *markdown) task(steps []step, scenes []scene.Scene) error {
	t, task := scenes[0].Trace, scenes[0].Task
	m.paragraph("## " + prose(text.Safe(task.Name+" · "+task.Label())))
	if err := m.input(scenes); err != nil {
		return err
	}
	var rows [][]string
	for i, s := range steps {
		outcome, state := []string{span(s.Returns)}, ""
		for _, remark := range [][2]string{{"printed", s.Output}, {"**failed**", s.Failure}} {
			if remark[1] != "" {
				outcome = append(outcome, remark[0], span(remark[1]))
			}
		}
		if s.Buffer != "" {
			state = s.Buffer + " " + span(clip(t.ShowState(scenes[i].After.Buffer)))
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Number), prose(s.Function), span(s.Method + "(" + s.Args + ")"), span(s.Key),
			strings.TrimSpace(state), strings.TrimSpace(strings.Join(outcome, " ")),
		})
	}
	m.table([]string{
		lang.T("step"), lang.T("function"), lang.T("call"), "key", lang.T("buffer after"), lang.T("returns"),
	}, rows)
	return nil
}

// input lists a task's input whole if it is small, and else only the rows that the scenes read.
func (m *markdown) input(scenes []scene.Scene) error {
	input, names := scenes[0].Task.Input()
	ranges := [][2]int{{0, input.Len()}}
	if input.Len() > listedRows {
		ranges = nil
		for _, s := range scenes {
			if s.Row >= 0 && s.Row < input.Len() {
				ranges = append(ranges, [2]int{s.Row, s.Row + 1})
			}
		}
	}
	listed := map[int][]string{}
	for _, r := range ranges {
		rows, err := input.Read(r[0], r[1])
		if err != nil {
			return err
		}
		for i, row := range rows {
			listed[r[0]+i] = cells(scenes[0].Trace, row)
		}
	}
	if len(listed) > 0 {
		m.paragraph(lang.T("Input:"))
		m.grid(safeAll(names), listed, input.Len())
	}
	return nil
}

// notes writes those of a run's steps from first to last, each after its question.
func (m *markdown) notes(all []note, run, first, last int) {
	for _, n := range all {
		if n.Run != run || n.Step < first || n.Step > last {
			continue
		}
		if q := n.Question; q != nil {
			m.paragraph("> " + prose(lessons.Plain(q.Text)) + " " + span(q.Answers[q.Right]))
		}
		m.paragraph("> **" + lang.Sprintf("Step %d.", n.Step) + "** " + prose(lessons.Plain(n.Say)))
		if n.Checked.Lines != nil {
			m.block("text", n.Checked.String())
		}
	}
}

// grid writes some of a table's rows, which are given by position.
func (m *markdown) grid(columns []string, listed map[int][]string, total int) {
	var rows [][]string
	for _, position := range slices.Sorted(maps.Keys(listed)) {
		row := []string{strconv.Itoa(position + 1)}
		for _, cell := range listed[position] {
			row = append(row, span(cell))
		}
		rows = append(rows, row)
	}
	heading := []string{"row"}
	for _, name := range columns {
		heading = append(heading, prose(name))
	}
	m.table(heading, rows)
	if len(rows) < total {
		m.paragraph(lang.Sprintf("%s of %s.", words.Number(len(rows)), words.Count(total, "row")))
	}
}

func (m *markdown) table(heading []string, rows [][]string) {
	for _, row := range rows {
		heading = append(heading, make([]string, max(len(row)-len(heading), 0))...)
	}
	for _, row := range slices.Concat([][]string{heading, slices.Repeat([]string{"---"}, len(heading))}, rows) {
		fmt.Fprintf(m, "| %s |\n", strings.Join(row, " | "))
	}
	m.WriteByte('\n')
}

func (m *markdown) paragraph(s string) {
	if s != "" {
		m.WriteString(s + "\n\n")
	}
}

func (m *markdown) block(language, body string) {
	fence := fenceFor(body, 3)
	m.paragraph(fence + language + "\n" + body + fence)
}

// fenceFor returns more backticks than s has in a row.
func fenceFor(s string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return fence
}

// span returns s as code that is safe in a table's cell. A backslash before a
// bar would undo the bar's escape there, so such text is set as prose instead.
func span(s string) string {
	s = strings.ReplaceAll(words.Cut(s, longestSpan), "\n", " ⏎ ")
	if s == "" || strings.Contains(s, `\|`) {
		return prose(s)
	}
	fence, padding := fenceFor(s, 1), ""
	if s != strings.Trim(s, "` ") {
		padding = " "
	}
	return fence + padding + strings.ReplaceAll(s, "|", `\|`) + padding + fence
}

var markup = lazy.Regexp("[\\\\`*~\\[\\]<>|&#$@]|\\b_+|_+\\b|^[-+=]|:/")

// prose returns s on one line, with whatever Markdown would act on written as entities.
func prose(s string) string {
	return markup().ReplaceAllStringFunc(strings.Join(strings.Fields(s), " "), func(mark string) string {
		var entities string
		for _, r := range mark {
			entities += fmt.Sprintf("&#%d;", r)
		}
		return entities
	})
}
