package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"udaflab/sim/words"
)

// mermaidTasks is how many tasks are drawn one by one. With more, each stage is one box.
const mermaidTasks = 24

// mermaid draws the tasks, and what passes between them.
func mermaid(tasks []task) string {
	var lines []string
	add := func(format string, args ...any) {
		if line := fmt.Sprintf("  "+format+"\n", args...); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	detailed := len(tasks) <= mermaidTasks
	node := func(t task) string { return t.Stage }
	if detailed {
		node = func(t task) string { return strings.ReplaceAll(t.Name, "-", "_") }
	}
	for _, t := range tasks[1:] { // the compiler moves no rows
		add(`%s["%s<br>%s"]`, node(t), strings.ReplaceAll(node(t), "_", "-"), mermaidText(t.Label))
		switch {
		case t.Feeds == "":
			add("%s --> result([result])", node(t))
		case !detailed:
			add("%s --> %s", node(t), t.Feeds)
		default:
			for _, to := range tasks {
				if sent := t.SentTo[to.Name]; sent > 0 {
					add(`%s -->|"%s sent"| %s`, node(t), words.Number(sent), node(to))
				}
			}
		}
	}
	return "flowchart LR\n" + strings.Join(lines, "")
}

// mermaidText writes everything but letters and digits as Mermaid's entities.
func mermaidText(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
