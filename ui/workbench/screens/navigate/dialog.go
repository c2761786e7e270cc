package navigate

import (
	"slices"

	"udaflab/ui/workbench/kit/screen"
	"udaflab/ui/workbench/kit/widget"
)

// A dialog is a prompt whose answer takes a search to judge. Closing it gives that up.
type dialog struct {
	*widget.Prompt
	keys    []screen.Binding // of its own
	abandon func()
}

func newDialog(title, initial, advice string, submit func(d *dialog)) *dialog {
	d := &dialog{abandon: func() {}}
	d.Prompt = widget.NewPrompt(title, initial, func(*widget.Prompt) { submit(d) }).Advised(advice)
	return d
}

func (d *dialog) Keys() []screen.Binding { return slices.Concat(d.Prompt.Keys(), d.keys) }
func (d *dialog) Close()                 { d.abandon() }
