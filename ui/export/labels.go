package export

import "fmt"

func say(format string, args ...any) string { return fmt.Sprintf(format, args...) }

func label(format string) string { return format }

// labels returns all that the page says of its own, by name. Its script puts a text in the place of each %s.
func labels() map[string]string {
	return map[string]string{
		"language":     "en",
		"intro":        label("This is udaflab's replay of a query: the engine splits the rows among tasks, and each calls a function."),
		"invite":       label("Press Play or an arrow to see what each call is handed, what it changes, and where that goes."),
		"warning":      label(Warning),
		"keys":         label("← → step · [ ] task · Page Up and Down note · Home End · space play · / search · f follow"),
		"failed":       label("This run failed."),
		"toFailure":    label("Go to the failure, at step %s"),
		"case":         label("Case: %s"),
		"cases":        label("Cases"),
		"flow":         label("The flow of data at step %s"),
		"where":        label("%s in %s"),
		"noCalls":      label("This query makes no calls to step through."),
		"printed":      label("printed"),
		"buffer":       label("buffer %s"),
		"self":         label("evaluator"),
		"static":       label("static"),
		"live":         label("Live buffers in this task: %s"),
		"unrepeatable": label("This task does not do the same each time, so this replay is not what the run saw."),
		"source":       label("Source"),
		"noSource":     label("There is no source for this call."),
		"result":       label("The whole result (rows: %s)"),
		"rowsLeft":     label("Rows left out of this page: %s"),
		"showAll":      label("Show all of it"),
		"wholeValue":   label("The whole value"),
		"close":        label("Close"),
		"steps":        label("Steps"),
		"step":         label("Step %s of %s"),
		"back":         label("Step back"),
		"forward":      label("Step forward"),
		"play":         label("Play"),
		"pause":        label("Pause"),
		"link":         label("A link to this step"),
		"search":       label("Search for a key, a method or a value"),
		"matches":      label("Matching calls: %s"),
		"previousHit":  label("Previous match"),
		"nextHit":      label("Next match"),
		"follow":       label("Follow %s"),
		"following":    label("Following %s: call %s of %s"),
		"unfollow":     label("Stop following"),
		"note":         label("Note %s of %s"),
		"lesson":       label("This run has a lesson."),
		"previousNote": label("Previous note"),
		"nextNote":     label("Next note"),
		"coming":       label("The next call: %s"),
		"right":        label("Right: %s"),
		"wrong":        label("Not quite. The answer is %s"),
		"compare":      label("Compare with the case %s"),
	}
}
