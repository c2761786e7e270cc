package search

import (
	"strings"
	"sync/atomic"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A condition is a HiveQL expression over a call, split at its outermost ANDs.
// The parts that need only the record are asked first, and spare the other calls a snapshot.
type condition struct {
	parts  []*part
	fields []*fieldUse
}

type part struct {
	span source.Span
	need need
	read reader
	// A part that cannot be worked out for a call, as when a field holds another type there, is false.
	// That is a mistake only if it is never worked out.
	answered atomic.Bool
	problem  atomic.Pointer[error]
}

// A reader works out one node of a condition.
type reader func(*call) (value.Value, error)

// A fieldUse tells a misspelt field from one that only some calls lack.
type fieldUse struct {
	at      *syntax.Member
	found   atomic.Bool
	missing atomic.Pointer[[]string] // the fields of something that lacked it
}

func parseCondition(text string) (*condition, error) {
	tree, err := syntax.ParseExpr(&source.File{Name: "condition", Text: text})
	if err != nil {
		return nil, err
	}
	c := &condition{}
	for _, e := range syntax.Conjuncts(tree) {
		p := &part{span: e.Span()}
		if p.read, err = (compiler{c, p}).compile(e); err != nil {
			return nil, err
		}
		c.parts = append(c.parts, p)
	}
	return c, nil
}

func (c *condition) need() (most need) {
	for _, p := range c.parts {
		most = max(most, p.need)
	}
	return most
}

// holds reports whether the parts that need a replay, or else those that do not, are all true.
func (c *condition) holds(at *call, replayed bool) bool {
	for _, p := range c.parts {
		if (p.need > needRecord) == replayed && !p.holds(at) {
			return false
		}
	}
	return true
}

func (p *part) holds(at *call) bool {
	v, err := p.read(at)
	truth, isTruth := v.(bool)
	switch {
	case isTruth:
		set(&p.answered)
	case p.problem.Load() != nil:
	case err != nil:
		p.problem.Store(new(source.Locate(p.span, err)))
	case v != nil:
		_, t := at.typed(v)
		p.problem.Store(new(error(source.Errorf(p.span, "a condition must be true or false, but this is %s", t))))
	}
	return truth
}

// set raises a flag that many goroutines share, without contending for it once it is up.
func set(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

// mistake says, once every call has been tried, why the condition could never hold.
func (c *condition) mistake() error {
	for _, f := range c.fields {
		if names := f.missing.Load(); names != nil && !f.found.Load() {
			hint := source.Suggest(f.at.Name.Text, *names)
			if hint == "" && len(*names) > 0 {
				hint = "it has " + strings.Join(*names, ", ")
			}
			return source.Errorf(f.at.Name.Span(), "%s never has a field called %s",
				f.at.Of.Span().Text(), f.at.Name.Text).
				WithHint(hint)
		}
	}
	for _, p := range c.parts {
		if problem := p.problem.Load(); problem != nil && !p.answered.Load() {
			return *problem
		}
	}
	return nil
}
