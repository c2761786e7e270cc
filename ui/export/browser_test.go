package export_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/sim/lab/labtest"
	"udaflab/sim/search"
	"udaflab/ui/cli"
	"udaflab/ui/export"
)

type sight struct {
	Step               int
	Buffer, Link, Text string
	Names, Values      []string
	Overflows          bool
}

type report struct {
	Opened, Slid, Requests, Foreign int
	Forward, Back                   []sight
}

// browse walks through a page in headless Chromium, in a frame as narrow as a phone.
func browse(t *testing.T, page []byte) report {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("UDAFLAB_REQUIRE_CHROMIUM") == "" {
		t.Skip("chromium is not on the PATH")
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/walk.html":
			http.ServeFile(w, r, "testdata/walk.html")
		case "/page.html":
			http.ServeContent(w, r, "page.html", time.Time{}, bytes.NewReader(page))
		default:
			t.Errorf("the page asked for %s", r.URL)
		}
	}))
	defer server.Close()
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", server.URL + "/walk.html"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, args...).Output()
	_, rest, _ := strings.Cut(string(dom), `<pre id="report">`)
	written, _, _ := strings.Cut(rest, "</pre>")
	var r report
	if err != nil || json.Unmarshal([]byte(html.UnescapeString(written)), &r) != nil {
		t.Fatalf("chromium gave no report: %v\n%s", err, dom)
	}
	return r
}

func TestThePageShowsWhatTraceDoes(t *testing.T) {
	s, err := datasets.Open("average")
	if err != nil {
		t.Fatal(err)
	}
	l := labtest.New()
	defer l.Close()
	r := browse(t, write(t, l.Run(t.Context(), lab.Spec{Scenario: s}, lab.Options{Details: true}), search.Filter{}, export.HTML))

	var printed bytes.Buffer
	cli.Main(labtest.New(), []string{"trace", "average", "--format", "jsonl"}, &printed, os.Stderr)
	lines := strings.Split(strings.TrimSpace(printed.String()), "\n")
	if len(r.Forward) != len(lines) || len(lines) < 30 {
		t.Fatalf("the page has %d steps, and the trace %d", len(r.Forward), len(lines))
	}
	for i, seen := range r.Forward {
		var call struct {
			ID     string                 `json:"buffer_id"`
			Buffer map[string]json.Number `json:"buffer"`
		}
		if err := json.Unmarshal([]byte(lines[i]), &call); err != nil {
			t.Fatal(err)
		}
		shown := map[string]json.Number{}
		for j, name := range seen.Names {
			shown[name] = json.Number(seen.Values[j])
		}
		if seen.Buffer != call.ID || fmt.Sprint(shown) != fmt.Sprint(call.Buffer) || seen.Link != fmt.Sprint("#step-", i+1) || seen.Overflows {
			t.Errorf("step %d shows %+v, but the trace has %s", i+1, seen, lines[i])
		}
	}
	if slices.Reverse(r.Back); !reflect.DeepEqual(r.Back, r.Forward) {
		t.Error("stepping back shows something else than stepping forward")
	}
	if r.Opened != 3 || r.Slid != 5 || r.Requests != 0 {
		t.Errorf("the link opened step %d, the slider went to %d, and the page made %d requests", r.Opened, r.Slid, r.Requests)
	}
}

func TestThePageShowsMarkupAsText(t *testing.T) {
	r := browse(t, write(t, markupRun(t), search.Filter{}, export.HTML))
	last := r.Forward[len(r.Forward)-1]
	if !strings.Contains(last.Text, markupCell) || !strings.Contains(last.Text, "✗ f.star:7: <marquee>") || r.Foreign != 0 || r.Requests != 0 {
		t.Errorf("%d foreign elements and %d requests; the last step shows:\n%s", r.Foreign, r.Requests, last.Text)
	}
}
