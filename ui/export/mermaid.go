package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"udaflab/sim/trace"
	"udaflab/sim/words"
)

// mermaidTasks is how many tasks are drawn one by one. With more, each stage is one box.
const mermaidTasks = 24

// mermaid draws the tasks, and what passes between them.
func mermaid(tasks []*trace.Task) string {
	var lines []string
	add := func(format string, args ...any) {
		if line := fmt.Sprintf("  "+format+"\n", args...); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	detailed := len(tasks) <= mermaidTasks
	stageOf := func(t *trace.Task) string {
		stage, _, _ := strings.Cut(t.Name, "-")
		return stage
	}
	node := stageOf
	if detailed {
		node = func(t *trace.Task) string { return strings.ReplaceAll(t.Name, "-", "_") }
	}
	for _, t := range tasks {
		if t.Stage == nil { // the compiler moves no rows
			continue
		}
		add(`%s["%s<br>%s"]`, node(t), strings.ReplaceAll(node(t), "_", "-"), mermaidText(t.Label()))
		switch {
		case t.Stage.Output == nil:
			add("%s --> result([result])", node(t))
		case !detailed:
			add("%s --> %s", node(t), t.Stage.Output.To.Name)
		default:
			sent := map[*trace.Task]int{}
			for i := range t.Sent {
				sent[t.Sent[i].To]++
			}
			for _, to := range tasks {
				if sent[to] > 0 {
					add(`%s -->|"%s sent"| %s`, node(t), words.Number(sent[to]), node(to))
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
