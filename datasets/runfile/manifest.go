package runfile

import (
	"fmt"
	"time"

	"udaflab/sim/lifecycle"
)

// A manifest is the JSON that describes a run. Its field names are part of the format.
// Sources count from 1, with 0 for none. Other numbers index the manifest's own lists, and -1 is none.
// A []byte holds what an encoder packed.
type manifest struct {
	Case, CaseNotes string
	Script          int
	Notices         []string
	Printed         []printedEntry
	Tables          []tableEntry
	// Results has each query of the script. Subject is the one whose calls are kept. Written says that it is no query,
	// but a statement that wrote a table.
	Results []resultEntry
	Subject int
	Written bool

	Methods []string // that records number
	Uses    []useEntry
	Stages  []stageEntry
	Tasks   []taskEntry
	Choices []choiceEntry
	// Lineage has the uses behind each column of the result.
	Lineage [][]int
	Fetch   *[2]int // offset and count
	Failure *failureEntry
	Elapsed time.Duration
}

type printedEntry struct {
	After int
	Text  string
}

type spanEntry struct{ Source, Start, End int }

type tableEntry struct {
	Name    string
	Columns []byte
	Splits  []splitEntry
	// Listed is set for a table of the script, and not for one that only a stage reads.
	Listed bool
	// Stored names its SQL table. Without one, its rows follow item After of the list of rows.
	Stored string
	After  int
}

type splitEntry struct {
	Name string
	Rows int
}

type resultEntry struct {
	Columns                 []byte
	Rows                    int
	Ordered, Packed, Stores bool
	Span                    spanEntry

	Engine            string
	Mappers, Reducers int
	SharedJVM         bool
	Conf              map[string]string
}

type useEntry struct {
	Name, Where                    string
	Kind, Language, Usage, Doc     string
	Sources                        []int
	Methods                        []string
	Does                           map[string]string // by method
	Sketch                         bool
	Params, Result                 []byte
	AllColumns, Distinct, Windowed bool
	Span                           spanEntry
	Modes                          []lifecycle.Mode
	Feeders                        []int // the uses behind its arguments
	Pig                            pigEntry
}

type pigEntry struct {
	As                                string
	Constructor, Input                []byte
	Filters                           bool
	Signature, Path, Folder, Location string
}

type stageEntry struct {
	Name, Role string
	Table      int
	Splits     []splitEntry
	From       []int
	Ops        []opEntry
	Output     *exchangeEntry
}

type opEntry struct {
	Uses, Scalars []int
	Labels        []string
	// An aggregation has the number of its Keys, and a mode for each of Uses. Any other operator may have one Mode.
	Keys  *int
	Modes []lifecycle.Mode
	Mode  lifecycle.Mode
}

type exchangeEntry struct {
	To, Keys, Values, PartitionWidth, Side  int
	Columns                                 []string
	Spread                                  uint8
	Unsorted, DropKey, Partials, NeedsInput bool
}

type taskEntry struct {
	Name                                                  string
	Stage                                                 int
	Ran                                                   bool
	Steps, Keys, Buffers, Sizes, Sent, Received, Warnings int
	Held                                                  int
	Written                                               []byte
}

type choiceEntry struct {
	Statement, Alias, Reason string
	Uses, Stages             []int
	Ways                     []wayEntry
	Taken, Senders, KeyWidth int
}

type wayEntry struct {
	Name, Obstacle string
	Held           int
}

type failureEntry struct {
	Task, Use         int
	Method, Aftermath string
	Call              []byte
	// Message, Hint and Span are the error, unless that is the call's own.
	Message, Hint string
	Span          spanEntry
	IsCall        bool
}

// methodNames spells each method, since their numbers may change between releases.
// Where function APIs share a name, the later ones have #2 and so on.
func methodNames() map[lifecycle.Method]string {
	names, seen := map[lifecycle.Method]string{}, map[string]int{}
	for _, method := range lifecycle.Methods() {
		name := method.String()
		seen[name]++
		if seen[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, seen[name])
		}
		names[method] = name
	}
	return names
}

// mapped returns what f makes of each element, or nil for none.
func mapped[From, To any](all []From, f func(From) To) (made []To) {
	for _, each := range all {
		made = append(made, f(each))
	}
	return made
}
