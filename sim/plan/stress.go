package plan

import (
	"fmt"
	"slices"
	"strings"

	lc "udaflab/sim/lifecycle"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// The stresses are options of every engine. Each makes a few rows meet what a large job meets by itself,
// and none changes the answer of a function that keeps the contract and ignores order.
var (
	// EmptyMappers adds a mapper with no rows at each end of a table. Such a mapper knows no keys,
	// so each hash table also ships the partial of an untouched buffer before and after a key's own.
	EmptyMappers = Switch("udaflab.mappers.empty", false, "empty mappers")
	// UsedBuffer has a task that reuses one buffer answer Settings.Earlier before its own keys.
	UsedBuffer = Switch("udaflab.buffer.used", false, "used buffer")
	// Reversed reads each table from its last row to its first.
	Reversed = Switch("udaflab.rows.reversed", false, "rows reversed")

	stresses = []*Option{EmptyMappers, UsedBuffer, Reversed}
)

// A Group is the arguments of the calls that handed a function one key's rows.
type Group []value.Row

// Groups holds groups by the use of a function that took them, so that any run of that use can take them again.
type Groups map[string][]Group

// Of returns the groups that fit a site.
func (g Groups) Of(site *lc.Site) []Group { return g[signature(site)] }

// Add keeps a group that a site took.
func (g Groups) Add(site *lc.Site, group Group) { g[signature(site)] = append(g.Of(site), group) }

func signature(site *lc.Site) string {
	text := fmt.Append(nil, strings.ToLower(site.Name), site.Distinct, site.AllColumns, site.Windowed)
	for _, param := range site.Params {
		text = value.AppendKey(fmt.Append(text, param.Type, param.Constant), param.Value)
	}
	return string(text)
}

// EarlierKey stands for the key of Settings.Earlier's group i, which is in no result.
func EarlierKey(i int) value.Row { return value.Row{fmt.Sprint("earlier ", i+1)} }

// stressed returns the splits of a scan as the stresses leave them.
func (s Settings) stressed(t *table.Table, splits []table.Split) []table.Split {
	if len(t.Columns) == 0 || s.Reducers == 0 {
		return splits
	}
	if Reversed.On(s) {
		splits = slices.Clone(splits)
		slices.Reverse(splits)
		for i := range splits {
			splits[i].Rows = backward{splits[i].Rows}
		}
	}
	if EmptyMappers.On(s) {
		empty := []table.Split{{Name: t.Name, Rows: table.Slice{}}}
		splits = slices.Concat(empty, splits, empty)
	}
	return splits
}

// backward is rows from the last to the first.
type backward struct{ table.Rows }

func (b backward) Read(from, to int) ([]value.Row, error) {
	rows, err := b.Rows.Read(b.Len()-to, b.Len()-from)
	rows = slices.Clone(rows)
	slices.Reverse(rows)
	return rows, err
}

const (
	takesEarlier   = "So that the buffer is a used one, it first takes a group from the scenario's cases."
	answersEarlier = "The earlier group is answered, and its answer is in no result. What it left must be cleared."
)

var stressSentences = Sentences{
	lc.GetNewAggregationBuffer: {
		lc.Untouched: "This buffer gets no row. It stands for a mapper that has nothing for {key}.",
	},
	lc.TerminatePartial: {
		lc.Untouched: "The buffer has had no row, so merging its partial must change nothing for {key}.",
	},
	lc.Iterate:    {lc.EarlierGroup: takesEarlier},
	lc.Accumulate: {lc.EarlierGroup: takesEarlier},
	lc.Terminate:  {lc.EarlierGroup: answersEarlier},
	lc.GetValue:   {lc.EarlierGroup: answersEarlier},
}
