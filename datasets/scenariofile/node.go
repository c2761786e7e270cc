package scenariofile

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"udaflab/sim/cell"
)

// A node is YAML to be written: a scalar, a list or a mapping, whose keys are names of ours or of tables.
// A row is a node with its cells in leaf, since it always takes one line.
type node struct {
	leaf  *Cell
	keys  []string // nil for a list
	items []node
}

func textNode(text string) node { return node{leaf: &Cell{Kind: cell.Text, Text: text, Quoted: true}} }

func literalNode(text string) node { return node{leaf: &Cell{Kind: cell.Text, Text: text}} }

func mappingNode() node { return node{keys: []string{}} }

func (n *node) put(key string, item node) {
	n.keys, n.items = append(n.keys, key), append(n.items, item)
}

// putSome puts item, unless it is empty.
func (n *node) putSome(key string, item node) {
	if len(item.items) > 0 || item.leaf != nil && item.leaf.Text != "" {
		n.put(key, item)
	}
}

// equal ignores what reading ignores: quotes, and the order of keys.
func (n node) equal(other node) bool {
	switch {
	case n.leaf != nil || other.leaf != nil:
		return n.leaf != nil && other.leaf != nil && equalCells(*n.leaf, *other.leaf)
	case len(n.items) != len(other.items) || (n.keys == nil) != (other.keys == nil):
		return false
	}
	for i, item := range n.items {
		if n.keys != nil {
			i = slices.Index(other.keys, n.keys[i])
		}
		if i < 0 || !item.equal(other.items[i]) {
			return false
		}
	}
	return true
}

func equalCells(a, b Cell) bool {
	return a.Kind == b.Kind && (a.Kind != cell.Text || a.Text == b.Text) &&
		slices.EqualFunc(a.Keys, b.Keys, equalCells) && slices.EqualFunc(a.Items, b.Items, equalCells)
}

// flow returns n on one line.
func (n node) flow() string {
	if n.leaf != nil {
		return flowCell(*n.leaf)
	}
	parts := make([]string, len(n.items))
	for i, item := range n.items {
		parts[i] = item.flow()
		if n.keys != nil {
			parts[i] = flowKey(n.keys[i]) + ": " + parts[i]
		}
	}
	if n.keys != nil {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func flowKey(key string) string { return textNode(key).flow() }

func flowCell(c Cell) string {
	parts := make([]string, len(c.Items))
	for i, item := range c.Items {
		parts[i] = flowCell(item)
		if c.Kind == cell.Mapping {
			parts[i] = flowCell(c.Keys[i]) + ": " + parts[i]
		}
	}
	switch {
	case c.Kind == cell.Null:
		return "null"
	case c.Kind == cell.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case c.Kind == cell.Mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	case !utf8.ValidString(c.Text):
		return "!!binary " + strconv.Quote(base64.StdEncoding.EncodeToString([]byte(c.Text)))
	case isPlain(c.Text, " _./-"), !c.Quoted && isLiteral(c.Text):
		return c.Text
	}
	return strconv.Quote(c.Text) // each of Go's escapes is one of YAML's
}

// isPlain reports whether every YAML reader takes text for that text, given that marks are safe where it stands.
func isPlain(text, marks string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	reserved := []string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}
	return unicode.IsLetter(first) && !strings.HasSuffix(text, " ") && !strings.HasSuffix(text, ":") &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " -") &&
		!slices.Contains(reserved, strings.ToLower(text)) &&
		!strings.ContainsFunc(text, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(marks, r)
		})
}

// isLiteral reports whether text is a number, a date or a boolean.
func isLiteral(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return text == "true" || text == "false" ||
		digits != "" && unicode.IsDigit(rune(digits[0])) && strings.Trim(digits, "0123456789.E-") == ""
}

// isBlock reports whether n is written on lines of its own.
func (n node) isBlock() bool { return len(n.items) > 0 }

const indentStep = "  "

// block returns n as lines, of which all but the first start with indent.
func (n node) block(indent string) string {
	if !n.isBlock() {
		return n.scalar(indent)
	}
	lines := make([]string, len(n.items))
	for i, item := range n.items {
		if n.keys == nil {
			lines[i] = "- " + item.block(indent+indentStep)
		} else {
			lines[i] = flowKey(n.keys[i]) + ":" + item.afterKey(indent)
		}
	}
	return strings.Join(lines, "\n"+indent)
}

// afterKey returns n as it follows the colon of a key that has that indent.
func (n node) afterKey(indent string) string {
	indent += indentStep
	if n.isBlock() {
		return "\n" + indent + n.block(indent)
	}
	return " " + n.block(indent)
}

// scalar writes a query or a note without quotes where it can.
func (n node) scalar(indent string) string {
	if n.leaf == nil || n.leaf.Kind != cell.Text {
		return n.flow()
	}
	text := n.leaf.Text
	if isPlain(text, ` _./-,()*<>=+'";:$%`) {
		return text
	}
	body, endsLine := strings.CutSuffix(text, "\n")
	hidden := func(r rune) bool { return r != '\n' && (!unicode.IsPrint(r) || r == utf8.RuneError) }
	if !strings.Contains(text, "\n") || body == "" || body != strings.TrimSpace(body) ||
		strings.Contains(body, " \n") || strings.ContainsFunc(body, hidden) {
		return n.flow()
	}
	lines := []string{"|-"}
	if endsLine {
		lines[0] = "|"
	}
	for line := range strings.SplitSeq(body, "\n") {
		lines = append(lines, strings.TrimRight(indent+line, " "))
	}
	return strings.Join(lines, "\n")
}
