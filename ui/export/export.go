// Package export writes a run as a file that needs no udaflab.
// It turns the scenes of a run into plain text, and sets that into a page, an animation or a Markdown document.
package export

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/lab"
	"udaflab/sim/lifecycle"
	"udaflab/sim/search"
	"udaflab/sim/source"
	"udaflab/sim/trace"
	"udaflab/sim/words"
	"udaflab/ui/text"
)

// Warning is what to tell someone who is about to share an export.
const Warning = "The file holds the input rows and the function's source."

// A Format is a kind of file.
type Format struct {
	maxSteps int
	render   func(context.Context, *document) ([]byte, error)
}

// The formats. Markdown and an animation are taken in from start to end, so they hold fewer steps.
var (
	HTML     = Format{5000, renderHTML}
	Markdown = Format{500, renderMarkdown}
	SVG      = Format{300, renderSVG}
)

// maxBytes keeps a file small enough to mail.
const maxBytes = 20 << 20

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		return HTML, nil
	case ".md", ".markdown":
		return Markdown, nil
	case ".svg":
		return SVG, nil
	default:
		return Format{}, fmt.Errorf("the name %q must end in .html, .svg, .md or .db", path)
	}
}

// TooLarge is the error of a run that must be narrowed down. It offers parts that fit.
type TooLarge struct {
	Reason string
	Offers []Offer
}

// An Offer is a part of a run.
type Offer struct {
	Flag   string // as a command line asks for it
	Filter search.Filter
}

func (e *TooLarge) Error() string { return e.Unwrap().Error() }

func (e *TooLarge) Unwrap() error {
	flags := make([]string, len(e.Offers))
	for i, offer := range e.Offers {
		flags[i] = offer.Flag
	}
	const hint = "export a task, a key or a range with --task, --key or --steps, such as "
	return &source.Error{Message: e.Reason, Hint: hint + strings.Join(flags, " or ")}
}

// A Subject is what to export.
type Subject struct {
	// Lab runs the other cases that the run's lesson visits.
	Lab *lab.Lab
	Run *lab.Run
	// Query picks the steps. If it asks about values, its Among must hold the hits.
	Query search.Query
}

// Write returns a subject as a file. A failed run ends at its failure, whichever steps are picked.
func Write(ctx context.Context, subject Subject, format Format) ([]byte, error) {
	const tooLarge = "the run is too large to export: it %s %s, and the limit is %s"
	t, err := subject.Run.Subject()
	if err != nil {
		return nil, err
	}
	tour, err := subject.Query.Tour(t, lifecycle.LookBrief)
	if err != nil {
		return nil, err
	}
	if count := countSteps(t, tour); count > format.maxSteps {
		reason := fmt.Sprintf(tooLarge, "has", words.Count(count, "call"), words.Number(format.maxSteps))
		return nil, &TooLarge{reason, Offers(t, t.Step(t.Len()/2+1), format)}
	} else if count == 0 && t.Len() > 0 {
		return nil, fmt.Errorf("none of the run's %s matches", words.Count(t.Len(), "call"))
	}
	d, err := newDocument(ctx, subject, tour, format)
	if err != nil {
		return nil, err
	}
	file, err := format.render(ctx, d)
	if len(file) > maxBytes {
		reason := fmt.Sprintf(tooLarge, "takes", words.Bytes(len(file)), words.Bytes(maxBytes))
		return nil, &TooLarge{reason, Offers(t, t.Step(tour.From), Format{maxSteps: len(d.Runs[0].Steps) / 10})}
	}
	return file, err
}

func countSteps(t *trace.Trace, tour trace.Tour) int { return len(stepsOf(t, tour)) }

// Offers returns the parts of a run around a step that a format has room for: its task, its key and a range.
func Offers(t *trace.Trace, around trace.Step, format Format) []Offer {
	from := max(around.Number-format.maxSteps/2, 1)
	steps := fmt.Sprintf("%d-%d", from, min(from+max(format.maxSteps-1, 0), t.Len()))
	offers := []Offer{{"--task " + around.Task.Name, search.Filter{Tasks: []string{around.Task.Name}}}}
	if len(around.Key) > 0 {
		key := t.ShowKey(around.Key)
		offers = append(offers, Offer{"--key " + text.ShellWord(key), search.Filter{Keys: []string{key}}})
	}
	offers = append(offers, Offer{"--steps " + steps, search.Filter{Steps: steps}})
	return slices.DeleteFunc(offers, func(offer Offer) bool {
		tour, err := offer.Filter.Tour(t, lifecycle.NoLook)
		return err != nil || countSteps(t, tour) > max(format.maxSteps, 1)
	})
}
