// Package search picks steps out of a trace.
//
// A Filter needs only the record of each call. A Query may also ask about values, by text or by a
// HiveQL condition over the Names. Find returns the Hits of queries, which fill up as tasks are
// replayed in the background. Behind returns the calls that made a cell of the result.
package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Filter describes steps in a user's words. A step must match every field that is set, and any entry of a list.
type Filter struct {
	Methods []string
	Tasks   []string // names of tasks, or of whole stages
	// Keys are spelt as the trace shows them, or bare: Oslo, or Oslo,2024 for two columns.
	Keys []string
	// Steps is a range, such as 100-200, 100- or 7.
	Steps string
	// Among, if set, leaves only these hits, whose scan must have ended.
	Among *Hits
}

// Tour returns a pass over the steps of t that match. It refuses a name that t does not have.
func (f Filter) Tour(t *trace.Trace, look lifecycle.Look) (tour trace.Tour, err error) {
	tour.Look = look
	if tour.From, tour.To, err = parseRange(f.Steps, t.Len()); err != nil {
		return tour, err
	}
	methods, err := methodsNamed(f.Methods)
	if err != nil {
		return tour, err
	}
	tasks, err := tasksNamed(t, f.Tasks)
	if err != nil {
		return tour, err
	}
	keys, err := keysSpelt(t, f.Keys)
	if len(f.Methods)+len(f.Tasks)+len(f.Keys) > 0 || f.Among != nil {
		tour.Only = func(s trace.Step) bool {
			key := keyOfTask{s.Task, s.Task.Record(s.Number - s.Task.First).Key}
			return (methods == nil || slices.Contains(methods, s.Method)) && (tasks == nil || tasks[s.Task]) &&
				(keys == nil || keys[key]) && (f.Among == nil || f.Among.Has(s.Number))
		}
	}
	return tour, err
}

func parseRange(text string, steps int) (from, to int, err error) {
	if text == "" {
		return 1, steps, nil
	}
	first, last, isRange := strings.Cut(strings.ReplaceAll(text, ",", ""), "-")
	if !isRange {
		last = first
	}
	from, fromErr := strconv.Atoi(cmp.Or(strings.TrimSpace(first), "1"))
	to, toErr := strconv.Atoi(cmp.Or(strings.TrimSpace(last), strconv.Itoa(max(steps, from))))
	switch {
	case fromErr != nil || toErr != nil || from < 1 || to < from:
		return 0, 0, fmt.Errorf("%q is not a range of steps, such as 100-200", text)
	case from > steps:
		return 0, 0, fmt.Errorf("the run has no step %d: it ends at %d", from, steps)
	}
	return from, min(to, steps), nil
}

func methodsNamed(names []string) (methods []lifecycle.Method, err error) {
	var known []string
	for _, method := range lifecycle.Methods() {
		known = append(known, method.String())
		if containsFold(names, method.String()) {
			methods = append(methods, method)
		}
	}
	return methods, allKnown("method", names, known)
}

func tasksNamed(t *trace.Trace, names []string) (map[*trace.Task]bool, error) {
	if len(names) == 0 {
		return nil, nil
	}
	tasks := map[*trace.Task]bool{}
	var known []string
	for _, task := range t.Tasks {
		stage, _, _ := strings.Cut(task.Name, "-")
		known = append(known, task.Name, stage)
		tasks[task] = containsFold(names, task.Name) || containsFold(names, stage)
	}
	return tasks, allKnown("task", names, known)
}

type keyOfTask struct {
	task  *trace.Task
	index int32
}

func keysSpelt(t *trace.Trace, spellings []string) (map[keyOfTask]bool, error) {
	if len(spellings) == 0 {
		return nil, nil
	}
	keys := map[keyOfTask]bool{}
	for _, spelling := range spellings {
		found := false
		for _, task := range t.Tasks {
			for i, key := range task.Keys {
				if spells(t, spelling, key) {
					keys[keyOfTask{task, int32(i)}], found = true, true
				}
			}
		}
		if !found {
			return nil, unknown("key", spelling, someKeys(t))
		}
	}
	return keys, nil
}

// someKeys spells enough of the run's keys to suggest one.
func someKeys(t *trace.Trace) (known []string) {
	const enough = 10_000
	for _, task := range t.Tasks {
		for _, key := range task.Keys[:min(len(task.Keys), enough-len(known))] {
			known = append(known, cmp.Or(bareKey(key), t.ShowKey(key)))
		}
	}
	return known
}

// spells also matches a key's first columns, since a mapper adds DISTINCT values and grouping ids to it.
func spells(t *trace.Trace, spelling string, key value.Row) bool {
	for width := len(key); width >= min(len(key), 1); width-- {
		if spelling == t.ShowKey(key[:width]) || width > 0 && spelling == bareKey(key[:width]) {
			return true
		}
	}
	return false
}

func bareKey(key value.Row) string {
	parts := make([]string, len(key))
	for i, v := range key {
		parts[i] = value.Text(v)
	}
	return strings.Join(parts, ",")
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

func allKnown(noun string, names, known []string) error {
	for _, name := range names {
		if !containsFold(known, name) {
			return unknown(noun, name, known)
		}
	}
	return nil
}

func unknown(noun, name string, known []string) error {
	return &source.Error{Message: fmt.Sprintf("the run has no %s %q", noun, name), Hint: source.Suggest(name, known)}
}
