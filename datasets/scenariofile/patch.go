package scenariofile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"udaflab/sim/cell"
	"udaflab/sim/source"
)

// A patcher changes the text of a scenario only where two versions of it differ.
// Each method takes the cell that is written there, and its node before and after.
type patcher struct {
	text     string // with LF line ends
	comments []source.Span
}

// A splice replaces the bytes [start, end) with text.
type splice struct {
	start, end int
	text       string
}

// apply returns the text in [start, end), with splices made.
func (p patcher) apply(start, end int, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	for _, s := range splices {
		out.WriteString(p.text[start:max(start, s.start)] + s.text)
		start = max(start, s.end)
	}
	return out.String() + p.text[min(start, end):end]
}

func (p patcher) lineStart(at int) int { return strings.LastIndexByte(p.text[:at], '\n') + 1 }

func (p patcher) lineEnd(at int) int {
	rest, _, _ := strings.Cut(p.text[at:], "\n")
	return at + len(rest)
}

// indentAt returns the spaces that reach the column of at.
func (p patcher) indentAt(at int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(p.text[p.lineStart(at):at]))
}

// isBlockOf reports whether written is of that kind and has a line for each item, and is no alias.
func isBlockOf(written Cell, kind cell.Kind) bool {
	return written.Kind == kind && len(written.Items) > 0 && !strings.ContainsAny(written.Span.Text()[:1], "[{*!")
}

// patch changes a value whose key or dash has that indent.
func (p patcher) patch(written Cell, was, now node, indent string) []splice {
	switch {
	case was.equal(now):
		return nil
	case isBlockOf(written, cell.Mapping) && was.keys != nil && now.keys != nil && now.isBlock():
		return p.patchMapping(written, was, now)
	case isBlockOf(written, cell.List) && was.keys == nil && now.keys == nil && now.isBlock() &&
		len(written.Items) == len(was.items):
		return p.patchList(written, was, now)
	}
	return p.replace(written, now, indent)
}

func (p patcher) patchMapping(written Cell, was, now node) (splices []splice) {
	indent, end := p.indentAt(written.Span.Start), p.lineEnd(written.Span.End)
	own := func(name string) (key, item Cell, found bool) { // and not merged in by <<
		key, item, found = lookUp(written, name)
		return key, item, found && key.Span.Start >= written.Span.Start
	}
	for _, name := range was.keys {
		if key, item, found := own(name); found && !slices.Contains(now.keys, name) {
			splices = append(splices, p.remove(key.Span.Start, max(key.Span.End, item.Span.End)))
		}
	}
	var added []splice
	for i, name := range now.keys {
		before := node{leaf: &Cell{}}
		if at := slices.Index(was.keys, name); at >= 0 {
			before = was.items[at]
		}
		if _, item, found := own(name); found {
			splices = append(splices, p.patch(item, before, now.items[i], indent)...)
		} else if !before.equal(now.items[i]) {
			added = append(added, splice{end, end, "\n" + indent + flowKey(name) + ":" + now.items[i].afterKey(indent)})
		}
	}
	return append(splices, added...)
}

// remove takes out the lines of an entry, but not a dash that shares the first.
func (p patcher) remove(start, end int) splice {
	if from := p.lineStart(start); from > 0 && strings.TrimSpace(p.text[from:start]) == "" {
		start = from - 1
	}
	return splice{start, p.lineEnd(end), ""}
}

// patchList keeps the lines and comments of each item that stays, wherever it moves.
func (p patcher) patchList(written Cell, was, now node) []splice {
	indent := p.indentAt(written.Span.Start)
	starts := []int{written.Span.Start} // of each item's lines, with the comments above them; then the end
	for _, item := range written.Items {
		starts = append(starts, p.lineEnd(item.Span.End))
	}
	var out strings.Builder
	origins := align(was.items, now.items)
	for i, from := range origins {
		if from <= 0 {
			out.WriteString("\n" + indent)
		}
		if from < 0 {
			out.WriteString("- " + now.items[i].block(indent+indentStep))
			continue
		}
		splices := p.patch(written.Items[from], was.items[from], now.items[i], indent)
		out.WriteString(p.apply(starts[from], starts[from+1], splices))
	}
	orphans := ""
	for from, item := range written.Items {
		if !slices.Contains(origins, from) { // a comment on its own line may be about more than the item
			orphans += p.commentsIn(starts[from], item.Span.Start, indent)
		}
	}
	return []splice{{starts[0], starts[len(was.items)], orphans + strings.TrimLeft(out.String(), " \n")}}
}

// align returns the old position of each new item, or -1. Equal items pair first, and the rest in order.
func align(was, now []node) []int {
	origins, taken := make([]int, len(now)), make([]bool, len(was))
	for i := range now {
		origins[i] = -1
		for step := range was {
			if from := (i + step) % len(was); !taken[from] && was[from].equal(now[i]) {
				origins[i], taken[from] = from, true
				break
			}
		}
	}
	for i := range origins {
		if from := slices.Index(taken, false); origins[i] < 0 && from >= 0 {
			origins[i], taken[from] = from, true
		}
	}
	return origins
}

// commentsIn returns the comments in [start, end), each followed by a new line with that indent.
func (p patcher) commentsIn(start, end int, indent string) (lines string) {
	for _, comment := range p.comments {
		if comment.Start >= start && comment.Start < end {
			lines += comment.Text() + "\n" + indent
		}
	}
	return lines
}

// lineWidth is how long a value that was on one line may grow, and stay there.
const lineWidth = 100

// replace writes a value anew. Comments that were inside it go above it.
func (p patcher) replace(written Cell, now node, indent string) []splice {
	start, end := written.Span.Start, written.Span.End
	before := strings.TrimRight(p.text[p.lineStart(start):start], " ")
	inner, flow := indent+indentStep, now.flow()
	comments := p.commentsIn(start, end, inner)
	wasOneLine := before != "" && !strings.Contains(written.Span.Text(), "\n")
	space := " "
	if start > 0 && p.text[start-1] == ' ' {
		space = ""
	}
	fits := now.isBlock() && len(before)+len(flow) < lineWidth && start < end
	if wasOneLine && (fits || !strings.Contains(now.afterKey(indent), "\n")) {
		if !now.isBlock() {
			flow = now.block(inner)
		}
		return []splice{{start, end, space + flow}}
	}
	text := now.block(inner)
	if !now.isBlock() && (comments != "" || before == "") {
		text = flow
	}
	// What follows the value on its line is a comment, which must not end up inside a block of text.
	trailing := p.text[end:p.lineEnd(end)]
	from, lead := p.lineStart(start)+len(before), trailing+"\n"+inner
	switch {
	case before == "":
		lead, text = inner, text+trailing
	case !now.isBlock() && comments == "":
		header, body, multiline := strings.Cut(text, "\n")
		lead, text = " ", header+trailing
		if multiline {
			text += "\n" + body
		}
	case strings.HasSuffix(before, "-") && trailing == "":
		lead = " "
	}
	return []splice{{from, p.lineEnd(end), lead + comments + text}}
}
