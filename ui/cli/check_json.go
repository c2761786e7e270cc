package cli

import (
	"encoding/json"
	"io"

	"udaflab/sim/check"
	"udaflab/sim/value"
)

type checkJSON struct {
	Runs     int           `json:"runs"`
	Findings []findingJSON `json:"findings"`
	Tried    []probeJSON   `json:"tried"`
}

type findingJSON struct {
	Kind      check.Kind   `json:"kind"`
	Severity  string       `json:"severity"`
	Message   string       `json:"message"`
	Function  string       `json:"function"`
	Bad       *witnessJSON `json:"bad"`
	Good      *witnessJSON `json:"good,omitempty"`
	Call      callJSON     `json:"call"`
	Cause     string       `json:"cause"`
	Cure      string       `json:"cure"`
	Situation string       `json:"situation"`
}

type witnessJSON struct {
	Plan      string              `json:"plan"`
	Engine    string              `json:"engine"`
	Settings  map[string]string   `json:"hiveconf"`
	SharedJVM bool                `json:"shared_jvm"`
	Reducers  int                 `json:"reducers"`
	Query     string              `json:"query"`
	Rows      int                 `json:"rows"`
	Columns   []string            `json:"columns"`
	Splits    [][]json.RawMessage `json:"splits"`
	Answer    string              `json:"answer"`
}

type callJSON struct {
	Step   int    `json:"step"`
	Task   string `json:"task"`
	Method string `json:"method"`
	Text   string `json:"text"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
}

type probeJSON struct {
	Function   string `json:"function"`
	Probe      string `json:"probe"`
	Executions int    `json:"executions"`
	Exhaustive bool   `json:"exhaustive"`
}

func printCheckJSON(out io.Writer, report *check.Report) error {
	all := checkJSON{Runs: report.Runs, Findings: []findingJSON{}}
	for _, f := range report.Findings {
		all.Findings = append(all.Findings, findingJSON{
			Kind: f.Kind, Severity: f.Severity.String(), Message: f.Message, Function: f.Site.Name,
			Bad: witnessAsJSON(&f.Bad), Good: witnessAsJSON(f.Good),
			Cause: f.Cause, Cure: f.Cure, Situation: f.Situation,
			Call: callJSON{f.Call.Step, f.Call.Task, f.Call.Method.String(), f.Call.Text,
				f.Call.Location.File, f.Call.Location.Line},
		})
	}
	for _, search := range report.Searches {
		for _, p := range search.Probes {
			all.Tried = append(all.Tried, probeJSON{search.Function, p.Name, p.Executions, p.Exhaustive})
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(all)
}

func witnessAsJSON(w *check.Witness) *witnessJSON {
	if w == nil {
		return nil
	}
	splits := [][]json.RawMessage{}
	for _, split := range w.TableRows() {
		rows := []json.RawMessage{}
		for _, row := range split {
			rows = append(rows, value.JSON(value.Array(row)))
		}
		splits = append(splits, rows)
	}
	return &witnessJSON{
		Plan: w.How(), Engine: w.Engine().Name, Settings: w.Settings, SharedJVM: w.SharedJVM, Reducers: w.Reducers(),
		Query: w.Query, Rows: len(w.Rows()), Columns: value.Names(w.Columns), Splits: splits, Answer: w.Answer,
	}
}
