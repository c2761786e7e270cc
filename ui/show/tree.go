package show

import (
	"slices"

	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

// A fold is how much a tree leaves out of what did not change.
type fold uint8

const (
	foldNothing fold = iota
	foldToLines      // each such branch gets one line
	foldAway         // they are only counted
)

// A treePrinter draws one tree in one way.
type treePrinter struct {
	Printer
	fold fold
	// budget is the lines that are left. A tree that overruns it is not finished.
	budget int
}

// Tree draws a value after a label, in lines of at most width cells. It takes apart what does not fit on one, and
// folds what did not change until the rest fits in height lines. What changed is never folded, so there may be more.
func (p Printer) Tree(label text.Line, n scene.Node, width, height int) (lines []text.Line) {
	const overrun = 40
	for _, fold := range []fold{foldNothing, foldToLines, foldAway} {
		t := treePrinter{p, fold, height + overrun}
		lines = t.node(label, n, width, false)
		if len(lines) <= height || n.Fate == scene.Kept && fold == foldToLines {
			break
		}
	}
	return lines
}

// Becoming draws a value on one line, as old → new if it changed. It is wider than width if that is too little.
func (p Printer) Becoming(n scene.Node, width int) text.Line {
	if n.Fate == scene.Altered {
		return becomes(p.start(n.Before, width), p.start(n.After, width))
	}
	return p.start(n.Value(), width)
}

// node draws n. Everything within a node that was added is new too.
func (t *treePrinter) node(label text.Line, n scene.Node, width int, isNew bool) []text.Line {
	isNew = isNew || n.Fate == scene.Added
	if n.Keyed {
		label = text.Join(label, t.Value(n.Key, width/2)).Add(theme.Muted, ": ")
	} else if n.Name != "" {
		label = label.Add(theme.Muted, n.Name+" ")
	}
	line := t.Becoming(n, width*max(t.budget, 1))
	if isNew {
		line = line.In(fresh)
	} else if n.Fate == scene.Removed {
		line = line.In(theme.Muted)
	}
	t.budget--
	if label.Width()+line.Width() <= width {
		return []text.Line{text.Join(label, line)}
	}
	branches, more := n.Branches()
	if len(branches) == 0 || width < 10 {
		return WrapCode(text.Join(label, line), min(label.Width(), 2), width)
	}
	if size := sizeOf(n); len(size) > 0 || label.Width() > 2 {
		head := WrapCode(text.Join(label, size), 2, width)
		return append(head, t.branches(branches, more, width, isNew)...)
	}
	// A record with no name starts on the line of its mark.
	var lines []text.Line
	for _, branch := range branches {
		for _, line := range t.node(nil, branch, width-label.Width(), isNew) {
			lines, label = append(lines, text.Join(label, line)), text.Plain(text.Spaces(label.Width()))
		}
	}
	return lines
}

// sizeOf heads a collection that is taken apart.
func sizeOf(n scene.Node) (line text.Line) {
	now, isJSON := scene.Parsed(n.Value())
	if isJSON {
		line = text.Styled(theme.Muted|theme.Italic, "JSON ")
	}
	then, _ := scene.Parsed(n.Before)
	if _, isCollection := elements(now); !isCollection {
		return line
	}
	if old := scene.Length(then); n.Fate == scene.Altered && old != scene.Length(now) {
		return text.Join(line, becomes(text.Plain(words.Number(old)), text.Plain(Size(now))))
	}
	return line.Add(theme.Muted, Size(now))
}

func (t *treePrinter) branches(all []scene.Node, more, width int, isNew bool) (lines []text.Line) {
	if t.fold == foldAway && !isNew {
		count := len(all)
		all = slices.DeleteFunc(all, func(n scene.Node) bool { return n.Fate == scene.Kept })
		if kept := count - len(all) + more; kept > 0 {
			lines, more = []text.Line{text.Styled(theme.Muted, "⋮ "+words.Number(kept)+" as before")}, 0
		}
	}
	for i, n := range all {
		if t.budget <= 0 {
			more += len(all) - i
			break
		}
		mark := fateMarks[n.Fate]
		if n.Name != "" {
			mark = text.Plain("  ")
		}
		if n.Fate != scene.Kept || isNew || t.fold == foldNothing {
			for j, line := range t.node(nil, n, width-2, isNew) {
				if j > 0 {
					mark = text.Plain("  ")
				}
				lines = append(lines, text.Join(mark, line))
			}
			continue
		}
		t.budget--
		lines = append(lines, text.Join(mark, t.folded(n, width-2)))
	}
	if more > 0 {
		lines = append(lines, text.Styled(theme.Muted, "⋮ "+words.Number(more)+" more"))
	}
	return lines
}

// folded draws a branch on one line. A record that is too long for it goes without the names of its fields.
func (t *treePrinter) folded(n scene.Node, width int) (label text.Line) {
	if n.Keyed {
		label = t.Value(n.Key, width/2).Add(theme.Muted, ": ")
	} else if n.Name != "" {
		label = text.Styled(theme.Muted, n.Name+" ")
	}
	return text.Join(label, t.Gloss(n.After, width-label.Width())).Cut(width)
}

// Gloss is Cell for a value that the step is not about: where a record does not fit, it drops its fields' names.
func (p Printer) Gloss(v value.Value, width int) text.Line {
	if line := p.Cell(v, width+1); line.Width() <= width {
		return line
	}
	parsed, _ := scene.Parsed(v)
	var values []value.Value
	switch parsed := parsed.(type) {
	case value.Struct:
		values = parsed.Values
	case value.Map:
		values = parsed.Values
	}
	if len(values) > 0 && len(values) <= listedEntries {
		if line := p.List(values, width); line.Width()+2 <= width {
			return text.Join(text.Plain("{"), line, text.Plain("}"))
		}
	}
	if size := Size(parsed); size != "" {
		return text.Styled(theme.Muted, size).Cut(width)
	}
	return p.Cell(v, width)
}

// KeyInk returns the ink of a key's colour.
func KeyInk(colour int) theme.Style {
	if colour == 0 {
		return theme.Plain
	}
	return theme.FirstKey + theme.Style(colour-1)
}
