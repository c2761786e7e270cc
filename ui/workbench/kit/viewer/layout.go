package viewer

import (
	"context"

	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/workbench/kit/screen"
)

// layOut makes a stretch of each item: room for its heading, which View draws, and then its value.
func layOut(ctx context.Context, printer show.Printer, items []Item, width int) (all show.Outline) {
	for _, item := range items {
		whole := printer.Whole(ctx, item.Value, width-indent)
		all.Add(1+whole.Len(), func(i int) text.Line { return whole.Line(i - 1) })
	}
	return all
}

func (v *viewer) layOutIn(job *screen.Job, what string) {
	items, width := v.items, v.width
	v.app.Start(job, what, func(ctx context.Context, _ screen.Report) func() {
		l := layOut(ctx, v.printer, items, width)
		return func() {
			v.layout = l
			if v.width != width {
				v.layOutIn(job, what)
			}
		}
	})
}

// resize lays a short subject out again at once. A long one keeps its lines until a job has made others.
func (v *viewer) resize(width int) {
	const short = 2000 // lines
	if v.width == width {
		return
	}
	v.width = width
	switch {
	case v.loading.Running():
	case v.layout.Len() <= short:
		v.layout = layOut(context.Background(), v.printer, v.items, width)
	default:
		v.layOutIn(&v.laying, "")
	}
}
