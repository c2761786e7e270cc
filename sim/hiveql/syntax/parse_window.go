package syntax

import "udaflab/sim/query"

// window parses what follows OVER, or AS in a WINDOW clause.
func (p *parser) window() *Window {
	first := p.peek()
	w := &Window{}
	inParentheses := p.accept("(")
	if !inParentheses || p.atName() && !p.atWindowKeys() {
		w.Base = new(p.name("a window name"))
	}
	if inParentheses {
		p.windowKeys(w)
		if p.atFrame() {
			w.Frame = p.frame()
		}
		p.expect(")")
	}
	w.At = p.since(first)
	return w
}

func (p *parser) atFrame() bool { return p.at("ROWS") || p.at("RANGE") }

func (p *parser) atWindowKeys() bool {
	return p.at("DISTRIBUTE", "BY") || p.at("SORT", "BY") || p.at("CLUSTER", "BY")
}

func (p *parser) windowKeys(w *Window) {
	if p.clause("CLUSTER", "BY") {
		w.Partition = p.keys()
		w.Order = ascending(w.Partition)
		return
	}
	if p.clause("PARTITION", "BY") || p.clause("DISTRIBUTE", "BY") {
		w.Partition = p.keys()
	}
	if p.clause("ORDER", "BY") || p.clause("SORT", "BY") {
		w.Order = p.sortKeys()
	}
}

func (p *parser) frame() *Frame {
	first := p.peek()
	frame := &Frame{Range: p.acceptAny("ROWS", "RANGE") == "RANGE"}
	between := p.accept("BETWEEN")
	frame.Start = p.bound("PRECEDING")
	if between {
		p.expect("AND")
		frame.End = p.bound("FOLLOWING")
	}
	frame.At = p.since(first)
	if !frame.Start.Unbounded && !frame.End.Unbounded && frame.Start.Offset > frame.End.Offset {
		p.fail(frame.At, "this frame starts after it ends", "")
	}
	return frame
}

// bound parses an edge of a frame, which can be unbounded only in the direction outward.
func (p *parser) bound(outward string) query.Bound {
	switch {
	case p.clause("CURRENT", "ROW"):
		return query.Bound{}
	case p.clause("UNBOUNDED", outward):
		return query.Bound{Unbounded: true}
	}
	offset := int64(p.count("UNBOUNDED, CURRENT ROW or a whole number"))
	switch p.acceptAny("PRECEDING", "FOLLOWING") {
	case "PRECEDING":
		offset = -offset
	case "":
		p.expected("PRECEDING or FOLLOWING")
	}
	return query.Bound{Offset: offset}
}
