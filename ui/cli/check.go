package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"udaflab/sim/check"
	"udaflab/sim/lab"
	"udaflab/sim/scenario"
	"udaflab/sim/words"
	"udaflab/ui/findings"
	"udaflab/ui/text"
)

// maxBudget keeps the runs that a check remembers within memory.
const maxBudget = 100_000

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [SCENARIO]",
		Short: "Search for lifecycle faults",
		Long: `Check takes the rows that reach each function, runs them in every way that an engine may
choose, and shows the smallest execution that goes wrong. Only an error makes it fail.`,
		Example: `  udaflab check create-date
  udaflab check --table t=rows.csv --function f=MyUDAF.java -e 'SELECT k, f(v) FROM t GROUP BY k' --save faults.yaml`,
	}
	format := addChoice(command, "format", "how to print findings", "text", "json")
	var options lab.CheckOptions
	save := command.Flags().String("save", "",
		"add each error and warning as a case to the scenario in `FILE`, or make one")
	command.Flags().IntVar(&options.Budget, "budget", check.DefaultBudget, "try `N` executions of each function")
	command.Flags().Uint64Var(&options.Seed, "seed", 0, "sample executions with the seed `N`")
	flags := addSpecFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case options.Budget < 1 || options.Budget > maxBudget:
			return usagef("--budget must be from 1 to %d, not %d", maxBudget, options.Budget)
		case command.Flags().Changed("save") && !scenario.IsFile(*save):
			return usagef("--save takes a .yaml file, not %q", *save)
		}
		spec, err := flags.runnable(args)
		if err != nil {
			return err
		}
		bar := a.newProgressBar()
		options.Progress = bar.show
		checked, err := a.lab.Check(command.Context(), spec, options)
		bar.clear()
		if err != nil {
			return err
		}
		a.messages.printNotices(checked.Notices)
		return a.reportCheck(checked, format.chosen, *save)
	}
	return command
}

func (a *app) reportCheck(checked *lab.Checked, format, savePath string) (err error) {
	out, flush := a.out.buffered()
	if format == "json" {
		err = printCheckJSON(out, checked.Report)
	} else {
		printCheck(out, checked.Report)
	}
	if err = errors.Join(err, flush()); err == nil && savePath != "" {
		err = a.saveFindings(checked, savePath)
	}
	if err == nil && checked.Count(check.Error) > 0 {
		return errReported
	}
	return err
}

func printCheck(out stream, report *check.Report) {
	const widest = 110
	width := min(cmp.Or(out.width, widest), widest)
	for _, search := range report.Searches {
		out.print(append(findings.Tried(search, width), nil)...)
	}
	for _, f := range report.Findings {
		out.print(findings.Title(f).Wrap(width)...)
		out.print(append(text.Indent(2, findings.Details(f, width-2)...), nil)...)
	}
	out.print(findings.Summary(report))
}

func (a *app) saveFindings(checked *lab.Checked, path string) error {
	faults := checked.Faults()
	if len(faults) == 0 {
		a.messages.printNotices([]string{"there is no error or warning to save in " + path})
		return nil
	}
	if err := checked.Save(path, faults...); err != nil {
		return fmt.Errorf("the findings were not saved: %w", err)
	}
	a.messages.print(text.Plain(fmt.Sprintf("saved %s; run them with: udaflab test %s",
		words.Count(len(faults), "case"), text.ShellWord(path))))
	return nil
}
