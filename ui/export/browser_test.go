package export_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"udaflab/datasets"
	"udaflab/sim/lab"
	"udaflab/sim/lab/labtest"
	"udaflab/sim/lang"
	"udaflab/sim/search"
	"udaflab/ui/cli"
	"udaflab/ui/export"
)

const phone, desktop = 360, 1440

// udaflab runs a command, which may end in a run's failure, and returns what it printed.
func udaflab(t *testing.T, args ...string) string {
	t.Helper()
	var out, messages bytes.Buffer
	if cli.Main(labtest.New(), args, &out, &messages) != 0 && out.Len() == 0 {
		t.Fatalf("%v: %s", args, &messages)
	}
	return out.String()
}

// A call is a line of trace, with its buffer as the line before for that buffer had it.
type call struct {
	Step                  int
	Method                string
	ID                    string `json:"buffer_id"`
	Key                   []any
	Args, Returns, Buffer json.RawMessage
	old                   json.RawMessage
}

func traced(t *testing.T, args ...string) (calls []call) {
	last := map[string]json.RawMessage{}
	for line := range strings.Lines(udaflab(t, slices.Concat([]string{"trace", "--format", "jsonl"}, args)...)) {
		var c call
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if c.old = last[c.ID]; c.old == nil {
			c.old = c.Buffer
		}
		last[c.ID], calls = c.Buffer, append(calls, c)
	}
	return calls
}

var (
	fieldName = regexp.MustCompile(`"[^"]*":|\bnull\b`)
	word      = regexp.MustCompile(`-?[\pL\pN_.]+`)
)

// shows reports whether a text has every value of some JSON, in order.
func shows(text string, values json.RawMessage) bool {
	wanted := word.FindAllString(fieldName.ReplaceAllString(string(values), ""), -1)
	for _, seen := range word.FindAllString(text, -1) {
		if len(wanted) > 0 && seen == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// agree compares a step with its line of trace. A buffer of numbers must match field for field, in the picture too.
func agree(t *testing.T, seen sight, c call) {
	t.Helper()
	same := seen.Step == c.Step && seen.Method == c.Method && seen.Link == fmt.Sprint("#step-", c.Step) &&
		shows(seen.Args, c.Args) && shows(seen.Returns, c.Returns) && shows(strings.Join(seen.After, " "), c.Buffer)
	var old, now map[string]json.Number
	if json.Unmarshal(c.old, &old) == nil && json.Unmarshal(c.Buffer, &now) == nil && len(now) > 0 {
		same = same && len(seen.Names) == len(now)
		for i, name := range seen.Names {
			drawn := string(now[name])
			if old[name] != now[name] {
				drawn = string(old[name]) + " → " + drawn
			}
			same = same && seen.Before[i] == string(old[name]) && seen.After[i] == string(now[name]) &&
				strings.Contains(seen.Drawn+" ", " "+drawn+" ")
		}
	}
	if !same || seen.Overflows || seen.Moves {
		t.Errorf("the page shows %+v,\nbut trace has %d %s(%s) → %s, and %s → %s",
			seen, c.Step, c.Method, c.Args, c.Returns, c.old, c.Buffer)
	}
}

// A site is a folder of pages, with what to do in each.
type site struct {
	t      *testing.T
	folder string
	visits []visit
}

func (s *site) save(name string, content []byte) string {
	path := filepath.Join(s.folder, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		s.t.Fatal(err)
	}
	return path
}

func (s *site) export(v visit, args ...string) string {
	path := filepath.Join(s.folder, v.Name+".html")
	udaflab(s.t, slices.Concat([]string{"export", "-o", path}, args)...)
	s.visits = append(s.visits, v)
	return path
}

// walk visits every step of an export, and compares each with the whole run's trace.
func (s *site) walk(name string, width int, check func(*testing.T, report), scenario string, filter ...string) {
	calls, args := traced(s.t, scenario), append([]string{scenario}, filter...)
	picked := traced(s.t, args...)
	s.export(visit{Name: name, Width: width, Walk: true, check: func(t *testing.T, r report) {
		if r.Linked.Step > picked[len(picked)-1].Step {
			picked = append(picked, calls[len(calls)-1])
		}
		if len(r.Forward) != len(picked) {
			t.Fatalf("the page has %d steps, and trace %d", len(r.Forward), len(picked))
		}
		for i, seen := range r.Forward {
			agree(t, seen, calls[picked[i].Step-1])
		}
		if slices.Reverse(r.Back); !reflect.DeepEqual(r.Back, r.Forward) {
			t.Error("stepping back shows something else than stepping forward")
		}
		check(t, r)
	}}, args...)
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %.80q in %.2000q", want, text)
		}
	}
}

// firstOf returns the first sight of a method.
func firstOf(r report, method string) sight {
	return r.Forward[max(slices.IndexFunc(r.Forward, func(s sight) bool { return s.Method == method }), 0)]
}

func TestThePageInABrowser(t *testing.T) {
	chromium := needChromium(t)
	s := &site{t: t, folder: t.TempDir()}
	kinds := []func(*site){wholeRuns, filteredRuns, failedRuns, longValues, manyKeys, everyLesson, markup, inChinese}
	for _, add := range kinds {
		add(s)
	}
	reports := browse(t, chromium, s.folder, s.visits)
	for _, v := range s.visits {
		t.Run(v.Name, func(t *testing.T) {
			r := reports[v.Name]
			if len(r.Errors)+r.Requests+r.Foreign > 0 {
				t.Fatalf("%d requests, %d foreign elements, and the errors %q", r.Requests, r.Foreign, r.Errors)
			}
			v.check(t, r)
		})
	}
}

func wholeRuns(s *site) {
	average := func(t *testing.T, r report) {
		contains(t, r.Heading, "replay of a query", "Press Play")
		contains(t, firstOf(r, "merge").Traveller, "Kyoto 1 15.0")
		if r.Opened != 3 || r.Slid != 5 || firstOf(r, "terminatePartial").Traveller == "" {
			t.Errorf("the link opened step %d, the slider went to %d, or no partial travels", r.Opened, r.Slid)
		}
	}
	s.walk("phone", phone, average, "average")
	s.walk("desktop", desktop, func(t *testing.T, r report) {
		average(t, r)
		contains(t, r.Forward[0].Picture, "split 0", "map-1", "shuffle", "reduce-0", "result")
		if r.SourceColumns < 90 {
			t.Errorf("the source has room for %d columns", r.SourceColumns)
		}
	}, "average")
	runFile := filepath.Join(s.folder, "run.db")
	udaflab(s.t, "export", "average", "-o", runFile)
	s.walk("run-file", desktop, average, runFile)
	s.walk("udtf", phone, func(t *testing.T, r report) {
		contains(t, firstOf(r, "forward").Drawn, "↳")
	}, "app-events")
	s.walk("pig", desktop, func(t *testing.T, r report) {
		for _, method := range []string{"initial", "intermed", "final"} {
			seen := firstOf(r, method)
			contains(t, seen.Args, "{(")
			contains(t, seen.Drawn, "→ "+seen.Returns)
		}
	}, "pig-algebraic")
}

// counts has one mapper count seven rows of a, between which b and c come.
const counts = `
tables: {t: {columns: k string, rows: [[a], [b], [a], [a], [a], [c], [a], [a], [a]]}}
query: SELECT k, count(k) FROM t GROUP BY k
plan: {mappers: 1}
`

func filteredRuns(s *site) {
	s.walk("where", phone, func(t *testing.T, r report) {
		contains(t, r.Heading, "--where", "old.count = 3 OR old.count = 6", "of the run's")
		contains(t, r.Forward[1].Drawn, "6 → 7")
		contains(t, r.Forward[1].Live, ": 3")
	}, s.save("counts.yaml", []byte(counts)), "--method", "iterate", "--where", "old.count = 3 OR old.count = 6")
	s.walk("key", desktop, func(t *testing.T, r report) {
		contains(t, r.Heading, "--key Oslo")
	}, "average", "--key", "Oslo")
	// The rows of this key lie in too many windows for each to be replayed.
	const long = "query: SELECT n % 500, avg(n) FROM (SELECT posexplode(split(space(5999), ' ')) AS (n, blank)) e " +
		"LATERAL VIEW explode(array(1, 2)) v GROUP BY n % 500"
	s.walk("scattered", phone, func(t *testing.T, r report) {
		contains(t, r.Forward[len(r.Forward)-1].Live, ": 500")
	}, s.save("long.yaml", []byte(long)), "--key", "7", "--method", "iterate")
}

func failedRuns(s *site) {
	last := len(traced(s.t, "static-path"))
	failed := func(t *testing.T, r report) {
		contains(t, r.Heading, "This run failed", "File does not exist")
		contains(t, r.Linked.Failure, "File does not exist")
		if r.Opened == last || r.Linked.Step != last {
			t.Errorf("the page opens at %d, and links to %d of %d", r.Opened, r.Linked.Step, last)
		}
	}
	s.walk("failure", phone, failed, "static-path")
	s.walk("filtered-failure", desktop, failed, "static-path", "--method", "iterate")
}

func longValues(s *site) {
	const uuid = "123e4567-e89b-12d3-a456-42661417400"
	long := strings.Repeat("lorem", 999) + "ipsum"
	yaml := fmt.Sprintf(`
tables: {t: {columns: "id string, body string, n double", rows: [[%s0, %s, 41.5], [%[1]s1, short, 42.5]]}}
query: SELECT id, avg(n) FROM t GROUP BY id
plan: {mappers: 1}`, uuid, long)
	s.walk("long-values", phone, func(t *testing.T, r report) {
		contains(t, firstOf(r, "iterate").Picture, uuid+"0", "lorem", "41.5", "42.5")
		contains(t, r.Asked, long)
	}, s.save("values.yaml", []byte(yaml)))
}

func manyKeys(s *site) {
	var rows []string
	for i := range 2500 {
		rows = append(rows, fmt.Sprintf("[key%03d, %d.5]", i*7%300, i))
	}
	scenario := s.save("many.yaml", []byte("tables: {t: {columns: 'k string, v double', rows: ["+strings.Join(rows, ",")+
		"]}}\nquery: SELECT k, avg(v) FROM t GROUP BY k\nplan: {mappers: 1}"))
	calls := traced(s.t, scenario)
	own := slices.DeleteFunc(slices.Clone(calls), func(c call) bool { return !slices.Contains(c.Key, any("key123")) })
	path := s.export(visit{Name: "many-keys", Width: desktop, Search: "key123", check: func(t *testing.T, r report) {
		contains(t, r.Hits, fmt.Sprint(": ", len(own)))
		if len(r.Forward) != len(own) || r.Rows != 300 {
			t.Fatalf("%d of the key's %d calls are followed, and %d rows listed", len(r.Forward), len(own), r.Rows)
		}
		for i, seen := range r.Forward {
			agree(t, seen, own[i])
		}
	}}, scenario)
	if info, _ := os.Stat(path); len(calls) < 4000 || info.Size() > 1_500_000 {
		s.t.Errorf("%d calls take %d bytes", len(calls), info.Size())
	}
	s.export(visit{Name: "many-rows", Width: phone, check: func(t *testing.T, r report) {
		contains(t, r.Result, "2,500", "left out of this page: 500")
	}}, scenario, "-e", "SELECT k, v FROM t")
}

func markup(s *site) {
	s.save("markup.html", write(s.t, markupRun(s.t), search.Filter{}, export.HTML))
	s.visits = append(s.visits, visit{Name: "markup", Width: phone, Walk: true, check: func(t *testing.T, r report) {
		contains(t, r.Linked.Failure, "f.star:7: <marquee>")
		contains(t, r.Linked.Picture, "</script><img")
		contains(t, r.Heading, "</title><img src=t.png>")
	}})
}

func inChinese(s *site) {
	defer lang.Use(lang.Use(lang.Chinese))
	failing, err := datasets.Open("static-path")
	if err != nil {
		s.t.Fatal(err)
	}
	l := labtest.New()
	defer l.Close()
	run := l.Run(s.t.Context(), lab.Spec{Scenario: failing}, lab.Options{Details: true})
	s.save("chinese.html", write(s.t, run, search.Filter{}, export.HTML))
	s.visits = append(s.visits, visit{Name: "chinese", Width: phone, check: func(t *testing.T, r report) {
		contains(t, r.Heading, "这次运行失败了", "播放", fmt.Sprintf("第 %d 步", r.Linked.Step))
	}})
}
