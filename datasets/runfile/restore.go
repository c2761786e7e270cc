package runfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"udaflab/sim/engine"
	"udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/query"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/trace"
)

// widestKey bounds the counts of columns in a manifest.
const widestKey = 10_000

// A restorer makes a trace of a manifest. After an error it goes on with harmless stand-ins.
type restorer struct {
	*reading
	manifest
	sources []*source.File
	tables  []*table.Table
	sites   []*lifecycle.Site
	stages  []*plan.Stage
	trace   *trace.Trace
}

func (r *restorer) require(holds bool, what string) bool {
	if !holds {
		r.fail(fmt.Errorf("its description of %s is wrong", what))
	}
	return r.err == nil
}

// pick returns an element that the manifest names, or else a new one.
func pick[T any](r *restorer, all []*T, i int, what string) *T {
	if !r.require(i >= 0 && i < len(all), what) {
		return new(T)
	}
	return all[i]
}

func (r *restorer) site(i int) *lifecycle.Site { return pick(r, r.sites, i, "a function") }
func (r *restorer) stage(i int) *plan.Stage    { return pick(r, r.stages, i, "a stage") }
func (r *restorer) source(id int) *source.File { return pick(r, r.sources, id-1, "a source") }

func (r *restorer) span(e spanEntry) source.Span {
	if e.Source == 0 {
		return source.Span{}
	}
	file := r.source(e.Source)
	r.require(0 <= e.Start && e.Start <= e.End && e.End <= len(file.Text), "a place in a source")
	return source.Span{File: file, Start: e.Start, End: e.End}
}

func (r *restorer) mode(mode lifecycle.Mode) lifecycle.Mode {
	if !r.require(mode <= lifecycle.Complete, "a mode") {
		return lifecycle.NoMode
	}
	return mode
}

func (r *restorer) width(n int) int {
	if !r.require(n >= 0 && n <= widestKey, "a key") || !r.spend(n*valueCost) {
		return 0
	}
	return n
}

func (r *restorer) method(name string) lifecycle.Method {
	method, known := r.file.methods[name]
	if !known {
		r.fail(unknownError{"method", name})
	}
	return method
}

func (r *restorer) kind(name string) lifecycle.Kind {
	for _, e := range engine.All {
		if i := slices.IndexFunc(e.Kinds, func(k lifecycle.Kind) bool { return k.String() == name }); i >= 0 {
			return e.Kinds[i]
		}
	}
	r.fail(unknownError{"kind of function", name})
	return 0
}

// plainName keeps a task's or a stage's name to what needs no quoting in a flag or a diagram.
func plainName(name string) string {
	return cmp.Or(strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("-.", c) {
			return c
		}
		return '_'
	}, name), "_")
}

// result returns a trace that has a query and no calls.
func (r *restorer) result(e resultEntry) *trace.Trace {
	settings := engine.Defaults()
	if settings.Use(e.Engine) != nil {
		r.fail(unknownError{"engine", e.Engine})
	}
	for _, key := range slices.Sorted(maps.Keys(e.Conf)) {
		if r.spend(len(settings.Conf) * valueCost) { // each Set copies them
			r.fail(settings.Set(key, e.Conf[key]))
		}
	}
	settings.Mappers, settings.Reducers, settings.SharedJVM = e.Mappers, e.Reducers, e.SharedJVM
	q := &query.Query{
		Root: &query.OneRow{}, Columns: r.over(e.Columns).fields(),
		Ordered: e.Ordered, Packed: e.Packed, Span: r.span(e.Span),
	}
	if e.Stores {
		q.Root = &query.Store{Input: q.Root}
	}
	r.require(!e.Packed || len(q.Columns) == 1, "a result")
	t := &trace.Trace{Plan: &plan.Plan{Query: q, Settings: settings}, Columns: q.Columns, File: r.file.path}
	t.Tasks, t.Replay = []*trace.Task{{Name: "plan", Ran: true, First: 1}}, r.file.lookUp
	return t
}

// restorePlan gives the subject its functions, stages and tasks.
func (r *restorer) restorePlan() {
	t := r.trace
	for _, e := range r.Uses {
		r.sites = append(r.sites, r.use(e))
		t.Plan.Uses = append(t.Plan.Uses, plan.Use{Site: r.sites[len(r.sites)-1], Modes: mapped(e.Modes, r.mode)})
	}
	r.stages = mapped(r.Stages, func(e stageEntry) *plan.Stage {
		return &plan.Stage{Name: plainName(e.Name), Role: plan.Role(plainName(e.Role))}
	})
	t.Plan.Stages, t.Tasks, t.Elapsed = r.stages, nil, r.Elapsed
	for i, e := range r.Tasks {
		task := &trace.Task{Name: plainName(e.Name), Ran: e.Ran, Tally: trace.Tally{Held: e.Held, Written: e.Written}}
		if i > 0 && r.require(e.Stage >= r.Tasks[i-1].Stage, "a task") {
			task.Stage = r.stage(e.Stage)
			task.Number = task.Stage.Tasks
			task.Stage.Tasks++
		}
		t.Tasks = append(t.Tasks, task)
	}
	r.require(len(t.Tasks) > 0, "its tasks")
	for i, e := range r.Stages {
		r.fillStage(i, e)
	}
	if r.Fetch != nil {
		t.Plan.Fetch = &plan.Limit{Offset: r.Fetch[0], Count: r.Fetch[1]}
	}
	lineage := query.Lineage{Arguments: map[*lifecycle.Site]query.Sites{}}
	for _, uses := range r.Lineage {
		lineage.Columns = append(lineage.Columns, mapped(uses, r.site))
	}
	for i, e := range r.Uses {
		lineage.Arguments[r.sites[i]] = mapped(e.Feeders, r.site)
	}
	choices := mapped(r.Choices, r.choice)
	t.Plan.Choices = mapped(choices, func(c trace.Choice) plan.Choice { return c.Choice })
	t.Restore(lineage, choices)
	if r.Failure != nil {
		t.Failure = r.failure(*r.Failure)
	}
}

func (r *restorer) use(e useEntry) *lifecycle.Site {
	info := lifecycle.Info{
		Kind: r.kind(e.Kind), Language: lifecycle.Language(e.Language), Usage: e.Usage, Doc: e.Doc,
		Sources: mapped(e.Sources, r.source), Methods: mapped(e.Methods, r.method), Sketch: e.Sketch,
	}
	for name, summary := range e.Does {
		info.Does = lifecycle.Summaries{r.method(name): summary}.With(info.Does)
	}
	return &lifecycle.Site{
		Name: e.Name, Function: &trace.Described{About: info, Where: e.Where},
		Params: r.over(e.Params).params(), Result: r.over(e.Result).typ(0),
		AllColumns: e.AllColumns, Distinct: e.Distinct, Windowed: e.Windowed, Span: r.span(e.Span),
		Pig: lifecycle.PigUse{
			As: r.kind(e.Pig.As), Constructor: r.over(e.Pig.Constructor).row(), Input: r.over(e.Pig.Input).fields(),
			Filters: e.Pig.Filters, Signature: e.Pig.Signature,
			Path: e.Pig.Path, Folder: e.Pig.Folder, Location: e.Pig.Location,
		},
	}
}

func (r *restorer) fillStage(index int, e stageEntry) {
	s := r.stages[index]
	for _, from := range e.From {
		feeds := from >= 0 && from < index && r.Stages[from].Output != nil
		if r.require(feeds, "a shuffle") {
			s.From = append(s.From, r.stages[from])
		}
	}
	if e.Table >= 0 {
		s.Table = pick(r, r.tables, e.Table, "a table")
		s.Splits = r.splits(s.Table.Rows(), e.Splits)
	}
	r.require(s.Tasks > 0 && (s.Table != nil && len(s.Splits) == s.Tasks || s.Table == nil && s.From != nil), "a stage")
	for _, op := range e.Ops {
		s.Ops = append(s.Ops, r.ops(op)...)
	}
	if x := e.Output; x != nil && r.require(x.To > index && x.Spread <= uint8(plan.Locally), "a shuffle") {
		s.Output = &plan.Exchange{
			To: r.stage(x.To), Key: make([]query.SortKey, r.width(x.Keys)),
			Values: trace.Placeholders(r.width(x.Values)), Columns: x.Columns,
			PartitionWidth: min(r.width(x.PartitionWidth), x.Keys), Spread: plan.Spread(x.Spread), Side: x.Side & 1,
			Unsorted: x.Unsorted, DropKey: x.DropKey, Partials: x.Partials, NeedsInput: x.NeedsInput,
		}
	}
}

// A modedOutline is the outline of an operator that does the job of a mode.
type modedOutline struct {
	*trace.Outline
	mode lifecycle.Mode
}

func (m modedOutline) Mode() lifecycle.Mode { return m.mode }

func (r *restorer) ops(e opEntry) []plan.Op {
	outline := &trace.Outline{Called: mapped(e.Uses, r.site), Scalars: mapped(e.Scalars, r.site), Words: e.Labels}
	switch {
	case e.Keys != nil && r.require(len(e.Modes) == len(e.Uses), "an aggregation"):
		aggregate := &plan.Aggregate{Keys: trace.Placeholders(r.width(*e.Keys))}
		for i, site := range outline.Called {
			call := plan.AggregateCall{Call: query.Call{Site: site}, Mode: r.mode(e.Modes[i])}
			aggregate.Calls = append(aggregate.Calls, call)
		}
		if outline.Scalars == nil {
			return []plan.Op{aggregate}
		}
		return []plan.Op{&trace.Outline{Scalars: outline.Scalars}, aggregate}
	case e.Mode != lifecycle.NoMode:
		return []plan.Op{modedOutline{outline, r.mode(e.Mode)}}
	}
	return []plan.Op{outline}
}

func (r *restorer) choice(e choiceEntry) trace.Choice {
	c := trace.Choice{Choice: plan.Choice{
		Statement: e.Statement, Alias: e.Alias, Reason: e.Reason, Taken: e.Taken, KeyWidth: r.width(e.KeyWidth),
		Sites: mapped(e.Uses, r.site), Stages: mapped(e.Stages, r.stage),
	}}
	r.require(e.Taken >= 0 && e.Taken < len(e.Ways) && len(e.Stages) > 0, "a choice")
	if e.Senders >= 0 {
		c.Senders = r.stage(e.Senders)
	}
	for _, way := range e.Ways {
		held := max(way.Held, 0)
		holds := func([]int) int { return held }
		c.Ways = append(c.Ways, plan.Way{Name: way.Name, Obstacle: way.Obstacle, Holds: holds})
		c.Held = append(c.Held, held)
	}
	return c
}

func (r *restorer) failure(e failureEntry) *trace.Failure {
	f := &trace.Failure{
		Task: pick(r, r.trace.Tasks, e.Task, "the failure"), Call: r.over(e.Call).failure(), Aftermath: e.Aftermath,
		Err: &source.Error{Message: e.Message, Hint: e.Hint, Span: r.span(e.Span)},
	}
	if f.Call != nil {
		f.Site, f.Method = r.site(e.Use), r.method(e.Method)
		if e.IsCall {
			f.Err = f.Call
		}
	}
	return f
}
