package builtin

import (
	"bytes"
	"encoding/json"
	"os"
	"strconv"
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

// A recording is what Hive 2.3.10 did with model-written input. Of an error only the fact counts.
type recording struct {
	ID, Function, Error string
	ArgTypes            []string `json:"arg_types"`
	Rows                [][]json.RawMessage

	ConstArgs   map[string]json.RawMessage `json:"const_args"`
	Splits      [][]int
	PartialType string `json:"partial_type"`
	Partials    []json.RawMessage
	ResultType  string `json:"result_type"`
	Result      json.RawMessage

	Args    []json.RawMessage
	Columns []struct{ Name, Type string }
}

func eachRecording(t *testing.T, file string, check func(*testing.T, recording)) {
	for line := range bytes.Lines(must(os.ReadFile(file))) {
		var r recording
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		t.Run(r.Function+"/"+r.ID, func(t *testing.T) { check(t, r) })
	}
}

func decode(raw json.RawMessage, t value.Type) value.Value {
	if string(raw) == "null" {
		return nil
	}
	if t.IsPrimitive() {
		text := string(raw)
		_ = json.Unmarshal(raw, &text) // what is no string stays as it is written
		v, ok := value.Parse(text, t)
		if !ok {
			panic(text + " is no " + t.String())
		}
		return v
	}
	names, members := membersOf(raw)
	values := make([]value.Value, len(members))
	for i, member := range members {
		if t.Kind == value.KindStruct {
			values[i] = decode(member, t.Fields[i].Type)
		} else {
			values[i] = decode(member, *t.Elem)
		}
	}
	switch t.Kind {
	case value.KindStruct:
		return value.Struct{Names: names, Values: values}
	case value.KindMap:
		m := value.Map{Values: values}
		for _, name := range names {
			m.Keys = append(m.Keys, decode(must(json.Marshal(name)), *t.Key))
		}
		return m
	}
	return value.Array(values)
}

// membersOf splits an array or an object, in order.
func membersOf(raw json.RawMessage) (names []string, members []json.RawMessage) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	named := must(decoder.Token()) == json.Delim('{')
	for decoder.More() {
		if named {
			names = append(names, must(decoder.Token()).(string))
		}
		var member json.RawMessage
		members = append(members, *must(&member, decoder.Decode(&member)))
	}
	return names, members
}

func (r recording) site() *lifecycle.Site {
	params := make([]lifecycle.Param, len(r.ArgTypes))
	for i, name := range r.ArgTypes {
		params[i] = column(name)
		if raw, given := r.ConstArgs[strconv.Itoa(i)]; given {
			params[i] = constant(name, decode(raw, params[i].Type))
		} else if r.Args != nil {
			params[i] = constant(name, decode(r.Args[i], params[i].Type))
		}
	}
	return siteOf(r.Function, params...)
}

func (r recording) arguments(cells []json.RawMessage) value.Row {
	row := make(value.Row, len(cells))
	for i, cell := range cells {
		row[i] = decode(cell, column(r.ArgTypes[i]).Type)
	}
	return row
}

func expect(t *testing.T, what string, got, want value.Value) {
	t.Helper()
	if !value.Equal(got, want) {
		t.Errorf("%s is %s, want %s", what, value.Show(got), value.Show(want))
	}
}

// failedAlike checks that a task failed just if Hive did, and reports whether either did.
func (r recording) failedAlike(t *testing.T, k *task) bool {
	t.Helper()
	if (k.failure != nil) != (r.Error != "") {
		t.Errorf("the failure is %v, and Hive's is %q", k.failure, r.Error)
	}
	return k.failure != nil || r.Error != ""
}

func TestAggregatesMatchHive(t *testing.T) {
	eachRecording(t, "testdata/aggregates.jsonl", checkAggregate)
	eachRecording(t, "testdata/edges.jsonl", checkAggregate)
}

func checkAggregate(t *testing.T, r recording) {
	site := r.site()
	mapper := start(site).stage(lifecycle.Partial1)
	var partials []value.Value
	for _, split := range r.Splits {
		var rows []value.Row
		for _, i := range split {
			rows = append(rows, r.arguments(r.Rows[i]))
		}
		partials = append(partials, mapper.do(lifecycle.TerminatePartial, mapper.fold(rows...)))
	}
	if r.failedAlike(t, mapper.task) {
		return
	}
	reducer := start(site).stage(lifecycle.Final)
	expect(t, "the partial's type", mapper.declared.String(), r.PartialType)
	expect(t, "the result's type", reducer.declared.String(), r.ResultType)
	for i, partial := range partials {
		expect(t, "partial "+strconv.Itoa(i), partial, decode(r.Partials[i], mapper.declared))
	}
	expect(t, "the result", reducer.do(lifecycle.Terminate, reducer.merged(partials...)),
		decode(r.Result, reducer.declared))
}

func TestTableFunctionsMatchHive(t *testing.T) {
	// Hive crashes while it pads these, so they have the answers that its manual describes.
	documented := map[string]string{"s1-u31": `[[8],[1],[null]]`, "s1-u36": `[[25,19],[11,13],[17,null]]`}
	eachRecording(t, "testdata/table-functions.jsonl", func(t *testing.T, r recording) {
		if rows, crashes := documented[r.ID]; crashes {
			r.Error = ""
			if err := json.Unmarshal([]byte(rows), &r.Rows); err != nil {
				t.Fatal(err)
			}
		}
		generator := start(r.site()).generate()
		rows := generator.process(r.arguments(r.Args)...)
		if r.failedAlike(t, generator.task) {
			return
		}
		var columns []value.Field
		for _, c := range r.Columns {
			columns = append(columns, field(c.Name, column(c.Type).Type))
		}
		expect(t, "the columns", generator.declared.String(), value.StructOf(columns...).String())
		if len(rows) != len(r.Rows) {
			t.Fatalf("%d rows, want %d", len(rows), len(r.Rows))
		}
		for i, row := range r.Rows {
			for j, cell := range row {
				expect(t, columns[j].Name, rows[i][j], decode(cell, columns[j].Type))
			}
		}
	})
}
