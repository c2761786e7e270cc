package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"udaflab/functions/plain"
	"udaflab/sim/lifecycle"
)

// Resolve runs the script's getEvaluator on a new self.
func (m *module) Resolve(site *lifecycle.Site) (plain.Evaluator, error) {
	receiver := &self{module: m}
	if m.functions[lifecycle.GetEvaluator] == nil {
		return m.kind.evaluator(receiver), plain.ErrAbsent
	}
	_, err := m.call(lifecycle.GetEvaluator, receiver, importSite(site))
	return m.kind.evaluator(receiver), err
}

// Rebuild returns self as it arrives in a task: blank, unless the file is serializable.
func (m *module) Rebuild(site *lifecycle.Site) (plain.Evaluator, error) {
	receiver := &self{module: m}
	if m.functions[lifecycle.GetEvaluator] == nil {
		return m.kind.evaluator(receiver), nil
	}
	if serializable := m.globals["serializable"]; serializable == nil || !serializable.Truth() {
		receiver.rebuilt = true
		return m.kind.evaluator(receiver), nil
	}
	return m.kind.evaluator(receiver), m.resolveElsewhere(receiver, site)
}

// resolveElsewhere runs getEvaluator as the client would have: with statics of
// its own, and unseen. Only what it sets on receiver reaches this process.
func (m *module) resolveElsewhere(receiver *self, site *lifecycle.Site) error {
	printed, tracer := m.output.String(), m.tracer
	m.tracer.on = false
	defer func() {
		m.output.Reset()
		m.output.WriteString(printed)
		m.tracer = tracer
		m.nextCheckpoint()
	}()
	globals, err := m.compiled.Init(&m.thread, library())
	if err == nil {
		getEvaluator := globals[lifecycle.GetEvaluator.String()]
		_, err = starlark.Call(&m.thread, getEvaluator, starlark.Tuple{receiver, importSite(site)}, nil)
	}
	if err != nil {
		return m.failure(err)
	}
	return nil
}

func importSite(site *lifecycle.Site) starlark.Value {
	return starlarkstruct.FromStringDict(starlark.String("info"), starlark.StringDict{
		"params":         importParams(site.Params),
		"is_all_columns": starlark.Bool(site.AllColumns),
		"is_distinct":    starlark.Bool(site.Distinct),
		"is_windowing":   starlark.Bool(site.Windowed),
	})
}

func importParams(params []lifecycle.Param) starlark.Value {
	imported := make([]starlark.Value, len(params))
	for i, param := range params {
		imported[i] = starlarkstruct.FromStringDict(starlark.String("param"), starlark.StringDict{
			"type":        starlark.String(param.Type.String()),
			"constant":    importValue(param.Value),
			"is_constant": starlark.Bool(param.Constant),
		})
	}
	return starlark.NewList(imported)
}
