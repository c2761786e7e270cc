package survey

import (
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lazy"
	"udaflab/sim/lifecycle"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// keyColumn is the column by which the made-up rows are grouped.
const keyColumn = "k"

// A Call is a function with its arguments.
type Call struct {
	Function Function
	// Refusal is set if the function took none of the arguments that were tried. These came nearest, and failed so.
	Refusal *lifecycle.Failure
	args    []argument
}

// Arguments lists the types and the constants, as Declare takes them.
func (c Call) Arguments() string {
	spelt := make([]string, len(c.args))
	for i, a := range c.args {
		spelt[i] = a.literal
		if a.literal == "" {
			spelt[i] = a.Type.String()
		}
	}
	return strings.Join(spelt, ", ")
}

func (c Call) String() string { return c.Function.Name + "(" + c.Arguments() + ")" }

// Declare returns c with other arguments: types and HiveQL constants, such as "string, array<int>, 10".
// A column that keeps its place and its type keeps its rows too.
func (c Call) Declare(arguments string) (Call, error) {
	declared := Call{Function: c.Function}
	for i, text := range splitArguments(arguments) {
		t, err := value.ParseType(text)
		switch {
		case err != nil && !isConstant(text):
			return c, fmt.Errorf("argument %d is neither a type nor a constant: %w", i+1, err)
		case err != nil:
			declared.args = append(declared.args, argument{Param: lifecycle.Param{Constant: true}, literal: text})
		case i < len(c.args) && !c.args[i].Constant && c.args[i].Type.Equal(t):
			declared.args = append(declared.args, c.args[i])
		default:
			declared.args = append(declared.args, column(t, nil))
		}
	}
	return declared, nil
}

// isConstant tells a constant from a misspelt type. The query is what judges it.
func isConstant(text string) bool {
	return constantStart().MatchString(text)
}

var constantStart = lazy.Regexp(
	`(?i)^([-\d'"*]|(true|false|null)$|(array|map|named_struct|cast)\s*\(|(date|timestamp)\s*')`)

// splitArguments cuts at the commas that are in no brackets and no quotes.
func splitArguments(text string) (parts []string) {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	start, depth, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case c == '<' || c == '(':
			depth++
		case c == '>' || c == ')':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// Scenario returns one that makes the call on made-up rows, in two splits. It has no file.
func (c Call) Scenario() *scenario.Scenario {
	f := c.Function
	columns, spelt := []value.Field{{Name: keyColumn, Type: value.StringType}}, f.columnNames(len(c.args))
	rows, values := make([]value.Row, len(keys)), rowsOf(c.args)
	for i, key := range keys {
		rows[i] = value.Row{key}
	}
	for position, a := range c.args {
		if a.Constant {
			spelt[position] = a.literal
			continue
		}
		columns = append(columns, value.Field{Name: spelt[position], Type: a.Type})
		for i := range rows {
			rows[i] = append(rows[i], values[i][position])
		}
	}
	query := fmt.Sprintf(kinds[f.Kind].query, f.Name+"("+strings.Join(spelt, ", ")+")")
	splits := []int{len(rows) / 2, len(rows) - len(rows)/2}
	table := scenario.Table{Name: "t", Columns: value.FormatColumns(columns), Rows: scenario.RowsOf(rows, splits)}
	return &scenario.Scenario{
		Name: f.Name, Title: c.String(), Query: &source.File{Name: "query", Text: query},
		Functions: []scenario.Function{{Name: f.Name, Where: f.Class}},
		Classpath: slices.Clone(f.Classpath), Encoding: f.Encoding,
		Tables: []scenario.Table{table},
	}
}
