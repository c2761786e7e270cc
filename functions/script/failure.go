package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
)

// maxFrames is how much of a stack a failure keeps.
const maxFrames = 20

// failure describes an error of the interpreter.
func (m *module) failure(err error) *lifecycle.Failure {
	failure := lifecycle.Failure{Cause: lifecycle.Crashed, Message: err.Error()}
	if raised, ok := errors.AsType[*lifecycle.Failure](err); ok {
		failure = *raised
	} else if m.stopped != "" {
		failure = lifecycle.Failure{Cause: lifecycle.OverLimit, Message: m.stopped}
	}
	frames := m.framesOf(err)
	if len(frames) > 0 {
		failure.Location = m.line(int(frames[0].Pos.Line))
	}
	for _, frame := range frames[:min(len(frames), maxFrames)] {
		failure.Stack = append(failure.Stack, fmt.Sprintf("%s (%s:%d)", frame.Name, m.file.Name, frame.Pos.Line))
	}
	if len(frames) > maxFrames {
		failure.Stack = append(failure.Stack, fmt.Sprintf("… %d more", len(frames)-maxFrames))
	}
	return &failure
}

// framesOf returns the script's own frames, innermost first.
func (m *module) framesOf(err error) []starlark.CallFrame {
	evalError, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return nil
	}
	isForeign := func(f starlark.CallFrame) bool { return f.Pos.Filename() != m.file.Name }
	frames := slices.DeleteFunc(slices.Clone(evalError.CallStack), isForeign)
	slices.Reverse(frames)
	return frames
}

// topLevelError describes a failure of the statements outside the methods.
func (m *module) topLevelError(err error) error {
	span := m.file.At(1, 1)
	if frames := m.framesOf(err); len(frames) > 0 {
		span = spanAt(m.file, frames[0].Pos)
	}
	return &source.Error{Span: span, Message: m.failure(err).Message, Cause: err}
}

// loadError describes the first mistake that the parser or the compiler found.
func loadError(file *source.File, err error) error {
	mistake := &source.Error{Span: file.At(1, 1), Message: err.Error(), Cause: err}
	if syntaxError, ok := errors.AsType[syntax.Error](err); ok {
		mistake.Span, mistake.Message = spanAt(file, syntaxError.Pos), syntaxError.Msg
		if at := syntaxError.Pos; at.Col == 1 && strings.HasPrefix(syntaxError.Msg, "got newline") {
			mistake.Span = file.At(int(at.Line)-1, len(file.Text)) // the parser is already on the next line
		}
		before, rest, _ := mistake.Span.Line()
		mistake.Hint = pythonSyntaxHint(before + rest)
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		mistake.Span, mistake.Message = spanAt(file, list[0].Pos), list[0].Msg
		if rest, isUndefined := strings.CutPrefix(mistake.Message, "undefined: "); isUndefined {
			name, _, _ := strings.Cut(rest, " ")
			mistake.Span.End = mistake.Span.Start + len(name)
			if hint, known := pythonNames[name]; known {
				mistake.Message, mistake.Hint = "undefined: "+name, hint
			}
		}
	}
	return mistake
}

// What people write from habit, and what Starlark has in its place.
var (
	pythonWords = map[string]string{
		"is":     "Starlark has no is: write == None or != None",
		"import": "Starlark has no import: json and math are always there",
		"class":  "the file is the class: write its methods at the top level",
		"try":    "Starlark has no exceptions: test first, or give json.decode a default",
		"raise":  `write fail("why")`,
		"global": "a static is a list or a dict at the top level, changed in place",
		"del":    "Starlark has no del: use pop",
		"yield":  "a UDTF gives a row with self.forward(row)",
	}
	pythonNames = map[string]string{
		"sum":        "Starlark has no sum: add in a for loop",
		"round":      "write math.round",
		"pow":        "write math.pow",
		"isinstance": `write type(x) == "string"`,
		"open":       "write read_file(path)",
		"null":       "NULL is None",
		"NULL":       "NULL is None",
		"forward":    "write self.forward(row)",
	}
)

func pythonSyntaxHint(line string) string {
	code, _, _ := strings.Cut(line, "#")
	code, _, _ = strings.Cut(code, `"`)
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }) {
		if hint, known := pythonWords[word]; known {
			return hint
		}
	}
	switch {
	case strings.Contains(code, "**"):
		return "Starlark has no **: write math.pow(x, y)"
	case strings.HasSuffix(code, " f") || strings.HasSuffix(code, "(f"):
		return `Starlark has no f-strings: write "%s" % x`
	}
	return ""
}
