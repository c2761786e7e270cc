package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"udaflab/sim/lab"
)

func (a *app) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [SCENARIO]",
		Short: "Print each query's rows",
		Example: `  udaflab run average
  udaflab run --table t=rows.csv --function f=f.star -e 'SELECT k, f(v) FROM t GROUP BY k'`,
	}
	format := addChoice(command, "format", "how to print rows", "table", "tsv", "csv", "json")
	flags := addSpecFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		spec, err := flags.runnable(args)
		if err != nil {
			return err
		}
		run := a.run(command.Context(), spec, lab.Options{Commit: true})
		out, flush := a.out.buffered()
		a.printResults(out, run, format.chosen, command.Flags().Changed("format"))
		return errors.Join(run.Err, flush())
	}
	return command
}

// printResults prints each query's rows. Pig's are printed as Pig would, unless a format was asked for.
func (a *app) printResults(out stream, run *lab.Run, format string, asked bool) {
	described := out
	if asked {
		described = a.messages
	}
	for i, t := range run.Traces {
		printDescribed(described, run, i)
		switch {
		case t.Failure != nil || t.Stores():
		case t.Engine().HasTuples() && !asked:
			printDump(out, t)
		default:
			if i > 0 && format == "table" {
				out.print(nil)
			}
			columns, rows := tabulate(t, t.Rows, format)
			rowFormats[format](out, columns, rows)
		}
	}
	printDescribed(described, run, len(run.Traces))
}
