package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// PutCase puts k in place of the case of the same name, or else after the last.
func (s *Scenario) PutCase(k Case) {
	if old := s.Case(k.Name); old != nil {
		*old = k
	} else {
		s.Cases = append(s.Cases, k)
	}
}

// Case returns the case called name, or nil.
func (s *Scenario) Case(name string) *Case {
	if i := slices.IndexFunc(s.Cases, func(k Case) bool { return k.Name == strings.TrimSpace(name) }); i >= 0 {
		return &s.Cases[i]
	}
	return nil
}

// PutRows gives one of the scenario's own tables other rows.
func (s *Scenario) PutRows(name string, rows *Rows) error {
	i := slices.IndexFunc(s.Tables, TableNamed(name))
	if i < 0 {
		return fmt.Errorf("the scenario has no table %s of its own; save the rows as a case", name)
	}
	t := &s.Tables[i]
	if t.File != "" {
		return fmt.Errorf("the rows of %s come from %s, which is never changed; save them as a case", name, t.File)
	}
	t.Rows = rows.spelledLike(t.Rows, t)
	return nil
}

// Binds reports whether the scenario itself gives a function's name to the same place.
func (s *Scenario) Binds(f Function) bool {
	return slices.ContainsFunc(s.Functions, func(own Function) bool {
		return own.Name == f.Name && own.Where == f.Where
	})
}

// TableNamed returns a test for the table called name, in any case.
func TableNamed(name string) func(Table) bool {
	return func(t Table) bool { return strings.EqualFold(t.Name, name) }
}

// FunctionNamed returns a test for the function called name, in any case.
func FunctionNamed(name string) func(Function) bool {
	return func(f Function) bool { return strings.EqualFold(f.Name, name) }
}
