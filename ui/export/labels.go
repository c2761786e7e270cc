package export

import (
	"udaflab/sim/lang"
	"udaflab/ui/scene"
)

// labels returns ownWords in the user's language.
func labels() map[string]string {
	said := make(map[string]string, len(ownWords))
	for name, text := range ownWords {
		said[name] = text.String()
	}
	return said
}

// ownWords is all that the page says of its own, by name. Its script puts a text in the place of each %s.
var ownWords = map[string]lang.Text{
	"intro": "This is udaflab's replay of a query: " +
		"the engine splits the rows among tasks, and each calls a function.",
	"invite":       "Press Play or an arrow to see what each call is handed, what it changes, and where that goes.",
	"noscript":     "This replay needs JavaScript.",
	"warning":      Warning,
	"keys":         "← → step · [ ] task · Page Up and Down note · Home End · space play · / search · f follow",
	"failed":       "This run failed.",
	"toFailure":    "Go to the failure, at step %s",
	"case":         "Case: %s",
	"cases":        "Cases",
	"flow":         "The flow of data at step %s",
	"where":        "%s in %s",
	"noCalls":      "This query makes no calls to step through.",
	"printed":      "printed",
	"buffer":       "buffer %s",
	"self":         "evaluator",
	"static":       "static",
	"live":         "Live buffers in this task: %s",
	"unrepeatable": scene.Unrepeatable,
	"source":       "Source",
	"noSource":     "There is no source for this call.",
	"result":       "The whole result (rows: %s)",
	"rowsLeft":     "Rows left out of this page: %s",
	"showAll":      "Show all of it",
	"wholeValue":   "The whole value",
	"close":        "Close",
	"steps":        "Steps",
	"step":         "Step %s of %s",
	"back":         "Step back",
	"forward":      "Step forward",
	"play":         "Play",
	"pause":        "Pause",
	"link":         "A link to this step",
	"search":       "Search for a key, a method or a value",
	"matches":      "Matching calls: %s",
	"previousHit":  "Previous match",
	"nextHit":      "Next match",
	"follow":       "Follow %s",
	"following":    "Following %s: call %s of %s",
	"unfollow":     "Stop following",
	"note":         "Note %s of %s",
	"lesson":       "This run has a lesson.",
	"previousNote": "Previous note",
	"nextNote":     "Next note",
	"coming":       "The next call: %s",
	"right":        "Right: %s",
	"wrong":        "Not quite. The answer is %s",
	"compare":      "Compare with the case %s",
}
