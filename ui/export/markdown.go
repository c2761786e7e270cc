package export

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"udaflab/sim/lazy"
	"udaflab/sim/words"
)

// A markdown is a document being written. Users' text enters only through prose, span and block.
type markdown struct{ bytes.Buffer }

func renderMarkdown(r *replay) ([]byte, error) {
	var m markdown
	m.paragraph("# " + prose(r.Title))
	m.paragraph(prose(r.Notes))
	m.block("sql", r.Query.String())
	m.paragraph(prose(r.Plan))
	m.block("mermaid", mermaid(r.Tasks))
	for _, choice := range r.Choices {
		m.paragraph(prose(choice))
	}
	if len(r.Steps) < r.Total {
		m.paragraph("These are " + words.Number(len(r.Steps)) + " of the run's " + words.Count(r.Total, "call") + ".")
	}
	for i, t := range r.Tasks {
		m.task(t, slices.DeleteFunc(slices.Clone(r.Steps), func(s step) bool { return s.Task != i }))
	}
	if r.Failure != "" {
		m.paragraph("## Failure")
		m.block("text", r.Failure+"\n")
	} else {
		m.paragraph("## Result")
		m.grid(r.Result)
	}
	for _, file := range r.Sources {
		m.paragraph("## " + prose(file.Name))
		m.block(fenceLanguages[filepath.Ext(file.Name)], file.String())
	}
	fmt.Fprintf(&m, "*Made by udaflab. %s*\n", Warning)
	return m.Bytes(), nil
}

var fenceLanguages = map[string]string{".star": "python", ".java": "java", ".go": "go"}

func (m *markdown) task(t task, steps []step) {
	if len(steps) == 0 {
		return
	}
	m.paragraph("## " + t.Name + " · " + prose(t.Label))
	if len(t.Input.Rows) > 0 {
		m.paragraph("Input:")
		m.grid(t.Input)
	}
	var rows [][]string
	for _, s := range steps {
		outcome := []string{span(s.Returns)}
		for _, remark := range [][2]string{{"printed", s.Output}, {"**failed**", s.Failure}} {
			if remark[1] != "" {
				outcome = append(outcome, remark[0], span(remark[1]))
			}
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Number), prose(s.Function), span(s.Method + "(" + s.Args + ")"), span(s.Key),
			strings.TrimSpace(s.Buffer + " " + span(s.state)), strings.TrimSpace(strings.Join(outcome, " ")),
		})
	}
	m.table([]string{"step", "function", "call", "key", "buffer after", "returns"}, rows)
	for _, s := range steps {
		if s.Note != "" {
			m.paragraph(fmt.Sprintf("> **Step %d.** %s", s.Number, prose(s.Note)))
		}
	}
}

func (m *markdown) grid(g grid) {
	var rows [][]string
	for _, position := range slices.Sorted(maps.Keys(g.Rows)) {
		row := []string{strconv.Itoa(position + 1)}
		for _, cell := range g.Rows[position] {
			row = append(row, span(cell))
		}
		rows = append(rows, row)
	}
	heading := []string{"row"}
	for _, name := range g.Columns {
		heading = append(heading, prose(name))
	}
	m.table(heading, rows)
	if len(rows) < g.Total {
		m.paragraph(fmt.Sprintf("%s of %s.", words.Number(len(rows)), words.Count(g.Total, "row")))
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
	s = strings.ReplaceAll(s, "\n", " ⏎ ")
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
