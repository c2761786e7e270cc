package check

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"udaflab/sim/exec"
	lc "udaflab/sim/lifecycle"
	"udaflab/sim/plan"
	"udaflab/sim/table"
	"udaflab/sim/trace"
	"udaflab/sim/value"
)

// A Comparison is a run of the user's query, and one of the query that must give the same rows. Both succeeded.
type Comparison struct{ Query, Reference *trace.Trace }

// rowsSampled is how many rows of each table, in each comparison, other rows are derived from.
const rowsSampled = 200

// A comparer searches for rows on which two queries differ.
type comparer struct {
	*effort
	Comparison
	// tables are those that either query reads.
	tables []*table.Table
	ruler  ruler
	// anySite names the finding if neither query calls a function.
	anySite *lc.Site
	found   bool
}

// contents has the rows of each table, as the splits of an execution whose arguments are whole rows.
type contents []Execution

// compareQueries holds the query against its reference on the user's rows, and then on rows derived from them.
func compareQueries(e *effort, anySite *lc.Site) Search {
	all := e.options.Comparisons
	c := &comparer{effort: e, Comparison: all[0], anySite: anySite}
	c.ruler = ruler{tolerance: e.options.Tolerance, rounding: value.Rounding, anyOrder: !e.options.OrderMatters}
	own := &trial{name: "your own rows", weight: 1, exhaustive: true}
	for _, given := range all {
		own.steps = append(own.steps, func() { c.tryGiven(given) })
	}
	c.tables = tablesOf(c.Query, c.Reference)
	summary, trials := Search{Function: "the query", Reference: "the reference query"}, []*trial{own}
	if c.readsAlike() {
		var derived *trial
		derived, summary.Rows = c.derivedRows(all)
		trials = append(trials, derived)
	} else {
		e.report.Skip("The query and its reference read different tables, so only your own rows were compared.")
	}
	summary.Probes = e.work("the reference query", trials, func() bool { return c.found })
	return summary
}

// tablesOf returns the tables that some runs read, each once.
func tablesOf(traces ...*trace.Trace) (tables []*table.Table) {
	for _, t := range traces {
		for _, stage := range t.Plan.Stages {
			isKnown := func(known *table.Table) bool { return known.Name == stage.Table.Name }
			if stage.Table != nil && len(stage.Table.Columns) > 0 && !slices.ContainsFunc(tables, isKnown) {
				tables = append(tables, stage.Table)
			}
		}
	}
	return tables
}

// readsAlike reports whether both queries read the same tables. If not, one table may have been made from another.
func (c *comparer) readsAlike() bool {
	return len(c.tables) > 0 && len(tablesOf(c.Query)) == len(c.tables) && len(tablesOf(c.Reference)) == len(c.tables)
}

// read returns at most so many rows of a table.
func (c *comparer) read(t *table.Table, most int) (e Execution) {
	for _, split := range t.Splits {
		cells, err := split.Rows.Read(0, min(split.Rows.Len(), most))
		c.err, most = cmp.Or(c.err, err), most-len(cells)
		var rows []Row
		for _, row := range cells {
			rows = append(rows, Row{Args: row})
		}
		if len(rows) > 0 {
			e.Splits = append(e.Splits, rows)
		}
	}
	return e
}

func (c *comparer) tryGiven(given Comparison) {
	if extra, missing := c.unmatched(given); len(extra)+len(missing) == 0 {
		return
	}
	c.Comparison, c.tables = given, tablesOf(given.Query, given.Reference)
	var rows contents
	for _, t := range c.tables {
		rows = append(rows, c.read(t, math.MaxInt))
	}
	c.conclude(rows, given)
}

// derivedRows returns a trial of small tables, and the number of the user's rows that they come from.
func (c *comparer) derivedRows(all []Comparison) (_ *trial, given int) {
	random := rand.New(rand.NewPCG(c.options.Seed, 0))
	var builders []func(*chooser) Execution
	for _, t := range c.tables {
		group := &givenGroup{}
		for _, comparison := range all {
			for _, other := range tablesOf(comparison.Query) {
				if other.Name == t.Name && value.StructOf(other.Columns...).Equal(value.StructOf(t.Columns...)) {
					group.rows = append(group.rows, c.read(other, rowsSampled).Rows()...)
				}
			}
		}
		group.rows = distinctRows(group.rows)
		k := newStock(&subject{site: &lc.Site{}, columns: t.Columns, groups: []*givenGroup{group}}, random)
		given += len(group.rows)
		builders = append(builders, c.smallTables(slices.Concat(k.plain, group.rows), k))
	}
	t := &trial{name: "rows derived from yours", weight: 9}
	for range max(c.options.Budget/2, 1) {
		t.steps = append(t.steps, func() {
			var rows contents
			for _, build := range builders {
				rows = append(rows, build(&chooser{random: random}))
			}
			if runs, differ := c.differOn(rows); differ {
				c.conclude(rows, runs)
			}
		})
	}
	return t, given
}

// smallTables builds tables of a few rows, which often share a value, since only rows of one key meet.
func (c *comparer) smallTables(given []Row, k stock) func(*chooser) Execution {
	return func(ch *chooser) Execution {
		rows := ch.rows(given, 0, fewRows+1)
		if odd := pick(ch, nil, k.nulls, k.nearby); len(odd) > 0 {
			rows = ch.among(rows, pick(ch, odd...))
		}
		if len(rows) > 1 && pick(ch, true, false) {
			shared := ch.below(len(rows[0].Args))
			for i := range rows[1:] {
				rows[i+1] = rows[i+1].with(shared, rows[0].Args[shared], Invented)
			}
		}
		if c.options.OrderMatters {
			return Execution{}.inChunks(rows, len(rows)+1)
		}
		return Execution{}.over(ch.cut(rows)...)
	}
}

// differOn runs both queries over other rows. A failure is no difference: the function's own search looks for those.
func (c *comparer) differOn(rows contents) (runs Comparison, differ bool) {
	tables := map[string]*table.Table{}
	for _, t := range c.witnessTables(rows) {
		tables[t.Name] = t.stored()
	}
	runs = Comparison{c.rerun(c.Query.Plan, tables), c.rerun(c.Reference.Plan, tables)}
	if c.err != nil || runs.Query.Failure != nil || runs.Reference.Failure != nil {
		return runs, false
	}
	extra, missing := c.unmatched(runs)
	return runs, len(extra)+len(missing) > 0
}

func (c *comparer) rerun(first *plan.Plan, tables map[string]*table.Table) (t *trace.Trace) {
	if c.err != nil {
		return nil
	}
	c.report.Runs++
	settings := first.Settings
	settings.Mappers, settings.Reducers, settings.SharedJVM = 0, 1, false
	p, err := plan.BuildOver(first.Query, settings, tables)
	c.err = err
	if err == nil {
		t, c.err = exec.Run(c.ctx, p, exec.Options{Files: c.options.Files})
	}
	return t
}

// unmatched returns the places of the rows that only the query gives, and of those that only the reference does.
func (c *comparer) unmatched(runs Comparison) (extra, missing []int) {
	common := slices.Clone(runs.Query.Columns)
	for i, column := range runs.Reference.Columns {
		if t, exists := value.Common(common[i].Type, column.Type); exists {
			common[i].Type = t
		}
	}
	loose := value.Ruler{AnyOrder: c.ruler.anyOrder, Primitives: c.ruler.samePrimitives}
	return loose.Unmatched(castRows(runs.Query, common), castRows(runs.Reference, common))
}

// castRows returns a result with its primitives in the types of other columns.
func castRows(t *trace.Trace, columns []value.Field) []value.Row {
	rows := make([]value.Row, len(t.Rows))
	for n, row := range t.Rows {
		rows[n] = slices.Clone(row)
		for i, column := range t.Columns {
			if column.Type.IsPrimitive() && columns[i].Type.IsPrimitive() {
				rows[n][i] = value.Cast(row[i], column.Type, columns[i].Type)
			}
		}
	}
	return rows
}
