package lab

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"udaflab/sim/check"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// The cases of a finding's Spec.
const (
	BadCase  = "bad run"
	GoodCase = "good run"
)

// Spec returns a spec of a finding's bad run, whose steps are numbered as the finding's are.
// Its scenario also has the good run, if there is one.
func (c *Checked) Spec(f check.Finding) Spec {
	s := c.surroundings(f)
	s.Name, s.Title = string(f.Kind), f.Headline
	add := func(name string, w check.Witness) {
		k := c.caseOf(f, w)
		k.Name = name
		s.Cases = append(s.Cases, k)
	}
	add(BadCase, f.Bad)
	if f.Good != nil {
		add(GoodCase, *f.Good)
	}
	return Spec{Scenario: s, Case: BadCase}
}

// origin returns the world that loaded a finding's function, and where from; that is empty for a built-in.
func (c *Checked) origin(f check.Finding) (*world, binding) {
	for _, run := range c.runs {
		if b, found := run.world.bindingOf(f.Site.Function); found {
			return run.world, b
		}
	}
	return c.runs[0].world, binding{}
}

// surroundings returns a scenario with no cases, and all else that a finding's function needs.
func (c *Checked) surroundings(f check.Finding) *scenario.Scenario {
	w, b := c.origin(f)
	classpath := slices.Concat(w.jars, w.classpath)
	return &scenario.Scenario{Bundled: b.bundled, Classpath: classpath, Files: w.files, Check: w.spec.Scenario.Check}
}

func (c *Checked) caseOf(f check.Finding, w check.Witness) scenario.Case {
	var rows []value.Row
	var lengths []int
	for _, split := range w.TableRows() {
		rows, lengths = append(rows, split...), append(lengths, len(split))
	}
	input := scenario.Table{Name: check.TableName, Columns: value.FormatColumns(w.Columns)}
	input.Rows = scenario.RowsOf(rows, lengths)
	k := scenario.Case{
		Name: fmt.Sprintf("%s, on %s", f.Headline, w.Input()), Notes: f.Cause + " " + f.Cure,
		Tables: []scenario.Table{input},
		Query:  &source.File{Name: "query", Text: w.Query},
		Plan:   scenario.Plan{Engine: w.Engine().Name, Conf: w.Settings},
	}
	if w.Spread {
		k.Plan.Reducers = new(w.Reducers())
	}
	if w.SharedJVM {
		k.Plan.SharedJVM = new(true)
	}
	if _, b := c.origin(f); b.where != "" {
		k.Functions = []scenario.Function{{Name: f.Site.Name, Where: b.where}}
	}
	if w.Expect != nil {
		k.Expect = scenario.RowsOf(w.Expect, nil)
	}
	return k
}

// Save writes findings as cases that fail until the function is fixed.
// It adds them to the scenario at path, or makes one there.
func (c *Checked) Save(path string, findings ...check.Finding) error {
	data, dir := c.runs[0].world.lab.data, filepath.Dir(path)
	addAll := func(s *scenario.Scenario) error {
		for _, f := range findings {
			if err := c.add(f, s, dir); err != nil {
				return err
			}
		}
		return nil
	}
	target, err := data.LoadScenario(path)
	if errors.Is(err, fs.ErrNotExist) {
		target = &scenario.Scenario{Title: "What check found", Dir: dir, Check: c.runs[0].Spec.Scenario.Check}
		if err = addAll(target); err == nil {
			_, err = data.CreateScenario(target, path)
		}
	} else if err == nil {
		_, err = data.ChangeScenario(target, addAll)
	}
	return err
}

// add puts a finding's case, and what it needs, into a scenario whose paths start at dir.
func (c *Checked) add(f check.Finding, s *scenario.Scenario, dir string) error {
	k, needs := c.caseOf(f, f.Bad), c.surroundings(f)
	if len(k.Functions) > 0 && scenario.IsSource(k.Functions[0].Where) {
		where := &k.Functions[0].Where
		if needs.Bundled { // a function can be fixed only in a file of the user's own
			*where = filepath.Base(*where)
			text := f.Site.Function.Info().Sources[0].Text
			err := c.runs[0].world.lab.data.CreateFile(filepath.Join(dir, *where), []byte(text))
			if err != nil && !errors.Is(err, fs.ErrExist) {
				return err
			}
		} else {
			*where = scenario.RelativeTo(dir, *where)
		}
	}
	k.Functions = slices.DeleteFunc(k.Functions, s.Binds)
	for _, entry := range needs.Classpath {
		entry = scenario.RelativeTo(dir, entry)
		if !slices.Contains(s.Classpath, entry) {
			s.Classpath = append(s.Classpath, entry)
		}
	}
	for path, text := range needs.Files {
		if s.Files == nil {
			s.Files = map[string]string{}
		}
		if _, taken := s.Files[path]; !taken {
			s.Files[path] = text
		}
	}
	undo(s.Plan, &k.Plan)
	s.Cases = append(slices.DeleteFunc(s.Cases, func(old scenario.Case) bool { return old.Name == k.Name }), k)
	return nil
}

// undo has a case take the default of each choice that its scenario makes and it does not.
func undo(shared scenario.Plan, own *scenario.Plan) {
	if shared.Mappers != nil {
		own.Mappers = new(0)
	}
	if shared.Reducers != nil && own.Reducers == nil {
		own.Reducers = new(1)
	}
	if shared.SharedJVM != nil && own.SharedJVM == nil {
		own.SharedJVM = new(false)
	}
}
