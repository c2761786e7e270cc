package flow

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"udaflab/sim/lifecycle"
	"udaflab/sim/words"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
	"udaflab/ui/workbench/kit/widget"
)

// sideBySide is the width from which the code stands beside the call, and not under it.
const sideBySide = 110

// A telling is what stands beneath the diagram, apart from the code.
type telling struct {
	// call has the call, its failure and what it printed, and why has its reasons.
	call, why []text.Line
	width     int
	codeWidth int // where the code stands beside the rest
	noCode    bool
}

func (p *Picture) tell(at *cursor.Position, width int) telling {
	t := telling{width: width - 2}
	if width >= sideBySide {
		t.codeWidth = min(width*52/100, 100)
		t.width = min(width-t.codeWidth-5, 90)
	}
	if p.Folded && at.Task.Stage == nil {
		return t.compiling(at)
	}
	t.call = callLines(at, t.width)
	if p.Pointed == "call" {
		last := len(t.call) - 1
		t.call = append(t.call[:last], show.WrapCode(text.Join(t.call[last].Add(0, " "), lookHere), 2, t.width)...)
	}
	if fault := at.Fault(); fault != nil && fault.Call != nil {
		t.call = append(t.call, widget.Failure(fault.Call.Message, t.width)...)
	} else if fault != nil {
		t.call = append(t.call, widget.Problem(fault, t.width)...)
	}
	if printed := text.Lines(at.Output); len(printed) > 0 {
		line := text.Styled(theme.Muted, "prints ").Add(theme.Italic, printed[0])
		if len(printed) > 1 {
			line = line.Detail(words.Count(len(printed), "line"))
		}
		t.call = append(t.call, line.Cut(t.width))
	}
	if at.Unrepeatable {
		t.call = append(t.call, text.Paragraph(theme.Warning, "! "+scene.Unrepeatable, t.width)...)
	}
	t.why = text.Paragraph(theme.Plain, at.Why(), t.width)
	if choice, found := at.Trace.ChoiceAt(at.Number); found {
		way := fmt.Sprintf("%s chose the %s way: %s.", at.Trace.Engine().Title, choice.Way(), choice.Reason)
		t.why = append(t.why, text.Paragraph(theme.Muted, way, t.width)...)
	}
	return t
}

// callLines spells the call whole, unless it takes more than a few lines.
func callLines(at *cursor.Position, width int) []text.Line {
	const mostLines = 3
	call, room := at.Call(), width*(mostLines-1)
	line := text.Join(text.Styled(theme.Muted, at.Owner()), at.Print.Call(call, room))
	returns := at.Print.Returns(call, room).With(theme.Bold)
	if line.Width()+returns.Width() <= width || len(returns) == 0 {
		return show.WrapCode(text.Join(line, returns), 2, width)
	}
	return append(show.WrapCode(line, 2, width), show.WrapCode(returns, 3, width)...)
}

// compiling tells of all the calls that are made while the query compiles, as one step.
func (t telling) compiling(at *cursor.Position) telling {
	const mostListed = 4
	count := scene.Compiling(at.Trace)
	title := fmt.Sprintf("▸ %s while the query compiles", words.Count(count, "call"))
	t.call, t.noCode = []text.Line{text.Styled(lit, title).Detail("enter opens them")}, true
	t.why = text.Paragraph(theme.Plain, "Before any row is read, the engine asks each function about its types.", t.width)
	for step := 1; step <= min(count, mostListed); step++ {
		s := scene.Near(at.Trace, step, at.Number)
		line := text.Styled(theme.Faint, text.FitRight(words.Number(step), 3)+" ").Add(theme.Muted, s.Owner())
		call := s.Call()
		t.why = append(t.why, text.Join(line, at.Print.Call(call, t.width), at.Print.Returns(call, t.width)).Cut(t.width))
	}
	if count > mostListed {
		t.why = append(t.why, text.Styled(theme.Muted, fmt.Sprintf("    and %s more", words.Number(count-mostListed))))
	}
	return t
}

// reserve returns how many of height lines to keep from the diagram. It is the same at most steps.
func (t telling) reserve(o Options, height int) int {
	usual := min(max(height/3, leastDetail), 12)
	switch {
	case o.Pointed == "source":
		return max(usual, height-leastDiagram, min(height, 9))
	case height < 18:
		usual = max(height-11, 1)
		if !o.Narrated {
			usual = max(usual, min(3, height-leastDiagram))
		}
	}
	return max(usual, min(len(t.call), height/2))
}

func (t telling) draw(p *Picture, at *cursor.Position, height int) []text.Line {
	lines := slices.Concat(t.call, t.why)
	if len(lines) > height && p.Narrated || p.Pointed == "source" && t.codeWidth == 0 {
		lines = t.call
	}
	switch {
	case t.noCode:
	case t.codeWidth > 0:
		lines = text.Beside(t.width+3, lines, p.code(at, t.codeWidth, height))
	case height-len(lines) > 6:
		lines = slices.Concat(lines, []text.Line{nil}, p.code(at, t.width, height-len(lines)-1))
	case height-len(lines) >= 2:
		lines = slices.Concat(lines, p.code(at, t.width, height-len(lines)))
	}
	return text.Indent(1, lines...)
}

// code draws the running method, or the lines around the one that failed.
func (p *Picture) code(at *cursor.Position, width, height int) []text.Line {
	s, title := &at.Scene, ""
	if p.Coming > 0 {
		coming := scene.At(at.Trace, p.Coming)
		s, title = &coming, "about to run"
	}
	if s.Missing != "" || height < 1 {
		return nil
	}
	file, place := s.Running()
	info := s.Site.Function.Info()
	switch {
	case info.Language == lifecycle.Go && p.Pointed != "source":
		return builtIn(s, width)
	case file == nil:
		return text.Paragraph(theme.Muted, fmt.Sprintf("The source of %s is not at hand.", s.Site.Name), width)
	case place.Line == 0:
		return nil
	}
	listing := show.Listing{Lines: p.highlighted.File(file), Offset: file.LineOffset, Width: width}
	listing.Method, listing.Failing = s.Around(place)
	listing.Missed = s.Missed(file)
	if p.Coming > 0 {
		listing.Failing = 0
	}
	var lines []text.Line
	if height >= 8 || p.Pointed == "source" {
		head := text.Styled(theme.Muted, filepath.Base(file.Name))
		if title != "" {
			head = head.Detail(title)
		}
		if p.Pointed == "source" {
			head = text.Join(head.Add(theme.Plain, " "), lookHere)
		}
		lines = append(lines, head)
	}
	return append(lines, excerpt(listing, height-len(lines))...)
}

// excerpt returns as much of a listing's method as fits, with its failing line in view.
func excerpt(l show.Listing, height int) []text.Line {
	first, last := max(l.Method.Line-1, 0), min(max(l.Method.Line, l.Method.EndLine), len(l.Lines))
	if l.Failing > 0 && (l.Failing > last || l.Failing <= first || l.Failing-first >= height-1) {
		first, last = max(l.Failing-max(height/2, 1), 0), min(max(last, l.Failing), len(l.Lines))
	}
	var rows []text.Line
	for i := first; i < last; i++ {
		own := l.Line(i, true)
		if len(rows)+len(own) > height || len(rows)+len(own) == height && i+1 < last {
			more := text.Styled(theme.Faint, "⋮ "+words.Count(last-i, "more line"))
			if len(rows)+len(own) == height && own[len(own)-1].Width()+more.Width() < l.Width {
				more = text.Styled(theme.Faint, "⋮ "+words.Count(last-i-1, "more line"))
				own[len(own)-1] = text.Spread(own[len(own)-1], more, l.Width)
				return append(rows, own...)
			}
			if i+1 == l.Failing {
				return append(rows, own...)
			}
			return append(rows, more)
		}
		rows = append(rows, own...)
	}
	return rows
}

// builtIn says what a built-in's method does, since its Go source would teach little.
func builtIn(s *scene.Scene, width int) []text.Line {
	info := s.Site.Function.Info()
	var lines []text.Line
	for _, formula := range text.Lines(cmp.Or(info.Does[s.Method], info.Doc)) {
		lines = append(lines, text.Plain(formula).Hang(text.Styled(theme.Accent, "┃ "), width)...)
	}
	hint := fmt.Sprintf("%s is built in; v shows its Go source.", s.Site.Name)
	return append(lines, text.Paragraph(theme.Faint, hint, width)...)
}
