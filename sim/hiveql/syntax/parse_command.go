package syntax

import (
	"slices"
	"strings"

	"udaflab/sim/source"
)

// parseCommand reads SET or ADD, whose arguments are plain text.
func parseCommand(text *expansion, verb Token) (Statement, error) {
	var lines []string
	for line := range strings.Lines(text.text[verb.End:]) {
		first := scan(line, 0)
		startsStatement := slices.Contains(statementWords, strings.ToUpper(first.Text))
		if startsStatement && len(lines) > 0 && !strings.HasSuffix(strings.TrimSpace(lines[len(lines)-1]), "=") {
			return nil, source.Errorf(text.written, "this %s runs on into the next statement",
				strings.ToUpper(verb.Text)).
				WithHint("end it with a semicolon")
		}
		if !strings.HasPrefix(first.Text, "--") {
			lines = append(lines, line)
		}
	}
	arguments := strings.Join(lines, "")
	if strings.EqualFold(verb.Text, "add") {
		return parseAdd(At(text.written), strings.Fields(arguments))
	}
	key, setting, assigns := strings.Cut(arguments, "=")
	if !assigns { // which only asks for the value
		return &Ignored{At(text.written)}, nil
	}
	return &Set{At(text.written), strings.TrimSpace(key), strings.TrimSpace(setting)}, nil
}

func parseAdd(at At, words []string) (Statement, error) {
	if len(words) < 2 {
		return nil, source.Errorf(at.Span(), "expected ADD JAR or ADD FILE, and a path")
	}
	kind := strings.TrimSuffix(strings.ToUpper(words[0]), "S")
	if kind != "JAR" && kind != "FILE" {
		return nil, Unsupported(at.Span(), "ADD "+kind)
	}
	add := &AddResources{At: at, Jars: kind == "JAR"}
	for _, path := range words[1:] {
		add.Paths = append(add.Paths, Path{at, strings.Trim(path, `'"`)})
	}
	return add, nil
}
