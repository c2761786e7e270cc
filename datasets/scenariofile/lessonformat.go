package scenariofile

import (
	"strconv"

	"udaflab/sim/cell"
	"udaflab/sim/scenario"
)

func lessonNode(l scenario.Lesson) node {
	n := mappingNode()
	n.putSome("notes", listNode(l.Notes, noteNode))
	if e := l.Exercise; e != nil {
		exercise := mappingNode()
		exercise.put("function", textNode(e.Function))
		exercise.put("task", trimmedNode(e.Task))
		exercise.putSome("hints", listNode(e.Hints, textNode))
		exercise.putSome("solution", textNode(e.Solution))
		n.put("exercise", exercise)
	}
	return n
}

func noteNode(note scenario.Note) node {
	n := mappingNode()
	n.putSome("case", trimmedNode(note.Case))
	if note.At != (scenario.Anchor{}) {
		n.put("at", anchorNode(note.At))
	}
	n.putSome("pane", textNode(note.Pane))
	n.putSome("beside", trimmedNode(note.Beside))
	n.putSome("predict", textNode(string(note.Predict)))
	n.putSome("ask", trimmedNode(note.Ask))
	n.putSome("wrong", listNode(note.Wrong, textNode))
	n.putSome("title", trimmedNode(note.Title))
	if note.Check {
		n.put("check", literalNode("true"))
	}
	n.putSome("say", trimmedNode(note.Say))
	return n
}

// anchorNode is a leaf, so that it takes one line.
func anchorNode(a scenario.Anchor) node {
	written := Cell{Kind: cell.Mapping}
	put := func(name string, item node) {
		if item.leaf.Text != "" {
			written.Keys, written.Items = append(written.Keys, cell.Of(name)), append(written.Items, *item.leaf)
		}
	}
	put("method", textNode(a.Method))
	put("function", textNode(a.Function))
	put("task", textNode(a.Task))
	put("key", textNode(a.Key))
	if a.Nth == scenario.Last {
		put("nth", textNode("last"))
	} else if a.Nth > 0 {
		put("nth", literalNode(strconv.Itoa(a.Nth)))
	}
	return node{leaf: &written}
}

// FormatAnchor returns an anchor as a file has it.
func FormatAnchor(a scenario.Anchor) string { return anchorNode(a).flow() }
