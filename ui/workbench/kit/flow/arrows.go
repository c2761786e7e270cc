package flow

import (
	"slices"
	"unicode"

	"udaflab/ui/scene"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const lit = theme.Accent | theme.Bold

// labelWidth returns the least room that a method's name needs on an arrow.
func labelWidth(method string) (width int) {
	for _, part := range splitName(method) {
		width = max(width, len(part))
	}
	return width
}

// arrows draws the gap after column i. A lit arrow runs from the row that moves to where it lands.
func (p *Picture) arrows(f scene.Flow, stacks []stack, i, width, height int) []text.Line {
	lines := make([]text.Line, height)
	if width < 2 {
		return lines
	}
	trunk := width - 2
	laid, labels, travelled := layArrows(f, stacks, i, width)
	for y := range lines {
		label := labels[y]
		if _, wired := laid[point{0, y}]; !wired && len(label) > 0 && trunk >= label.Width() {
			lines[y] = text.Join(text.Plain(text.Spaces(min((width-label.Width())/2, trunk-label.Width()))), label)
		}
		for x := lines[y].Width(); x < width; x++ {
			if cell, wired := laid[point{x, y}]; wired {
				lines[y] = text.Join(lines[y].Fit(x), cell.glyph())
			}
		}
		lines[y] = lines[y].Fit(width)
	}
	if p.Travel > 0 && p.Travel < 1 && len(travelled) > 0 {
		here := travelled[int(p.Travel*float64(len(travelled)))]
		line := lines[here.y]
		lines[here.y] = text.Join(line.Slice(0, here.x).Add(theme.Changed|theme.Bold, "◉"), line.Slice(here.x+1, width))
	}
	return lines
}

// layArrows returns the wires after column i, the names on them by line, and the cells of the lit one.
func layArrows(f scene.Flow, stacks []stack, i, width int) (laid wires, labels map[int]text.Line, travelled []point) {
	laid, labels = wires{}, map[int]text.Line{}
	trunk := width - 2
	for _, wanted := range []bool{false, true} {
		for _, a := range f.Arrows {
			isLit := func(b scene.Arrow) bool { return b.Lit && b.From == a.From }
			if a.From.Column != i || a.Lit != wanted || !a.Lit && slices.ContainsFunc(f.Arrows, isLit) {
				continue
			}
			from, to := stacks[i].rest[a.From.Box], stacks[i+1].rest[a.To.Box]
			wire, ink := theme.Faint, theme.Muted
			if a.Lit {
				from, to, wire, ink = stacks[i].port[a.From.Box], stacks[i+1].port[a.To.Box], lit, lit
			}
			if a.Lit && f.Box(a.From).Progress == scene.Failed || a.Lit && f.Box(a.To).Progress == scene.Failed {
				wire, ink = theme.Bad|theme.Bold, theme.Bad|theme.Bold
			}
			path := []point{{0, from}, {trunk, from}, {trunk, to}, {width - 1, to}}
			laid.lay(path, wire)
			name := []string{a.Method}
			if len(a.Method) > trunk {
				name = splitName(a.Method)
			}
			// The parts stay on one side of the wire, since "terminate" alone names another method.
			top := from - len(name)
			if top < 0 {
				top = from + 1
			}
			for n, part := range name {
				labels[top+n] = text.Styled(ink, part)
			}
			if a.Lit {
				travelled = walk(path)
			}
		}
	}
	return laid, labels, travelled
}

// splitName breaks a long method's name between two of its words.
func splitName(name string) []string {
	const longest = 10
	if len(name) > longest {
		for i := longest - 1; i > 0; i-- {
			if unicode.IsUpper(rune(name[i])) {
				return []string{name[:i], name[i:]}
			}
		}
	}
	return []string{name}
}
