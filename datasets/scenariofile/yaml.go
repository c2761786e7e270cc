package scenariofile

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"udaflab/sim/cell"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// Limits on a scenario file. Larger tables belong in files of their own.
const (
	MaxBytes = 4 << 20
	maxCells = 5_000_000 // with every alias written out
)

// A tree turns YAML's nodes into cells. It keeps its first error.
type tree struct {
	spans   map[*token.Token]source.Span
	anchors map[string]anchor
	cells   int
	err     error
}

type anchor struct {
	cell Cell
	size int
}

// readYAML returns the one document in file, and the places of its comments.
func readYAML(file *source.File) (root Cell, comments []source.Span, err error) {
	top := source.Span{File: file}
	if len(file.Text) > MaxBytes {
		return Cell{}, nil, source.Errorf(top, "a scenario may be at most %d MiB", MaxBytes>>20).
			WithHint("move its rows to a file, named by the table's file key")
	}
	tokens := lexer.Tokenize(strings.ReplaceAll(file.Text, "\r\n", "\n"))
	t := tree{spans: locate(file, tokens), anchors: map[string]anchor{}}
	if err := t.checkDepth(tokens); err != nil {
		return Cell{}, nil, err
	}
	for _, each := range tokens {
		if each.Type == token.CommentType {
			comments = append(comments, t.spans[each])
		}
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return Cell{}, nil, t.syntaxError(err, file)
	}
	documents := slices.DeleteFunc(parsed.Docs, func(d *ast.DocumentNode) bool {
		return d.Body == nil || d.Body.Type() == ast.DirectiveType
	})
	switch len(documents) {
	case 0:
		return Cell{}, nil, source.Errorf(top, "the scenario is empty").WithHint("it needs tables and a query")
	case 1:
		root = t.convert(documents[0].Body, top)
		return root, comments, t.err
	}
	return Cell{}, nil, source.Errorf(t.convert(documents[1].Body, top).Span,
		"a second YAML document starts here, and a file holds one scenario")
}

// checkDepth runs before the parser, whose time grows with the square of the depth.
func (t *tree) checkDepth(tokens token.Tokens) error {
	brackets, dashes := 0, 0
	for _, each := range tokens {
		switch each.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType:
			dashes++
		default:
			dashes = 0
		}
		if brackets+dashes > value.MaxDepth {
			return source.Errorf(t.spans[each], "values nest more than %d deep, which is the limit", value.MaxDepth)
		}
	}
	return nil
}

func (t *tree) syntaxError(err error, file *source.File) error {
	var syntax yaml.Error
	if !errors.As(err, &syntax) || syntax.GetToken() == nil {
		return source.Errorf(source.Span{File: file}, "this is not valid YAML: %v", err)
	}
	span, known := t.spans[syntax.GetToken()]
	if !known {
		span = file.At(syntax.GetToken().Position.Line, syntax.GetToken().Position.Column)
	}
	if span.Start == span.End { // a tab, which is blank, is reported at what it indents
		span.End = skipMarks(file.Text, span.Start, 1)
		span.Start = max(span.End-1, span.Start)
	}
	problem := source.Errorf(span, "this is not valid YAML: %s", syntax.GetMessage())
	before, marked, after := span.Line()
	switch line := before + marked + after; {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		problem.Hint = "indent with spaces, not tabs"
	case strings.ContainsAny(line, "\u00a0\u3000\uff1a"):
		problem.Hint = "this line has a no-break or wide space, or a wide colon, and YAML needs the plain ones"
	case strings.Count(line, ": ") > 1 && !strings.Contains(line, "{"):
		problem.Hint = `put text that holds ": " in quotes`
	}
	return problem
}

func (t *tree) fail(span source.Span, format string, args ...any) {
	if t.err == nil {
		t.err = source.Errorf(span, format, args...)
	}
}

// span returns the place of a token, or the end of after for one that the parser made up.
func (t *tree) span(of *token.Token, after source.Span) source.Span {
	if span, written := t.spans[of]; written {
		return span
	}
	return source.Span{File: after.File, Start: after.End, End: after.End}
}

// convert returns the cell for node, which follows the text at after.
func (t *tree) convert(node ast.Node, after source.Span) Cell {
	t.cells++
	if node == nil || t.err != nil {
		return Cell{Span: t.span(nil, after)}
	}
	span := t.span(node.GetToken(), after)
	switch node := node.(type) {
	case *ast.NullNode:
		return Cell{Span: span}
	case *ast.LiteralNode:
		whole := span.To(t.span(node.Value.Token, span))
		return Cell{Kind: cell.Text, Quoted: true, Text: node.Value.Value, Span: whole}
	case *ast.SequenceNode:
		return t.list(node, span)
	case *ast.MappingNode:
		return t.mapping(node, span)
	case *ast.MappingValueNode:
		return t.mapping(&ast.MappingNode{Values: []*ast.MappingValueNode{node}}, span)
	case *ast.MappingKeyNode:
		return t.convert(node.Value, span)
	case *ast.TagNode:
		return t.tagged(node, span)
	case *ast.AnchorNode:
		before := t.cells
		c := t.convert(node.Value, t.span(node.Name.GetToken(), span))
		t.anchors[node.Name.GetToken().Value] = anchor{c, t.cells - before}
		return c
	case *ast.AliasNode:
		return t.alias(node.Value.GetToken().Value, span.To(t.span(node.Value.GetToken(), span)))
	}
	scalar := node.GetToken()
	c := Cell{Kind: cell.Text, Text: scalar.Value, Quoted: scalar.Indicator == token.QuotedScalarIndicator, Span: span}
	if written := span.Text(); !c.Quoted && strings.Contains(written, "\t") && !strings.Contains(written, "\n") {
		c.Text = written // the lexer drops the tabs inside plain text
	}
	return c
}

func (t *tree) alias(name string, span source.Span) Cell {
	found, known := t.anchors[name]
	if !known {
		t.fail(span, "no anchor &%s comes before this alias", name)
	}
	t.cells += found.size
	if t.cells > maxCells {
		t.fail(span, "with its aliases written out, the scenario has more than %d values, which is the limit", maxCells)
	}
	found.cell.Span = span
	return found.cell
}

func (t *tree) tagged(node *ast.TagNode, span source.Span) Cell {
	c := t.convert(node.Value, span)
	switch tag := node.Start.Value; {
	case tag == "!!str" && c.Kind == cell.Null:
		c.Kind, c.Text = cell.Text, c.Span.Text()
	case tag == "!!binary":
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(c.Text), ""))
		if err != nil {
			t.fail(c.Span, "!!binary needs base64: %v", err)
		}
		c.Text = string(data)
	case !strings.HasPrefix(tag, "!!"):
		t.fail(span, "YAML takes %s for a tag; put text that starts with ! in quotes", tag)
	}
	c.Span = span.To(c.Span)
	return c
}

func (t *tree) list(node *ast.SequenceNode, span source.Span) Cell {
	c := Cell{Kind: cell.List, Span: span, Items: make([]Cell, len(node.Values))}
	for i, item := range node.Values {
		if i < len(node.Entries) && !node.IsFlowStyle {
			c.Span = span.To(t.span(node.Entries[i].Start, c.Span))
		}
		c.Items[i] = t.convert(item, c.Span)
		c.Span = span.To(c.Items[i].Span)
	}
	if node.IsFlowStyle {
		c.Span = span.To(t.span(node.End, c.Span))
	}
	return c
}

func (t *tree) mapping(node *ast.MappingNode, span source.Span) Cell {
	c := Cell{Kind: cell.Mapping, Span: span}
	var merged []Cell
	for i, entry := range node.Values {
		key := t.convert(entry.Key, c.Span)
		item := t.convert(entry.Value, t.span(entry.Start, key.Span))
		if i == 0 && !node.IsFlowStyle {
			c.Span = key.Span
		}
		c.Span.End = max(key.Span.End, item.Span.End)
		switch {
		case !entry.Key.IsMergeKey():
			c.Keys, c.Items = append(c.Keys, key), append(c.Items, item)
		case item.Kind == cell.List:
			merged = append(merged, item.Items...)
		default:
			merged = append(merged, item)
		}
	}
	if node.IsFlowStyle {
		c.Span = span.To(t.span(node.End, c.Span))
	}
	for _, other := range merged {
		t.merge(&c, other)
	}
	return c
}

// merge adds the entries of other that c lacks, as << asks.
func (t *tree) merge(c *Cell, other Cell) {
	if other.Kind != cell.Mapping {
		t.fail(other.Span, "<< merges a mapping, not %s", other.Describe())
	}
	for i, key := range other.Keys {
		if _, _, found := lookUp(*c, spelling(key)); !found {
			c.Keys, c.Items = append(c.Keys, key), append(c.Items, other.Items[i])
		}
	}
}

// spelling returns a scalar's text, even where YAML takes it for NULL, as it does the key null.
func spelling(c Cell) string {
	if c.Kind == cell.Null {
		return c.Span.Text()
	}
	return c.Text
}

func lookUp(mapping Cell, name string) (key, item Cell, found bool) {
	i := slices.IndexFunc(mapping.Keys, func(key Cell) bool { return spelling(key) == name })
	if i < 0 {
		return Cell{}, Cell{}, false
	}
	return mapping.Keys[i], mapping.Items[i], true
}
