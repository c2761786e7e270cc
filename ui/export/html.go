package export

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed" // for the parts of the page
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"

	"udaflab/sim/lang"
	"udaflab/ui/export/picture"
)

var (
	//go:embed page/page.html
	pageMarkup string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/draw.js
	drawScript string
	//go:embed page/move.js
	moveScript string
)

// A page is the data of the page's script.
type page struct {
	*document
	Labels         map[string]string
	Pieces, Values []string
}

// renderHTML writes a page whose policy lets it run only its own script and fetch nothing.
// Its data is compressed, since one step is much like the next.
func renderHTML(ctx context.Context, d *document) ([]byte, error) {
	sheet := &picture.Sheet{}
	for _, r := range d.Runs {
		if err := r.paint(ctx, sheet); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	zipper, said := gzip.NewWriter(&data), labels()
	encoder := json.NewEncoder(zipper)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(page{d, said, sheet.Pieces.Texts, sheet.Values.Texts})
	if err = errors.Join(err, zipper.Close()); err != nil {
		return nil, err
	}
	const policy = "default-src 'none'; img-src data:; style-src %s; script-src %s"
	style, script := picture.Style+pageStyle, drawScript+moveScript
	return []byte(strings.NewReplacer(
		"{{policy}}", fmt.Sprintf(policy, digest(style), digest(script)),
		"{{title}}", html.EscapeString(d.Title), "{{language}}", string(lang.Current()),
		"{{intro}}", html.EscapeString(said["intro"]), "{{invite}}", html.EscapeString(said["invite"]),
		"{{noscript}}", html.EscapeString(said["noscript"]),
		"{{style}}", style, "{{script}}", script, "{{data}}", base64.StdEncoding.EncodeToString(data.Bytes()),
	).Replace(pageMarkup)), nil
}

// paint draws each step in each layout.
func (r *replay) paint(ctx context.Context, sheet *picture.Sheet) error {
	if len(r.scenes) == 0 {
		return nil
	}
	painter := picture.For(sheet, r.scenes)
	r.Layouts = painter.Layouts
	for i := 0; i < len(r.Steps) && ctx.Err() == nil; i++ {
		for _, layout := range r.Layouts {
			drawn := painter.Draw(layout, &r.scenes[i], picture.Motion{Seconds: 1.3})
			r.Steps[i].Pictures = append(r.Steps[i].Pictures, drawn)
		}
	}
	return ctx.Err()
}

// digest names inline code in a policy. A browser reads CRLF, which a checkout may have, as LF.
func digest(code string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(code, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
