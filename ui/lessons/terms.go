package lessons

import (
	"regexp"
	"slices"
	"sync"

	"udaflab/docs"
)

// A Term is a word of the glossary. Its meaning has code in backticks.
type Term struct {
	Word, Meaning string
	used          *regexp.Regexp
}

// Terms returns the whole glossary, in its order. The list is shared.
var Terms = sync.OnceValue(func() (terms []Term) {
	row := regexp.MustCompile(`(?m)^\| (.+?) \| (.+\.) \|$`) // a meaning is a sentence, and a heading is not
	for _, cells := range row.FindAllStringSubmatch(docs.Glossary, -1) {
		used := regexp.MustCompile(`(?i)\b(object)?` + regexp.QuoteMeta(cells[1]) + `(s|es|d|ed)?\b`)
		terms = append(terms, Term{cells[1], cells[2], used})
	}
	return terms
})

// TermsIn returns the terms that a text uses, in the order in which it first does.
func TermsIn(said string) []Term {
	found := slices.DeleteFunc(slices.Clone(Terms()), func(t Term) bool { return !t.used.MatchString(said) })
	slices.SortStableFunc(found, func(a, b Term) int {
		return a.used.FindStringIndex(said)[0] - b.used.FindStringIndex(said)[0]
	})
	return found
}
