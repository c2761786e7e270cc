package plans

import (
	"maps"
	"slices"
	"strconv"

	"udaflab/datasets/scenario"
	"udaflab/sim/plan"
	"udaflab/sim/words"
	"udaflab/ui/workbench/kit/screen"
)

// A control is one line of the dialog.
type control struct {
	name    string
	options []option
	current int
	// moot, if set, says why the control has no effect on this plan.
	moot string
}

// An option is one value of a control.
type option struct {
	label, about string
	apply        func(*plan.Settings)
}

// controlsFor returns the controls as they stand for some settings.
func controlsFor(s plan.Settings, choices []plan.Choice) []control {
	if s.Engine == plan.Pig {
		return append(pigControls(s, choices), mappers(s), reducers(s), sharedJVM(s))
	}
	return []control{engine(s), shape(s), mappers(s), reducers(s), buffers(s), givingUp(s), sharedJVM(s)}
}

func engine(s plan.Settings) control {
	c := control{name: "Engine"}
	add := func(e plan.Engine, about string) {
		if e == s.Engine {
			c.current = len(c.options)
		}
		c.options = append(c.options, option{string(e), about, func(s *plan.Settings) { s.Engine, s.Reducers = e, max(s.Reducers, 1) }})
	}
	add(plan.Hive, "The calls that Hive makes on MapReduce.")
	add(plan.Textbook, "The model that tutorials teach, with a combiner that real Hive does not have.")
	add(plan.Spark, "The calls that Spark makes to a Hive function.")
	return c
}

func shape(s plan.Settings) control {
	c := control{name: "Plan"}
	add := func(label, about string, current bool, apply func(*plan.Settings)) {
		if current {
			c.current = len(c.options)
		}
		c.options = append(c.options, option{label, about, apply})
	}
	hive := func(label, about string, mapAggr, skew bool) {
		add(label, about, s.MapAggr == mapAggr && s.Skew == skew, func(s *plan.Settings) { s.MapAggr, s.Skew = mapAggr, skew })
	}
	switch s.Engine {
	case plan.Hive:
		hive("aggregate in mappers", "Hive's default: mappers send partials, and reducers merge them.", true, false)
		hive("aggregate in reducers", plan.KeyMapAggr+"=false: the rows themselves are shuffled.", false, false)
		hive("skewed keys", plan.KeySkew+"=true: a random shuffle and a second job spread a hot key.", true, true)
		hive("skewed keys, in reducers", plan.KeyMapAggr+"=false and "+plan.KeySkew+"=true.", false, true)
	case plan.Textbook:
		add("with a combiner", "A combiner beside each mapper merges its partials before the shuffle.", s.Reducers > 0, func(s *plan.Settings) { s.Reducers = 1 })
		add("map only", "No reducers: one mapper turns rows straight into the answer.", s.Reducers == 0, func(s *plan.Settings) { s.Reducers = 0 })
	default:
		add("partial, then final", "", true, func(*plan.Settings) {})
		c.moot = "Spark has one plan."
	}
	return c
}

// counted returns a control for a number, whose options are a ladder with the current value among them.
func counted(name, about string, current int, ladder []int, label func(int) string, apply func(*plan.Settings, int)) control {
	ladder = slices.Compact(slices.Sorted(slices.Values(append(ladder, current))))
	c := control{name: name, current: slices.Index(ladder, current)}
	for _, n := range ladder {
		c.options = append(c.options, option{label(n), about, func(s *plan.Settings) { apply(s, n) }})
	}
	return c
}

func counts(extra ...int) []int {
	return append(extra, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 32, 50, 100, 200, 500, plan.MaxTasks)
}

// numberOr labels numbers as themselves, but for one that has a meaning of its own.
func numberOr(special int, label string, otherwise func(int) string) func(int) string {
	return func(n int) string {
		if n == special {
			return label
		}
		return otherwise(n)
	}
}

const mapOnly = "The map-only plan has one mapper and no reducer."

func mappers(s plan.Settings) control {
	c := counted("Mappers", "Each mapper reads one split of the rows, and knows nothing of the others.", s.Mappers, counts(0),
		numberOr(0, "one for each split", words.Number), func(s *plan.Settings, n int) { s.Mappers = n })
	c.moot = screen.When(s.Reducers == 0, mapOnly)
	return c
}

func reducers(s plan.Settings) control {
	c := counted("Reducers", "A key's hash picks its reducer. With no GROUP BY there is only ever one.", s.Reducers, counts(),
		words.Number, func(s *plan.Settings, n int) { s.Reducers = n })
	c.moot = screen.When(s.Reducers == 0, mapOnly)
	return c
}

const noHashTable = "No mapper keeps a hash table of buffers in this plan."

func buffers(s plan.Settings) control {
	c := counted("Buffers that fit", "When a mapper's memory is full, it sends some partials early, so a key can have several.", s.Buffers, counts(0),
		numberOr(0, "all", words.Number), func(s *plan.Settings, n int) { s.Buffers = n })
	c.moot = screen.When(s.Engine == plan.Hive && !s.MapAggr || s.Reducers == 0, noHashTable)
	return c
}

func givingUp(s plan.Settings) control {
	usual := plan.Defaults().CheckInterval
	c := counted("Give up hashing", "If its hash table has not halved the rows by then, a mapper flushes it and goes on with one buffer.", s.CheckInterval,
		counts(usual), func(n int) string { return "check at " + words.Count(n, "row") }, func(s *plan.Settings, n int) { s.CheckInterval = n })
	c.moot = screen.When(!s.MapAggr, noHashTable)
	if s.Engine != plan.Hive {
		c.moot = "Only Hive gives up its hash table."
	}
	return c
}

func sharedJVM(s plan.Settings) control {
	c := control{name: "Statics", options: []option{
		{"one JVM for each task", "As on a cluster: no task sees another's statics.", func(s *plan.Settings) { s.SharedJVM = false }},
		{"shared JVM", "As in local mode: tasks share statics, which can hide a fault.", func(s *plan.Settings) { s.SharedJVM = true }},
	}}
	if s.SharedJVM {
		c.current = 1
	}
	return c
}

// force returns forced with every choice in which two settings differ.
func force(forced scenario.Plan, old, now plan.Settings) scenario.Plan {
	conf := map[string]string{}
	maps.Copy(conf, forced.Conf)
	set := func(changed bool, key, text string) {
		if changed {
			conf[key] = text
		}
	}
	set(old.MapAggr != now.MapAggr, plan.KeyMapAggr, strconv.FormatBool(now.MapAggr))
	set(old.Skew != now.Skew, plan.KeySkew, strconv.FormatBool(now.Skew))
	set(old.Buffers != now.Buffers, plan.KeyBuffers, strconv.Itoa(now.Buffers))
	set(old.CheckInterval != now.CheckInterval, plan.KeyCheckInterval, strconv.Itoa(now.CheckInterval))
	forcePig(set, old.Pig, now.Pig)
	forced.Conf = conf
	if old.Engine != now.Engine {
		forced.Engine = string(now.Engine)
	}
	if old.Mappers != now.Mappers {
		forced.Mappers = &now.Mappers
	}
	if old.Reducers != now.Reducers {
		forced.Reducers = &now.Reducers
	}
	if old.SharedJVM != now.SharedJVM {
		forced.SharedJVM = &now.SharedJVM
	}
	return forced
}
