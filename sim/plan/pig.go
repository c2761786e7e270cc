package plan

import (
	"cmp"
	"fmt"
	"slices"

	"udaflab/sim/expr"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/query"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// Committer is the role of the client, which hears how a STORE's job ended.
const Committer Role = "commit"

// pigNode plans the nodes that only Pig Latin has.
func (b *builder) pigNode(node query.Node) flow {
	switch n := node.(type) {
	case *query.Load:
		return flow{b.apply(b.scan(n.Lines), &Load{storage{n.Site}}).stages, []string{"tuple"}}
	case *query.Group:
		return b.wholeBags(n, b.keyed(n))
	case *query.ForEach:
		return flow{b.forEach(n).stages, n.Names}
	case *query.Flatten:
		return flow{b.apply(b.node(n.Input), &Flatten{Widths: n.Widths}).stages, n.Names}
	case *query.Store:
		stored := b.apply(b.node(n.Input), &Store{storage{n.Site}, n.Packed})
		client := b.stage(Committer, 1)
		client.Table, client.Splits, client.Ops = &table.Table{}, []table.Split{{Rows: table.Slice{}}}, []Op{&Commit{storage{n.Site}}}
		return stored
	default:
		panic(fmt.Sprintf("plan: unknown node %T", node))
	}
}

// forEach takes the first way that both the script and the settings allow.
func (b *builder) forEach(n *query.ForEach) flow {
	group, grouped := n.Input.(*query.Group)
	if !grouped {
		input := b.node(n.Input)
		if len(scalarSites(n.Exprs)) > 0 {
			b.Choices = append(b.Choices, ungrouped(n, input.stages))
		}
		return b.project(input, n.Exprs)
	}
	combined, accumulated := asAlgebraic(n.Exprs), asAccumulated(n.Exprs)
	choice := choose(n.Alias, combined.obstacle, accumulated.obstacle, b.Settings.Pig)
	f := b.keyed(group)
	choice.Senders, choice.Sites = f.stages[0], scalarSites(n.Exprs)
	first, exprs := len(b.Stages), n.Exprs
	switch choice.Way {
	case AlgebraicWay:
		f, exprs = b.algebraic(group, f, combined.calls), combined.exprs
	case AccumulatorWay:
		f, exprs = b.accumulator(group, f, accumulated), accumulated.exprs
	default:
		f = b.wholeBags(group, f)
	}
	if choice.Stages = slices.Clone(b.Stages[first:]); len(choice.Sites) > 0 {
		b.Choices = append(b.Choices, choice)
	}
	return b.apply(f, &Project{Columns: exprs})
}

// keyed turns each of the group's input rows into its key and its tuple.
func (b *builder) keyed(group *query.Group) flow {
	f := b.project(b.node(group.Input), append(slices.Clone(group.Keys), group.Tuple))
	return flow{f.stages, append(slices.Clone(group.KeyNames), group.BagName)}
}

// toReducers shuffles rows that start with the group's key. Within a key, they are sorted by their tuples' fields in order.
func (b *builder) toReducers(group *query.Group, f flow, order []query.FieldOrder, partials bool) flow {
	keys := placed(0, group.Keys)
	x := Exchange{Key: ascending(keys), Values: f.all()[len(keys):], Partition: []expr.Expr{keyHash(keys)}, Partials: partials}
	for _, by := range order {
		field := query.Derive(value.BinaryType, x.Values[0], func(_ expr.Env, tuple value.Value) value.Value { return by.Of(tuple) })
		x.Key = append(x.Key, query.SortKey{Expr: field, Descending: by.Descending, NullsLast: by.Descending})
	}
	reducers := b.reducers(len(keys))
	if len(keys) > 0 {
		reducers = min(cmp.Or(group.Parallel, reducers), MaxTasks)
	}
	reduced := b.shuffle(f, x, reducers)
	for i, by := range order {
		f.stages[0].Output.Columns[len(keys)+i] = "by " + fieldName(group.Tuple.Type(), by.Field)
	}
	return flow{reduced.stages, []string{"group", group.BagName}}
}

func fieldName(tuple value.Type, field int) string {
	switch {
	case field == query.WholeTuple:
		return "*"
	case field < len(tuple.Fields) && tuple.Fields[field].Name != "":
		return tuple.Fields[field].Name
	}
	return pigvalue.Position(field)
}

// keyHash is the int by which Pig picks a key's reducer. Several keys travel as one tuple.
func keyHash(keys []expr.Expr) expr.Expr {
	var tuple value.Type
	for _, key := range keys {
		tuple.Fields = append(tuple.Fields, value.Field{Type: key.Type()})
	}
	return query.Formula{Of: value.IntType, Compute: func(_ expr.Env, row value.Row, _ []expr.Expr) (value.Value, error) {
		if len(keys) == 1 {
			return int64(pigvalue.KeyHash(row[0], keys[0].Type())), nil
		}
		return int64(pigvalue.KeyHash(pigvalue.Tuple(row[:len(keys)]...), tuple)), nil
	}}
}

func (b *builder) wholeBags(group *query.Group, f flow) flow {
	return b.apply(b.toReducers(group, f, nil, false), &Bags{Method: lifecycle.Exec, KeyWidth: len(group.Keys)})
}

func (b *builder) accumulator(group *query.Group, f flow, way *rewriting) flow {
	op := &Bags{Method: lifecycle.Accumulate, KeyWidth: len(group.Keys), Calls: way.calls, Batch: b.Settings.Pig.BatchSize}
	return b.apply(b.toReducers(group, f, way.order, false), op)
}

func (b *builder) algebraic(group *query.Group, f flow, calls []query.Call) flow {
	width, settings := len(group.Keys), b.Settings.Pig
	f = flow{b.apply(f, &Bags{Method: lifecycle.Initial, KeyWidth: width, Calls: calls}).stages, group.KeyNames}
	later := make([]query.Call, len(calls))
	for i, call := range calls {
		f, later[i].Site = f.with(call.Site.Name), call.Site
	}
	for run := range settings.CombinerRuns {
		combiner := b.stage(Combine, f.tasks())
		b.send(f, Exchange{Key: ascending(placed(0, group.Keys)), Values: f.all()[width:], Spread: Locally, Partials: true}, combiner)
		f = b.apply(flow{[]*Stage{combiner}, f.names}, &Bags{Method: lifecycle.Intermed, KeyWidth: width, Calls: later, Spills: settings.Spills(run)})
	}
	return b.apply(b.toReducers(group, f, nil, true), &Bags{Method: lifecycle.FinalStage, KeyWidth: width, Calls: later})
}
