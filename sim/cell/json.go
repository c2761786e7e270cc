package cell

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A JSONReader reads a series of JSON values. Unlike encoding/json, it keeps the
// place of each, and takes the NaN and Infinity that Python and Hive write.
type JSONReader struct {
	file *source.File
	text string // of the file, up to the end of what is read
	at   int
	// open holds the keys and items of unfinished collections, so that each is allocated once, at its size.
	open []Cell
}

// NewJSONReader returns a reader of the text in span.
func NewJSONReader(span source.Span) *JSONReader {
	return &JSONReader{file: span.File, text: span.File.Text[:span.End], at: span.Start}
}

// More skips blanks, and reports whether any text is left.
func (r *JSONReader) More() bool {
	for r.at < len(r.text) && isBlank(r.text[r.at]) {
		r.at++
	}
	return r.at < len(r.text)
}

func isBlank(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

// Accept moves past mark, if that comes next.
func (r *JSONReader) Accept(mark byte) bool {
	found := r.More() && r.text[r.at] == mark
	if found {
		r.at++
	}
	return found
}

// Offset returns how far into the file the reader is.
func (r *JSONReader) Offset() int { return r.at }

// Expected returns the error for finding something other than what.
func (r *JSONReader) Expected(what string) error {
	if !r.More() {
		r.at = len(strings.TrimRight(r.text, " \t\r\n"))
		return source.Errorf(r.since(r.at), "the JSON ends where %s should be", what)
	}
	found, size := utf8.DecodeRuneInString(r.text[r.at:])
	hint := adviceFor(found, strings.HasSuffix(strings.TrimRight(r.text[:r.at], " \t\r\n"), ","))
	r.at += size
	return source.Errorf(r.since(r.at-size), "the JSON has %q where %s should be", found, what).WithHint(hint)
}

// adviceFor names the habits of JavaScript and Python that JSON does not allow.
func adviceFor(found rune, afterComma bool) string {
	switch {
	case afterComma && (found == '}' || found == ']'):
		return "JSON has no comma after the last item"
	case found == '/', found == '#':
		return "JSON has no comments"
	case found == '\'':
		return "JSON's strings are in double quotes; in Python, write it with json.dumps"
	case found == 'N', found == 'T', found == 'F':
		return "JSON spells null, true and false in lower case"
	}
	return ""
}

func (r *JSONReader) since(start int) source.Span {
	return source.Span{File: r.file, Start: start, End: r.at}
}

// Read returns the next value.
func (r *JSONReader) Read() (Cell, error) { return r.read(0) }

func (r *JSONReader) read(depth int) (Cell, error) {
	switch {
	case depth > value.MaxDepth:
		return Cell{}, source.Errorf(r.since(r.at),
			"the JSON nests more than %d deep, which is the limit", value.MaxDepth)
	case r.Accept('"'):
		return r.readString()
	case r.Accept('['):
		return r.readCollection(List, ']', depth)
	case r.Accept('{'):
		return r.readCollection(Mapping, '}', depth)
	}
	start := r.at
	for r.at < len(r.text) && !isBlank(r.text[r.at]) && strings.IndexByte(",]}", r.text[r.at]) < 0 {
		r.at++
	}
	switch word := r.text[start:r.at]; {
	case word == "null":
		return Cell{Span: r.since(start)}, nil
	case word == "true", word == "false", word == "NaN", word == "Infinity", word == "-Infinity", isNumber(word):
		return Cell{Kind: Text, Text: word, Span: r.since(start)}, nil
	}
	r.at = start
	return Cell{}, r.Expected("a value")
}

func isNumber(word string) bool {
	return word != "" && (word[0] == '-' || word[0] >= '0' && word[0] <= '9') && json.Valid([]byte(word))
}

func (r *JSONReader) readString() (Cell, error) {
	start, escaped := r.at-1, false
	for ; r.at < len(r.text) && r.text[r.at] != '"' && r.text[r.at] != '\n'; r.at++ {
		if r.text[r.at] == '\\' && r.at+1 < len(r.text) {
			r.at, escaped = r.at+1, true
		}
	}
	if r.at == len(r.text) || r.text[r.at] != '"' {
		return Cell{}, source.Errorf(r.since(start), "this JSON string is not closed on its line")
	}
	r.at++
	c := Cell{Kind: Text, Quoted: true, Text: r.text[start+1 : r.at-1], Span: r.since(start)}
	if escaped {
		var text string
		if err := json.Unmarshal([]byte(c.Span.Text()), &text); err != nil {
			return Cell{}, source.Errorf(c.Span, "this JSON string has an %v", err)
		}
		c.Text = text
	}
	return c, nil
}

func (r *JSONReader) readCollection(kind Kind, closer byte, depth int) (Cell, error) {
	start, base := r.at-1, len(r.open)
	for !r.Accept(closer) {
		if len(r.open) > base && !r.Accept(',') {
			return Cell{}, r.Expected("a comma or " + string(closer))
		}
		if kind == Mapping {
			if err := r.readKey(); err != nil {
				return Cell{}, err
			}
		}
		item, err := r.read(depth + 1)
		if err != nil {
			return Cell{}, err
		}
		r.open = append(r.open, item)
	}
	members := r.open[base:]
	r.open = r.open[:base]
	c := Cell{Kind: kind, Text: r.text[start:r.at], Span: r.since(start), Items: make([]Cell, len(members))}
	if kind == List {
		copy(c.Items, members)
		return c, nil
	}
	n := len(members) / 2
	c.Keys, c.Items = c.Items[:n:n], c.Items[n:]
	for i := range n {
		c.Keys[i], c.Items[i] = members[2*i], members[2*i+1]
	}
	return c, nil
}

func (r *JSONReader) readKey() error {
	if !r.Accept('"') {
		return r.Expected("a name in double quotes")
	}
	key, err := r.readString()
	if err == nil && !r.Accept(':') {
		return r.Expected("a colon")
	}
	r.open = append(r.open, key)
	return err
}
