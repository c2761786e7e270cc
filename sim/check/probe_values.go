package check

import (
	"udaflab/sim/plan"
	"udaflab/sim/value"
)

// eachExtreme takes one extreme row through a partial.
func (j *judge) eachExtreme(among ...Route) func(*chooser) Execution {
	if len(j.stock.extreme) == 0 || len(among) == 0 {
		return nil
	}
	return func(c *chooser) Execution { return j.reference.by(among[0]).over([]Row{pick(c, j.stock.extreme...)}) }
}

// someExtremes puts an extreme row beside its like, another extreme or a plain one.
func (j *judge) someExtremes(lay func(*chooser, []Row) Execution) func(*chooser) Execution {
	if len(j.stock.extreme) == 0 {
		return nil
	}
	return func(c *chooser) Execution {
		row := pick(c, j.stock.extreme...)
		return lay(c, c.among(c.rows(pick(c, []Row{row}, j.stock.extreme, j.stock.plain), 1, 2), row))
	}
}

// shorterAfterLonger has a reused object hold a value that is shorter than its last.
func (j *judge) shorterAfterLonger(route Route) func(*chooser) Execution {
	if len(j.stock.shorter) == 0 {
		return nil
	}
	return func(c *chooser) Execution {
		e := j.reference.by(route).over([]Row{pick(c, j.stock.plain...), pick(c, j.stock.shorter...)})
		e.Objects = pick(c, reusedObjects, lazyObjects)
		return e
	}
}

// ties gives two mappers rows that agree in one argument, and differ in another if there is one.
func (j *judge) ties(among ...Route) func(*chooser) Execution {
	var pairs [][]Row
	for _, first := range j.stock.plain {
		pairs = append(pairs, []Row{first, first})
		for _, other := range j.stock.plain {
			for i := range j.columns {
				tied := other.with(i, first.Args[i], Invented)
				if !value.Equal(other.Args[i], first.Args[i]) && value.CompareRows(tied.Args, first.Args) != 0 {
					pairs = append(pairs, []Row{first, tied}, []Row{tied, first})
				} else if value.Equal(other.Args[i], first.Args[i]) {
					pairs = append(pairs, []Row{first, other})
				}
			}
		}
	}
	return func(c *chooser) Execution { return j.reference.by(pick(c, among...)).inChunks(pick(c, pairs...), 1) }
}

// manyDistinct has more different values than a byte can count, with its sign and without.
func (j *judge) manyDistinct(among ...Route) func(*chooser) Execution {
	const most = 300
	var inputs [][]Row
	for i := range j.columns {
		if rows := j.distinctIn(i, most); len(rows) == most {
			inputs = append(inputs, rows[:manyRows], rows)
		}
	}
	if len(inputs) == 0 {
		return nil
	}
	return func(c *chooser) Execution {
		rows := pick(c, inputs...)
		return j.reference.by(pick(c, among...)).inChunks(rows, pick(c, len(rows), len(rows)/2))
	}
}

// distinctIn returns so many rows that all differ in a column, or fewer if it cannot vary.
func (j *judge) distinctIn(column, count int) (rows []Row) {
	if j.isSetting(column) {
		return nil
	}
	for n := range count {
		if values := variations(j.stock.plain[0].Args[column], j.columns[column].Type, nth(n)); len(values) > 0 {
			rows = append(rows, j.stock.plain[n%len(j.stock.plain)].with(column, values[0], Distinct))
		}
	}
	return rows
}

// mergingWay returns the reference on a route that makes and merges partials, if the function has one.
func (j *judge) mergingWay() Execution {
	if merging := j.routesWith(plan.Basic|plan.Merges, 0); len(merging) > 0 {
		return j.reference.by(merging[0])
	}
	return j.reference
}

// weighLargeNumbers keeps them from a function whose output grows with its numbers, as that of a range does.
func (s *search) weighLargeNumbers() {
	const modest, leeway = "5000", 400
	way := s.mergingWay()
	output := func(row Row) (size int) {
		o := s.run(way.over([]Row{row}))
		if o.trace.Len() > leeway {
			return o.trace.Len() * leeway
		}
		for _, call := range s.watch(o) {
			size += value.Size(call.Returns) + value.Size(call.After.Buffer)
		}
		return size
	}
	base := s.stock.plain[0]
	for _, i := range s.numberColumns() {
		for _, v := range parsed(s.columns[i].Type, modest) {
			if !s.halted && output(base.with(i, v, Invented)) > output(base)+leeway {
				s.avoidLarge()
			}
		}
	}
}

func (s *search) avoidLarge() {
	s.avoidsLarge = true
	s.report.Skip("Large numbers were left out for %s, since its work grows with them.", s.signature())
}

// numberColumns returns the places of the numeric arguments that vary.
func (s *subject) numberColumns() (columns []int) {
	for i, column := range s.columns {
		if column.Type.IsNumeric() && !s.isSetting(i) {
			columns = append(columns, i)
		}
	}
	return columns
}
