package scenariofile

import (
	"errors"
	"fmt"
	"strings"

	"udaflab/sim/cell"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
)

// Edit returns s as change leaves it, with a text that differs only where it must, and keeps its comments.
// change gets a fresh reading of s's text, which it may alter freely. Nothing is written until Save.
func Edit(s *scenario.Scenario, change func(*scenario.Scenario) error) (*scenario.Scenario, error) {
	file := source.File{Name: s.Name + ".yaml"}
	if s.File != nil {
		file = *s.File
	} else {
		file.Text = Format(s)
	}
	wanted, err := Parse(new(file))
	if err == nil {
		err = change(wanted)
	}
	if err != nil {
		return nil, err
	}
	var invalid *source.Error
	if _, err := Parse(&source.File{Text: Format(wanted)}); errors.As(err, &invalid) {
		return nil, fmt.Errorf("the scenario would not be valid: %s", invalid.Message)
	}
	edited, err := patchFile(file, scenarioNode(wanted))
	if err != nil {
		return nil, err
	}
	edited.Name, edited.Bundled, edited.Dir, edited.OnDisk = s.Name, s.Bundled, s.Dir, s.OnDisk
	return edited, nil
}

// patchFile patches until the text reads as wanted: changing an anchor changes its aliases, which the
// next round writes out.
func patchFile(file source.File, wanted node) (*scenario.Scenario, error) {
	const rounds = 4
	lineEnd := "\n"
	if strings.Contains(file.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	for range rounds {
		s, err := Parse(new(file))
		if err != nil {
			break
		}
		was := scenarioNode(s)
		if was.equal(wanted) {
			return s, nil
		}
		file.Text = strings.TrimSuffix(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\n") + "\n"
		root, comments, _ := readYAML(&file) // it has just been read
		p := patcher{file.Text, comments}
		if isBlockOf(root, cell.Mapping) {
			file.Text = p.apply(0, len(p.text), p.patchMapping(root, was, wanted))
		} else {
			start, end := root.Span.Start, root.Span.End
			file.Text = p.apply(0, len(p.text), []splice{{start, end, p.commentsIn(start, end, "") + wanted.block("")}})
		}
		file.Text = strings.ReplaceAll(file.Text, "\n", lineEnd)
	}
	return nil, fmt.Errorf("%s cannot be changed in place without losing part of it, "+
		"such as an anchor that is still in use; make the change in an editor", file.Name)
}
