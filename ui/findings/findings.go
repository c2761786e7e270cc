// Package findings words a check's report, for the command and the workbench alike.
package findings

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/check"
	"udaflab/sim/lang"
	"udaflab/sim/words"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// labelWidth fits the longest label of Details, and a gap.
const labelWidth = 7

var nouns = map[check.Severity]lang.Noun{check.Error: "error", check.Warning: "warning", check.Note: "note"}

var labels = map[check.Severity]lang.Text{check.Error: "error", check.Warning: "warning", check.Note: "note"}

// Ink returns the colour of a severity.
func Ink(severity check.Severity) theme.Style {
	return [...]theme.Style{theme.Muted, theme.Warning, theme.Bad}[severity]
}

// Title is one line: the severity, the kind and the headline.
func Title(f check.Finding) text.Line {
	f = f.In(lang.Current())
	return text.Styled(Ink(f.Severity)|theme.Bold, labels[f.Severity].String()).
		Add(Ink(f.Severity), "["+string(f.Kind)+"] ").Add(theme.Bold, f.Headline)
}

// Details gives the two executions, the call, the cause, the advice and the situation.
func Details(f check.Finding, width int) []text.Line {
	f = f.In(lang.Current())
	bad, good := text.Styled(theme.Bad, lang.T("✗ bad")), text.Styled(theme.Good, lang.T("✓ good"))
	if f.Unsure {
		bad, good = text.Styled(theme.Warning, lang.T("? this")), text.Styled(theme.Warning, lang.T("? that"))
	}
	lines := witnessLines(bad, f.Bad, width)
	if f.Good != nil {
		lines = append(lines, witnessLines(good, *f.Good, width)...)
	}
	field := func(label string, body text.Line) {
		lines = append(lines, body.Hang(text.Styled(theme.Muted, text.Fit(label, labelWidth)), width)...)
	}
	if f.Evidence != "" {
		field(lang.T("seen"), text.Plain(f.Evidence))
	}
	if f.Call.Step > 0 {
		field(lang.T("call"), callLine(f.Call))
	}
	if span := f.Site.Function.Info().Span(f.Call.Location); span.File != nil && f.Call.Failed {
		lines = append(lines, text.Indent(labelWidth, text.Excerpt(span, width-labelWidth)...)...)
	}
	field(lang.T("when"), text.Plain(f.Situation))
	field(lang.T("cause"), text.Plain(f.Cause))
	field(lang.T("advice"), text.Plain(f.Advice))
	return lines
}

func witnessLines(label text.Line, w check.Witness, width int) []text.Line {
	outcome := text.Plain(w.Input()).Add(theme.Muted, " → ").Add(theme.Bold, w.Answer)
	how := text.Styled(theme.Muted, w.HowIn(lang.Current())).Hang(text.Plain(text.Spaces(labelWidth)), width)
	return append(outcome.Hang(label.Fit(labelWidth), width), how...)
}

func callLine(c check.Call) text.Line {
	line := text.Styled(theme.Accent, c.Text).Add(theme.Plain, lang.Sprintf(" in %s, step %d", c.Task, c.Step))
	if c.Location.Line > 0 {
		line = line.Add(theme.Muted, fmt.Sprintf(" (%s:%d)", c.Location.File, c.Location.Line))
	}
	return line
}

// Tried says what a search tried, probe by probe.
func Tried(s check.Search, width int) []text.Line {
	var probes []string
	for _, p := range s.Probes {
		probes = append(probes, p.Name.String()+" ("+Count(p)+")")
	}
	tried := text.Paragraph(theme.Muted, lang.Sprintf("tried %s", strings.Join(probes, " · ")), width-2)
	return append(Subject(s).Wrap(width), text.Indent(2, tried...)...)
}

// Subject names the call that was searched, what its inputs came from, and its reference.
func Subject(s check.Search) text.Line {
	rows := words.Count(s.Rows, "different row")
	return text.Styled(theme.Bold, s.Function).
		Add(theme.Plain, lang.Sprintf(", from %s of yours, against %s", rows, s.Reference))
}

// Count says how many executions a probe tried, and whether that is all of them.
func Count(p check.Tally) string {
	if p.Exhaustive {
		return lang.Sprintf("all %s", words.Number(p.Executions))
	}
	return words.Number(p.Executions)
}

// Unchecked returns a sentence for each thing that a check could not look at, or had no time for.
func Unchecked(r *check.Report) []string {
	sentences := slices.Clone(r.Unchecked)
	for _, s := range r.Searches {
		var left []string
		for _, p := range s.Probes {
			if p.Untried > 0 {
				left = append(left, p.Name.String()+" ("+words.Number(p.Untried)+")")
			}
		}
		if len(left) > 0 {
			const format = "The time for %s ended, and --time gives more. Left untried: %s."
			sentences = append(sentences, lang.Sprintf(format, s.Function, strings.Join(left, " · ")))
		}
	}
	return sentences
}

// UncheckedLines draws those sentences, each with a label.
func UncheckedLines(r *check.Report, width int) (lines []text.Line) {
	for _, sentence := range Unchecked(r) {
		lines = append(lines, text.Plain(sentence).Hang(text.Styled(theme.Warning, lang.T("not checked: ")), width)...)
	}
	return lines
}

// Summary counts the findings and the runs.
func Summary(r *check.Report) text.Line {
	var counts []string
	ink := theme.Good
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		if n := r.Count(severity); n > 0 {
			if len(counts) == 0 && severity != check.Note {
				ink = Ink(severity)
			}
			counts = append(counts, words.Count(n, nouns[severity]))
		}
	}
	if len(counts) == 0 {
		counts = []string{lang.T("no faults found")}
	}
	line := text.Styled(ink|theme.Bold, strings.Join(counts, ", ")).
		Add(theme.Muted, lang.Sprintf(" in %s", words.Count(r.Runs, "run")))
	if len(Unchecked(r)) > 0 {
		line = line.Add(theme.Warning, lang.T("; not everything was checked"))
	}
	return line
}
