// Package driver runs one query on real Hive or real Spark, in a scratch folder.
// Give a Job to OnHive or OnSpark.
package driver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"udaflab/functions/jvm"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// MaxRows is the most rows that are taken from an engine.
const MaxRows = 1_000_000

// A Job is a query with all that it needs.
type Job struct {
	Tables    []*table.Table
	Functions map[string]*jvm.Function // by the name that the query uses
	// Statements run after the tables and functions have been declared.
	Statements []string
	Query      string
	// Locations are those that Statements name. Each must exist where the engine runs.
	Locations []string
	Settings  map[string]string
	Reducers  int               // 0 leaves it to the engine
	Files     map[string]string // path to text; only Hive's functions see them
	Master    string            // Spark's
	Classpath []string          // where Hive's jars may be
}

// A Result is what an engine made of a job.
type Result struct {
	Engine string // such as "Hive 2.3.10"
	// Failure is why the engine refused or failed the job, if it did.
	Failure string
	Columns []value.Field
	Rows    []value.Row
}

// inScratch gives run a folder that is then removed.
func inScratch(run func(folder string) (*Result, error)) (*Result, error) {
	folder, err := os.MkdirTemp("", "udaflab-verify")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	return run(folder)
}

// launch runs an engine on the job in folder. The engine ends if its standard input closes, so it cannot outlive us.
func launch(ctx context.Context, name string, command *exec.Cmd, folder string) (*Result, error) {
	var output bytes.Buffer
	command.Stdout, command.Stderr, command.WaitDelay = &output, &output, time.Second
	if _, err := command.StdinPipe(); err != nil {
		return nil, err
	}
	runErr := command.Run()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	result, err := readResult(folder)
	if os.IsNotExist(err) {
		lines := strings.Split(strings.TrimSpace(output.String()), "\n")
		last := strings.Join(lines[max(len(lines)-8, 0):], "\n")
		return nil, fmt.Errorf("%s ended without an answer (%w):\n%s", name, cmp.Or(runErr, err), last)
	}
	if err == nil {
		result.Engine = name
	}
	return result, err
}
