package trace

import (
	"fmt"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/value"
)

// Why says in one plain sentence why the engine makes the call now.
func (t *Trace) Why(s Step) string {
	sentences := sentences
	if s.Method.IsPig() {
		sentences = pigSentences
	}
	sentence, found := sentences[occasion{s.Method, s.Reason}]
	if !found {
		sentence = sentences[occasion{s.Method, lifecycle.Usual}]
	}
	if special := t.specialSentence(s); special != "" {
		sentence = special
	}
	return strings.NewReplacer(
		"{engine}", engineNames[t.Plan.Settings.Engine], "{row}", fmt.Sprint(s.Row+1), "{key}", t.keyPhrase(s.Key),
		"{mode}", s.Mode.String(), "{job}", modeJobs[s.Mode], "{sender}", senderOf(s),
	).Replace(sentence)
}

// ShowKey returns a key as people read it: "Oslo", ("a", 1), or all for the only group.
func ShowKey(key value.Row) string {
	switch {
	case key == nil:
		return ""
	case len(key) == 0:
		return "all"
	case len(key) == 1:
		return value.Show(key[0])
	}
	list := value.Show(value.Array(key))
	return "(" + list[1:len(list)-1] + ")"
}

func (t *Trace) keyPhrase(key value.Row) string {
	const longest = 40
	if len(key) == 0 {
		return "the only group"
	}
	text := []rune(t.ShowKey(key))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	return "the key " + string(text)
}

func senderOf(s Step) string {
	if s.Row < 0 || s.Row >= len(s.Task.Received) {
		return "an earlier task"
	}
	return s.Task.Received[s.Row].From().Name
}

// specialSentence covers the calls whose meaning depends on their task.
func (t *Trace) specialSentence(s Step) string {
	compiling, textbook := s.Task.Stage == nil, t.Plan.Settings.Engine == plan.Textbook
	switch {
	case s.Method == lifecycle.Exec && s.Site.Pig.Filters:
		return "FILTER asks whether to keep a tuple: true keeps it, and both false and null drop it."
	case compiling && s.Method == lifecycle.Init:
		return "While compiling, {engine} calls init to learn which type {mode} returns; no row has been read yet."
	case compiling && s.Method == lifecycle.Initialize:
		return "While compiling, {engine} calls initialize to check the arguments and learn what comes out."
	case !compiling && s.Method == lifecycle.GetEvaluator:
		return "Spark runs the resolver again in each task, so what it sets on the evaluator is not lost."
	case s.Method == lifecycle.Init && textbook && s.Task.Stage.Role == plan.Combine:
		return "The textbook's combiner merges one mapper's partials in PARTIAL2; real Hive has no combiner."
	case s.Method == lifecycle.Merge && s.Task.Stage.Role == plan.Combine:
		return "{sender} has spilled a partial for {key}, so its combiner merges it, ahead of the shuffle."
	case s.Method == lifecycle.Init && textbook && s.Task.Stage.Role == plan.Map && s.Mode == lifecycle.Complete:
		return "With no reducers, the textbook's mapper does it all in COMPLETE; real Hive runs COMPLETE in a reducer."
	case s.Method == lifecycle.TerminatePartial && s.Site.Distinct && s.Mode == lifecycle.Partial1 && s.Task.Stage.Role == plan.Map:
		return "Hive takes the partial for {key} and never uses it: for DISTINCT, the reducer iterates the values."
	case s.Method == lifecycle.Close && s.Site.Function.Info().Kind == lifecycle.Generator:
		return "The task has no more rows; close is the function's last chance to forward any."
	}
	return ""
}

var engineNames = map[plan.Engine]string{plan.Hive: "Hive", plan.Textbook: "Hive", plan.Spark: "Spark", plan.Pig: "Pig"}

var modeJobs = map[lifecycle.Mode]string{
	lifecycle.Partial1: "turns rows into partials",
	lifecycle.Partial2: "merges partials into fewer partials",
	lifecycle.Final:    "merges partials into the answer",
	lifecycle.Complete: "turns rows straight into the answer",
}
