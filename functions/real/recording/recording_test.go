package recording

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"udaflab/sim/value"
)

const ended = `{"ended":1}` + "\n"

// logOf returns the log of a Spark attempt, whose number also tells when it started.
func logOf(id string, stage, partition, number int, lines ...string) string {
	return fmt.Sprintf(`{"recorder":1,"engine":"spark","version":"4","query":"q","attempt":"%s-0","stage":"%d",`+
		`"partition":%d,"number":%d,"started":%[4]d}`+"\n"+`{"declares":1,"use":1,"function":"f","class":"F"}`+"\n",
		id, stage, partition, number) + strings.Join(lines, "")
}

func call(number int, method, rest string) string {
	return fmt.Sprintf(`{"call":%d,"evaluator":1,"method":"%s","buffer_id":1%s}`+"\n", number, method, rest)
}

func read(t *testing.T, logs map[string]string) (*Recording, error) {
	folder := t.TempDir()
	for id, text := range logs {
		if err := os.WriteFile(filepath.Join(folder, id+"-0.00000.jsonl"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Read(folder)
}

func TestTheAttemptsThatCountAreThoseThatWereMerged(t *testing.T) {
	mapper := call(1, "getNewAggregationBuffer", "") + call(2, "iterate", `,"key":{"struct":["k","a"]},"args":[1]`)
	whole := mapper + call(3, "terminatePartial", `,"returns":1`) + ended
	r, err := read(t, map[string]string{
		"killed":      logOf("killed", 0, 0, 0, mapper, `{"call":3,"eval`),
		"first":       logOf("first", 0, 1, 1, whole),
		"speculative": logOf("speculative", 0, 1, 2, whole),
		"again":       logOf("again", 1, 0, 3, whole), // in a stage with a new number
		"unborn":      "",
		"reducer": logOf("reducer", 2, 0, 4, call(1, "merge", `,"from":"first-0#3","args":[1]`),
			call(2, "merge", `,"from":"again-0#3","args":[1]`), `{"capped":2}`+"\n", ended),
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, task := range r.Tasks[1:] {
		got = append(got, fmt.Sprint(task.Name, "=", task.Attempt, ":", len(task.Calls)))
	}
	want := "[map-0.lost1=killed:2 map-0=again:3 map-1.lost1=speculative:3 map-1=first:3 reduce-0=reducer:2]"
	if fmt.Sprint(got) != want {
		t.Fatalf("got  %v\nwant %s", got, want)
	}
	if from := r.Tasks[5].Calls[0].From; from != (Place{r.Tasks[4], 2}) {
		t.Errorf("the first merge is from %+v", from)
	}
	if key := r.Tasks[1].Calls[0].Key; fmt.Sprint(key) != "[a]" {
		t.Errorf("the buffer was made for the key %v", key)
	}
	notes := strings.Join(r.Notes(), " ")
	for _, part := range []string{"(killed) died", "(speculative) went unused", "reduce-0 reached the cap"} {
		if !strings.Contains(notes, part) {
			t.Errorf("%q is not in %q", part, notes)
		}
	}
}

func TestBadLogsAreRefusedWithTheirPlace(t *testing.T) {
	good := logOf("a", 0, 0, 0)
	for want, logs := range map[string]map[string]string{
		"none of the recorder's logs":        {},
		"jsonl:1: this is not one of":        {"a": "k,v\n"},
		"jsonl:1: a newer recorder":          {"a": `{"recorder":2}` + "\n"},
		"jsonl:3: the line is damaged":       {"a": good + "{\n"},
		`jsonl:3: there is no method called`: {"a": good + call(1, "explode", "")},
		"two queries":                        {"a": good, "b": strings.Replace(logOf("b", 0, 0, 1), `"q"`, `"r"`, 1)},
	} {
		if _, err := read(t, logs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestValuesKeepTheirKinds(t *testing.T) {
	var l logged
	err := l.UnmarshalJSON([]byte(`[9007199254740993,{"double":"1.0E10"},{"float":"0.5"},{"binary":"eA=="},` +
		`{"date":"1970-01-02"},{"map":["k",null,{"elided":"7"}]},{"opaque":"Random"}]`))
	want := value.Array{
		int64(9007199254740993), 1e10, float32(0.5), value.Binary("x"), value.Date(1),
		value.Map{Keys: []value.Value{"k", value.Elided(7)}, Values: []value.Value{nil, nil}}, value.Opaque("Random"),
	}
	if err != nil || fmt.Sprintf("%#v", l.Value) != fmt.Sprintf("%#v", want) {
		t.Errorf("got %#v, %v", l.Value, err)
	}
}
