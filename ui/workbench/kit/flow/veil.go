package flow

import (
	"udaflab/sim/scenario"
	"udaflab/ui/scene"
	"udaflab/ui/workbench/kit/cursor"
)

// veil takes out of a flow whatever would answer the open question.
func (p *Picture) veil(at *cursor.Position, f scene.Flow) {
	if p.Asking == scenario.PredictCall {
		for i := range f.Arrows {
			f.Arrows[i].Method = ""
		}
	}
	for _, column := range f.Columns {
		for i, b := range column.Boxes {
			if p.Asking == scenario.PredictStatics && b.Task == at.Task {
				column.Boxes[i].Statics, column.Boxes[i].Elsewhere = nil, nil
			}
		}
	}
}

// spare leaves of a telling only what a note or a question is about.
func (p *Picture) spare(at *cursor.Position, t telling, height int) telling {
	if !p.Spare && p.Asking == "" {
		return t
	}
	t.why, t.noCode = nil, p.Pointed != "source"
	if p.Asking != "" {
		t.call, t.noCode = nil, p.Coming == 0 // the last call may have returned what the next one will
	}
	if !t.noCode {
		t.codeLines = len(p.code(at, max(t.codeWidth, t.width), height))
	}
	return t
}
