package presenter

import (
	"slices"

	"udaflab/sim/trace"
	"udaflab/sim/value"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
	"udaflab/ui/workbench/kit/cursor"
)

// lookBack is how far a task's box looks for calls and buffers to show.
const lookBack = 64

// workSheet shows a task's buffers or, for a function that keeps none, its latest calls. A task that has ended stays as it was.
func workSheet(at *cursor.Position, now moment, task *trace.Task, room int) sheet {
	ink := show.StageInk(task.Stage)
	s := sheet{title: text.Styled(theme.Bold, task.Name), label: text.Styled(ink|theme.Bold, task.Label()), border: theme.Faint}
	switch at.ProgressOf(task) {
	case scene.Failed:
		s.border, s.summary = theme.Bad, []string{"✗ failed"}
		s.foot = []text.Line{text.Styled(theme.Bad|theme.Bold, "✗ failed")}
	case scene.Here:
		s.border, s.title = ink|theme.Bold, text.Styled(ink|theme.Bold|theme.Reverse, task.Name)
	case scene.Behind:
		s.summary = []string{"✓ done"}
	default:
		s.title = s.title.In(theme.Muted)
		return s
	}
	if task.Len() == 0 {
		s.foot = []text.Line{text.Styled(theme.Muted|theme.Italic, "calls nothing")}
		return s
	}
	last := min(at.Number, task.Last())
	frame := lastWithBuffers(at, task, last)
	for i, name := range frame.After.Statics.Names {
		s.foot = append(s.foot, text.Join(text.Styled(theme.Keyword, name+" "), at.Print.Value(frame.After.Statics.Values[i], widestCell)))
	}
	s.foot = s.foot[:min(len(s.foot), max(room/2, 1))]
	frame.Buffers = slices.DeleteFunc(slices.Clone(frame.Buffers), keepsNothing)
	if len(frame.Buffers) > 0 && (!scene.IsOwnBuffer(frame.Site) || frame.Site.Pig.As.Evaluates()) {
		s.buffers(at, frame, now.awaited(spot{work, task, 0}), room-len(s.foot))
	} else {
		s.calls(at, task, last, room-len(s.foot))
	}
	return s
}

func keepsNothing(buffer trace.Buffer) bool {
	fields, named := buffer.Value.(value.Struct)
	return buffer.Value == nil || named && len(fields.Names) == 0
}

func lastWithBuffers(at *cursor.Position, task *trace.Task, last int) trace.Frame {
	for step := last; step >= max(task.First, last-lookBack); step-- {
		if task.Records[step-task.First].Live > 0 {
			last = step
			break
		}
	}
	if last == at.Number {
		return at.Frame
	}
	frame, _ := at.Trace.FrameAtHand(last) // with none, the box lists calls
	return frame
}

// buffers lists a frame's buffers. While a row is on its way, the one that it will change is still as it was.
func (s *sheet) buffers(at *cursor.Position, frame trace.Frame, awaiting bool, room int) {
	names := func(b trace.Buffer) []string {
		fields, _ := b.Value.(value.Struct)
		return fields.Names
	}
	shared := names(frame.Buffers[0])
	oneSite := !slices.ContainsFunc(frame.Buffers, func(b trace.Buffer) bool { return b.Site != frame.Buffers[0].Site })
	inColumns := oneSite && len(shared) > 0 && len(shared) <= 4 &&
		!slices.ContainsFunc(frame.Buffers, func(b trace.Buffer) bool { return !slices.Equal(names(b), shared) })
	if s.heading = []string{"buffer"}; inColumns {
		s.heading = append(s.heading, shared...)
	}
	own := slices.IndexFunc(frame.Buffers, func(b trace.Buffer) bool { return b.ID == at.Buffer })
	from, to := s.view(len(frame.Buffers), own, room)
	s.focus, s.total = max(own, from), s.total+max(frame.Live-100, 0)
	for i, b := range frame.Buffers[from:to] {
		r := row{cells: []cell{keyCell(at, b.Key, b.ID.String())}}
		if from+i != own {
			b.Before = b.Value
		} else if awaiting && b.Before != nil {
			b.Value = b.Before
		}
		fields := []scene.Field{{Before: b.Before, After: b.Value}}
		if inColumns {
			fields = scene.Fields(b.Before, b.Value)
		}
		if !oneSite {
			r.cells = append(r.cells, cell{Line: text.Styled(theme.Name, b.Site.Name)})
		}
		for _, field := range fields {
			c := cellOf(at.Print, field.After)
			if field.Changed() && b.Before != nil {
				c.Line = c.In(theme.Changed)
			}
			r.cells = append(r.cells, c)
		}
		if from+i == own {
			r.state = current
		} else if b.Last.GivesValue() || frame.Task != at.Task {
			r.state = done
		}
		s.rows = append(s.rows, r)
	}
}

func keyCell(at *cursor.Position, key value.Row, otherwise string) cell {
	switch {
	case key == nil:
		return cell{Line: text.Styled(theme.Muted, otherwise)}
	case len(key) == 1:
		return cell{Line: at.Print.Cell(key[0], widestCell/2)}
	}
	return cell{Line: at.Print.Key(key, widestCell/2)}
}

// calls lists the latest calls up to last that were handed data or gave any.
func (s *sheet) calls(at *cursor.Position, task *trace.Task, last, room int) {
	for number := last; number >= max(task.First, last-lookBack) && len(s.rows) < max(room, 1); number-- {
		step := scene.Near(at.Trace, number, last)
		if !scene.Matters(step.Step) {
			continue
		}
		r, name := row{state: done}, step.Method.String()
		if number == at.Number {
			r.state = current
		}
		shown := at.Print.Gist(step.BriefCall(), widestCell-5)
		r.cells = []cell{{Line: text.Styled(theme.Accent, name)}, {Line: shown.Slice(1, shown.Width())}}
		s.rows = slices.Insert(s.rows, 0, r)
	}
	s.total, s.focus = len(s.rows), len(s.rows)-1
}
