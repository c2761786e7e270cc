package cli

import (
	"context"
	"fmt"

	"udaflab/datasets/runfile"
	"udaflab/sim/lab"
	"udaflab/sim/search"
	"udaflab/sim/value"
	"udaflab/sim/words"
)

// mostAnswerRows is the most rows that trace --sql prints.
const mostAnswerRows = 1_000_000

// picksSteps reports whether any filter flag was given.
func picksSteps(q search.Query) bool {
	return q.AsksOfValues() || q.Steps != "" || len(q.Methods)+len(q.Tasks)+len(q.Keys) > 0
}

// printAnswer prints the rows of a query over a run's calls and tables.
func (a *app) printAnswer(ctx context.Context, run *lab.Run, query, format string, whole bool) error {
	bar := a.newProgressBar()
	db, err := runfile.OpenSQL(ctx, run, runfile.Options{Whole: whole, Progress: bar.show})
	bar.clear()
	if err != nil {
		return err
	}
	defer db.Close()
	answer, err := db.Query(ctx, query, mostAnswerRows)
	if err != nil {
		return err
	}
	a.messages.printNotices(db.Notices)
	if answer.More {
		const notice = "the answer has more rows than these %s; narrow it with WHERE or LIMIT"
		a.messages.printNotices([]string{fmt.Sprintf(notice, words.Number(len(answer.Rows)))})
	}
	out, flush := a.out.buffered()
	if format != "jsonl" {
		rowFormats["table"](out, answer.Columns, answer.Rows)
		return flush()
	}
	names := value.Names(answer.Columns)
	for _, row := range answer.Rows {
		fmt.Fprintf(out, "%s\n", value.JSON(value.Struct{Names: names, Values: row}))
	}
	return flush()
}
