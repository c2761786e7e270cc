package export

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the parts of the page
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"strings"
)

var (
	//go:embed page/page.html
	pageMarkup string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// renderHTML writes a page whose policy lets it run only its own script and fetch nothing.
// The script sets users' text only as text, and JSON escapes <, so no value can end its element.
func renderHTML(r *replay) ([]byte, error) {
	data, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	const policy = "default-src 'none'; img-src data:; style-src %s; script-src %s"
	var page bytes.Buffer
	_, err = strings.NewReplacer(
		"{{policy}}", fmt.Sprintf(policy, digest(pageStyle), digest(pageScript)),
		"{{title}}", html.EscapeString(r.Title),
		"{{style}}", pageStyle, "{{script}}", pageScript, "{{data}}", string(data),
	).WriteString(&page, pageMarkup)
	return page.Bytes(), err
}

// digest names inline code in a policy. A browser reads CRLF, which a checkout may have, as LF.
func digest(code string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(code, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
