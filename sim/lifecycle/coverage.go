package lifecycle

import (
	"context"
	"maps"
	"slices"
	"sync"

	"udaflab/sim/source"
	"udaflab/sim/value"
)

// A Survey is what a function's code holds, whether or not it ever runs.
type Survey struct {
	Files []SurveyedFile
	// Literals are its strings, int64s and float64s, each once.
	Literals []value.Value
}

// A SurveyedFile is one source of a function. It has no Text if only its classes were found.
type SurveyedFile struct {
	*source.File
	Lines []int // those that can run
	// Unnumbered is set if a class of it was built without line numbers, so that Lines leaves that class out.
	Unnumbered bool
}

// A Coverage gathers the lines that run, in every instance that is started under its context.
// Functions that are built in have none. It is safe for concurrent use.
type Coverage struct {
	outer *Coverage

	mutex    sync.Mutex
	surveys  []*Survey
	files    []*fileCoverage
	bySource map[*source.File]*fileCoverage
	ran      int
}

type fileCoverage struct {
	file       *source.File
	ran        map[int]bool // has every line that can run
	unnumbered bool
}

type coverageKey struct{}

// WithCoverage returns a new Coverage, and the context that fills it. One that ctx already has is filled too.
// It travels with the context so that whatever runs functions, however deep, need not know of it.
func WithCoverage(ctx context.Context) (context.Context, *Coverage) {
	c := &Coverage{outer: CoverageOf(ctx), bySource: map[*source.File]*fileCoverage{}}
	return context.WithValue(ctx, coverageKey{}, c), c
}

// CoverageOf returns the Coverage that a host must tell of the lines that run, or nil.
func CoverageOf(ctx context.Context) *Coverage {
	c, _ := ctx.Value(coverageKey{}).(*Coverage)
	return c
}

// Declare adds a function's lines, as a host does at each start. Files with the same name and text are one.
func (c *Coverage) Declare(survey *Survey) {
	if c.outer != nil {
		c.outer.Declare(survey)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if slices.Contains(c.surveys, survey) {
		return
	}
	c.surveys = append(c.surveys, survey)
	for _, surveyed := range survey.Files {
		at := slices.IndexFunc(c.files, func(f *fileCoverage) bool { return sameSource(f.file, surveyed.File) })
		if at < 0 {
			at, c.files = len(c.files), append(c.files, &fileCoverage{file: surveyed.File, ran: map[int]bool{}})
		}
		f := c.files[at]
		c.bySource[surveyed.File], f.unnumbered = f, f.unnumbered || surveyed.Unnumbered
		for _, line := range surveyed.Lines {
			if _, known := f.ran[line]; !known {
				f.ran[line] = false
			}
		}
	}
}

func sameSource(a, b *source.File) bool { return a.Name == b.Name && a.Text == b.Text }

// Reach notes that a line has run, if it is one that survey declared.
func (c *Coverage) Reach(survey *Survey, at Location) {
	if c.outer != nil {
		c.outer.Reach(survey, at)
	}
	i := slices.IndexFunc(survey.Files, func(f SurveyedFile) bool { return f.Name == at.File })
	if i < 0 {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	lines := c.bySource[survey.Files[i].File].ran
	if ran, known := lines[at.Line]; known && !ran {
		lines[at.Line] = true
		c.ran++
	}
}

// Reached returns how many different lines have run so far.
func (c *Coverage) Reached() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.ran
}

// Literals returns those of all the functions that have been started.
func (c *Coverage) Literals() (literals []value.Value) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, survey := range c.surveys {
		literals = append(literals, survey.Literals...)
	}
	return literals
}

// A CoveredFile says which lines of a source never ran. Both lists are in order.
type CoveredFile struct {
	SurveyedFile
	Missed []int
}

// Files returns what has been gathered so far, with each function's main file before its others.
func (c *Coverage) Files() []CoveredFile {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	files := make([]CoveredFile, len(c.files))
	for i, f := range c.files {
		lines := slices.Sorted(maps.Keys(f.ran))
		missed := slices.DeleteFunc(slices.Clone(lines), func(line int) bool { return f.ran[line] })
		files[i] = CoveredFile{SurveyedFile{f.file, lines, f.unnumbered}, missed}
	}
	return files
}

// Missed returns the lines of a source that never ran, in order.
func (c *Coverage) Missed(file *source.File) []int {
	for _, f := range c.Files() {
		if sameSource(f.File, file) {
			return f.Missed
		}
	}
	return nil
}
