package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"udaflab/sim/lang"
	"udaflab/sim/words"
	"udaflab/ui/export/picture"
	"udaflab/ui/highlight"
	"udaflab/ui/scene"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const (
	beat = 2.0 // seconds for which a step is shown
	// The sizes of the animation, in pixels.
	filmMargin, filmHead, filmLeast, filmMost = 20, 84, 880, 1400
	captionLines                              = 6

	filmStyle = `.paper{fill:var(--paper-page)}text.name{font:700 18px var(--sans)}text.call{font-size:18px}
text.prose{font:16px var(--sans)}text.aside{font:13px var(--sans);text-anchor:end}
.still{display:none}@media(prefers-reduced-motion:reduce){.film{display:none}.still{display:inline}}`
)

// A film draws the steps of a run one after another.
type film struct {
	*replay
	painter       *picture.Painter
	layout        *picture.Layout
	width, height int // within the margins
}

// renderSVG writes an animation of the calls that move data. It needs no script, so that it plays as an image.
// A reader who asks for less motion sees its last step.
func renderSVG(_ context.Context, d *document) ([]byte, error) {
	r, sheet := d.Runs[0], &picture.Sheet{}
	if len(r.Steps) == 0 {
		return nil, errors.New(lang.T("the query makes no calls, so there is nothing to animate"))
	}
	f := film{replay: r, painter: picture.For(sheet, r.scenes)}
	f.layout = f.painter.Layouts[0]
	if f.layout.Width > filmMost {
		f.layout = f.painter.Layouts[len(f.painter.Layouts)-2]
	}
	f.width, f.height = max(f.layout.Width, filmLeast), filmHead+f.layout.Height+(captionLines+1)*picture.LineHeight
	var frames []string
	for i := range r.scenes {
		if s := &r.scenes[i]; scene.Matters(s.Step) || s.Fault() != nil || r.Part != "" {
			frames = append(frames, f.frame(i))
		}
	}
	if len(frames) == 0 {
		frames = append(frames, f.frame(len(r.Steps)-1))
	}
	var out bytes.Buffer
	const open = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" ` +
		`role="img">` + "\n<title>%s</title>\n<style>%s%s</style>\n<defs>\n"
	width, height := f.width+2*filmMargin, f.height+filmMargin
	fmt.Fprintf(&out, open, width, height, picture.Escape(d.Title), picture.Style, filmStyle)
	for i, piece := range sheet.Pieces.Texts {
		fmt.Fprintf(&out, "<g id=\"p%d\">%s</g>\n", i, piece)
	}
	out.WriteString("</defs>\n" + `<rect class="paper" width="100%" height="100%" rx="12"/>`)
	fmt.Fprintf(&out, `<g transform="translate(%d)">%s`+"\n", filmMargin, f.head(d.Title))
	fmt.Fprintf(&out, "<g class=\"film\">\n%s</g>\n", reel(frames))
	fmt.Fprintf(&out, "<g class=\"still\">%s</g></g>\n</svg>\n", frames[len(frames)-1])
	return out.Bytes(), nil
}

// reel shows each frame for a beat, and lingers on the last. Where nothing moves, that one shows.
func reel(frames []string) string {
	var b strings.Builder
	beats := float64(len(frames) + 1)
	for i, frame := range frames {
		display, values := "none", "none;inline;none"
		times := fmt.Sprintf("0;%.5f;%.5f", float64(i)/beats, float64(i+1)/beats)
		if i == len(frames)-1 {
			display, values = "inline", "none;inline;inline"
		}
		const format = `<g display="%s"><animate attributeName="display" values="%s" keyTimes="%s" ` +
			`calcMode="discrete" dur="%gs" repeatCount="indefinite"/>%s</g>` + "\n"
		fmt.Fprintf(&b, format, display, values, times, beats*beat, frame)
	}
	return b.String()
}

func (f film) head(title string) string {
	cells := f.width / picture.CellWidth
	query := text.Join(highlight.Query(highlight.Flat(f.Query.String()))...)
	remark := text.Styled(theme.Muted, f.Part)
	if f.Failure != "" {
		remark = text.Join(text.Styled(theme.Bad, lang.T("This run failed.")+" "), remark)
	}
	return picture.Text("name", 0, 34, text.Plain(title).Cut(cells*2/5)) +
		picture.Text("data", 0, 57, query.Cut(cells)) + picture.Text("remark", 0, 75, remark.Cut(cells))
}

// frame draws a step: its picture, and beneath that the call, why it is made, and its code.
func (f film) frame(i int) string {
	s, said := &f.scenes[i], f.Steps[i]
	place := f.Plan + " · " + lang.Sprintf("Step %s of %s", words.Number(s.Number), words.Number(f.Total))
	drawn := f.painter.Draw(f.layout, s, picture.Motion{Seconds: beat, Loops: true})
	markup := picture.Text("aside", f.width, 34, text.Styled(theme.Muted, place)) +
		fmt.Sprintf(`<g transform="translate(%d %d)">%s</g>`, (f.width-f.layout.Width)/2, filmHead, drawn)

	half, top := f.width/2/picture.CellWidth, filmHead+f.layout.Height+picture.LineHeight
	printer, call := show.For(s.Trace), s.Call()
	room := half*5/7 - 1
	spelt := printer.Call(call, room)
	markup += picture.Text("call", 0, top, text.Join(spelt, printer.Returns(call, room-spelt.Width())).Cut(room))
	prose := text.Paragraph(theme.Plain, said.Why, half*7/8)
	if s.Fault() != nil || said.Failure != "" {
		prose = text.Paragraph(theme.Bad, cmp.Or(said.Failure, f.Failure), half*7/8)
	}
	for n, line := range prose[:min(len(prose), captionLines-1)] {
		markup += picture.Text("prose", 0, top+6+(n+1)*picture.LineHeight, line)
	}
	for n, line := range f.code(said.Source) {
		markup += picture.Text("data", f.width/2, top+n*picture.LineHeight, line.Cut(half))
	}
	return markup
}

// code returns the first lines of a step's method, or those up to the one that failed.
func (f film) code(at *place) (lines []text.Line) {
	if at == nil {
		return nil
	}
	all := highlight.File(f.files[at.File])
	from := max(at.From, at.Failed-captionLines+1)
	for n := from; n <= min(max(at.To, at.Failed), from+captionLines-1, len(all)); n++ {
		gutter := text.Styled(theme.Muted, fmt.Sprintf("%4d  ", n))
		if n == at.Failed {
			gutter = text.Styled(theme.Bad, fmt.Sprintf("%4d✗ ", n))
		}
		lines = append(lines, slices.Concat(gutter, all[n-1]))
	}
	return lines
}
