package viewer

import (
	"context"
	"slices"

	"udaflab/ui/show"
	"udaflab/ui/workbench/kit/screen"
)

// A layout is the items one after another, each as a heading and then its outline.
type layout struct {
	outlines []*show.Outline
	starts   []int
	length   int
}

func layOut(ctx context.Context, printer show.Printer, items []Item, width int) (l layout) {
	for _, item := range items {
		outline := printer.Whole(ctx, item.Value, width-indent)
		l.outlines, l.starts = append(l.outlines, outline), append(l.starts, l.length)
		l.length += 1 + outline.Len()
	}
	return l
}

// itemAt returns the item that a line belongs to.
func (l layout) itemAt(line int) int {
	after, _ := slices.BinarySearch(l.starts, line+1)
	return max(after-1, 0)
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
	case v.layout.length <= short:
		v.layout = layOut(context.Background(), v.printer, v.items, width)
	default:
		v.layOutIn(&v.laying, "")
	}
}
