package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/plan"
	"udaflab/sim/scenario"
	"udaflab/sim/source"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

const groupTable = "recorded"

// Class returns the class that a case must find on its class path, or "" if the run has the function's source.
func (g *Group) Class() string {
	if described, is := g.Site.Function.(*trace.Described); is && len(described.About.Sources) == 0 {
		return described.Where
	}
	return ""
}

// KeepGroup writes a new scenario file whose case has the group's rows, split and merged as they were, and
// expects what came of them. The function's source is copied beside it. It returns the spec that runs the case.
func (l *Lab) KeepGroup(g *Group, path string, classpath []string) (Spec, error) {
	if err := checkNewFile(path); err != nil {
		return Spec{}, err
	}
	s, err := g.scenario()
	if err != nil {
		return Spec{}, err
	}
	s.Classpath = classpath
	where, info := g.Class(), g.Site.Function.Info()
	var place Copy
	if len(info.Sources) > 0 {
		if info.Sources, err = withBaseNames(info.Sources); err != nil {
			return Spec{}, err
		}
		place = freeCopyIn(filepath.Dir(path), info)
		where, err = place.Path(info.Sources[0]), l.WriteCopy(place)
	}
	if where != "" {
		s.Functions = []scenario.Function{{Name: g.Site.Name, Where: where}}
	}
	if err == nil {
		s, err = l.data.CreateScenario(s, path)
	}
	if err != nil {
		_ = os.RemoveAll(place.Root) // ours, and of no use alone
		return Spec{}, err
	}
	return Spec{Scenario: s, Case: s.Cases[0].Name}, nil
}

func (g *Group) scenario() (*scenario.Scenario, error) {
	if len(g.Splits) > plan.MaxTasks {
		const format = "the group has %d partials, and a case has at most %d splits"
		return nil, fmt.Errorf(format, len(g.Splits), plan.MaxTasks)
	}
	var keys, args []value.Field
	var key value.Row
	for i, v := range g.Key {
		keys = append(keys, value.Field{Name: fmt.Sprint("key", i+1), Type: value.StringType})
		if v != nil {
			v = value.Text(v)
		}
		key = append(key, v)
	}
	for i, param := range g.Site.Params {
		if !param.Constant {
			args = append(args, value.Field{Name: fmt.Sprint("arg", i+1), Type: param.Type})
		}
	}
	if len(keys)+len(args) == 0 { // a table needs a column
		keys, key = []value.Field{{Name: "key1", Type: value.StringType}}, value.Row{trace.OnlyGroup}
	}
	settings := g.trace.Plan.Settings
	k := scenario.Case{
		Name:  "the recorded group " + g.trace.ShowKey(g.Key),
		Notes: "It expects what was recorded. If that was wrong, write the right answer here and fix the function.",
		Given: map[string]*scenario.Rows{groupTable: g.rows(key)},
	}
	if g.Failure != nil {
		k.ExpectError, _, _ = strings.Cut(g.Failure.Message, ":")
		k.ExpectError = k.ExpectError[strings.LastIndexByte(k.ExpectError, '.')+1:]
	} else {
		k.Expect = scenario.RowsOf([]value.Row{append(slices.Clone(key), g.Answer)}, nil)
	}
	named := *g.Site
	named.Name = value.QuoteName(named.Name)
	call := settings.Engine.Language.Call(&named, value.Names(args))
	query := fmt.Sprintf("SELECT %s FROM %s", call, groupTable)
	if list := strings.Join(value.Names(keys), ", "); list != "" {
		query = fmt.Sprintf("SELECT %s, %s FROM %s GROUP BY %[1]s", list, call, groupTable)
	}
	return &scenario.Scenario{
		Title:  "A recorded group of " + g.Site.Name,
		Tables: []scenario.Table{{Name: groupTable, Columns: value.FormatColumns(slices.Concat(keys, args))}},
		Query:  &source.File{Name: "query", Text: query},
		Plan:   scenario.Plan{Engine: settings.Engine.Name, Conf: settings.Conf},
		Cases:  []scenario.Case{k},
	}, nil
}

// rows returns each row's key and its arguments that are not constants.
func (g *Group) rows(key value.Row) *scenario.Rows {
	var rows []value.Row
	var lengths []int
	for _, split := range g.Splits {
		lengths = append(lengths, len(split))
		for _, args := range split {
			row := slices.Clone(key)
			for i, arg := range args[:min(len(args), len(g.Site.Params))] {
				if !g.Site.Params[i].Constant {
					row = append(row, arg)
				}
			}
			rows = append(rows, row)
		}
	}
	return scenario.RowsOf(rows, lengths)
}

// withBaseNames drops the folders of another machine, so that no name in a run file leads out of the case's own.
func withBaseNames(sources []*source.File) (renamed []*source.File, err error) {
	for _, file := range sources {
		name := file.Name[strings.LastIndexAny(file.Name, `/\`)+1:]
		if !filepath.IsLocal(name) || !scenario.IsSource(name) {
			return nil, fmt.Errorf("%q is no name for a source file", file.Name)
		}
		renamed = append(renamed, &source.File{Name: name, Text: file.Text})
	}
	return renamed, nil
}
