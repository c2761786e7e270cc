package search

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/sim/trace"
)

// SpellLine returns a line as Query.Line takes it.
func SpellLine(at lifecycle.Location) string {
	return fmt.Sprintf("%s:%d", filepath.Base(at.File), at.Line)
}

// IsLine reports whether text, as Query.Line takes it, names a line of a function.
func IsLine(text string, info lifecycle.Info, at lifecycle.Location) bool {
	file, line, err := parseLine(text)
	if file == "" && len(info.Sources) > 0 {
		file = filepath.Base(info.Sources[0].Name)
	}
	return err == nil && line == at.Line && (file == "" || file == filepath.Base(at.File))
}

func parseLine(text string) (file string, line int, err error) {
	colon := strings.LastIndexByte(text, ':')
	if line, err = strconv.Atoi(strings.TrimSpace(text[colon+1:])); err != nil || line < 1 {
		return "", 0, fmt.Errorf("%q is not a line, such as 12 or Sum.java:12", text)
	}
	if colon > 0 {
		file = filepath.Base(text[:colon])
	}
	return file, line, nil
}

// checkLine refuses a file that no function of the run has. A Java class without its source may have any.
func checkLine(t *trace.Trace, text string) error {
	file, _, err := parseLine(text)
	if err != nil || file == "" {
		return err
	}
	var known []string
	for _, use := range t.Plan.Uses {
		info := use.Site.Function.Info()
		if info.Language == lifecycle.Java && len(info.Sources) == 0 {
			return nil
		}
		for _, f := range info.Sources {
			known = append(known, filepath.Base(f.Name))
		}
	}
	if slices.Contains(known, file) {
		return nil
	}
	return &source.Error{Message: fmt.Sprintf("the run has no source %q", file), Hint: source.Suggest(file, known)}
}

// runsLine leaves out forwards, whose lines are those of the call that they are in.
func (m *matcher) runsLine(c *call) bool {
	info := c.Site.Function.Info()
	isWanted := func(at lifecycle.Location) bool { return IsLine(m.line, info, at) }
	return !c.Method.Plays(lifecycle.Forwards) && slices.ContainsFunc(c.After.Ran, isWanted)
}
