package export_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"
)

// A visit is what testdata/walk.html is to do with a page.
type visit struct {
	Name         string
	Width        int
	Walk, Lesson bool
	Search       string

	check func(*testing.T, report)
}

// A sight is what a page shows at a step.
type sight struct {
	Step                      int
	Method, Args, Returns     string
	Names, Before, After      []string // of the buffer's fields
	Drawn, Picture, Traveller string   // Drawn is the picture's row for the call
	Live, Failure, Link       string
	Overflows, Moves          bool
}

type beat struct {
	Say, Ask, Pane string
	Answers        int
}

type report struct {
	Opened, Slid, Rows, SourceColumns int
	Heading, Result, Asked, Hits      string
	Linked                            sight
	Forward, Back                     []sight
	Beats                             []beat
	Requests, Foreign                 int
	Errors                            []string
}

func needChromium(t *testing.T) string {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("UDAFLAB_REQUIRE_CHROMIUM") == "" {
		t.Skip("chromium is not on the PATH")
	}
	return chromium
}

// browse makes every visit to the pages in a folder, in one headless Chromium that asks for reduced motion.
func browse(t *testing.T, chromium, folder string, visits []visit) map[string]report {
	reported, mux := make(chan map[string]report, 1), http.NewServeMux()
	mux.Handle("/pages/", http.StripPrefix("/pages/", http.FileServer(http.Dir(folder))))
	mux.Handle("/walk.html", http.FileServer(http.Dir("testdata")))
	mux.HandleFunc("/visits", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(visits) })
	mux.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
		var reports map[string]report
		if err := json.NewDecoder(r.Body).Decode(&reports); err != nil {
			t.Error(err)
		}
		reported <- reports
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	profile, err := os.MkdirTemp("", "udaflab-chromium")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(profile) }() // its helpers may still be writing, which would fail t.TempDir
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--force-prefers-reduced-motion",
		"--user-data-dir=" + profile, server.URL + "/walk.html",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	browser := exec.Command(chromium, args...)
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if browser.Process.Signal(os.Interrupt) != nil {
			_ = browser.Process.Kill()
		}
		_ = browser.Wait()
	}()
	select {
	case reports := <-reported:
		return reports
	case <-time.After(4 * time.Minute):
		t.Fatal("chromium gave no report")
		return nil
	}
}
