package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"udaflab/datasets/files"
	"udaflab/sim/lab"
	"udaflab/sim/words"
	"udaflab/ui/export"
	"udaflab/ui/text"
)

func (a *app) exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "export [SCENARIO]",
		Short:   "Write a replay as one HTML page, or as Markdown",
		Example: "  udaflab export average -o average.html\n  udaflab export wavg.yaml --key Oslo -o oslo.md",
	}
	output := command.Flags().StringP("output", "o", "",
		"write to `FILE`, which ends in .html or .md (default the scenario's name)")
	query := addFilterFlags(command)
	flags := addSpecFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		spec, err := flags.runnable(args)
		if err != nil {
			return err
		}
		path, write := *output, files.WriteAtomic
		if path == "" {
			path, write = cmp.Or(spec.Scenario.Name, "run")+".html", files.CreateNew
		}
		format, err := export.FormatOf(path)
		if err != nil {
			return usageError{err}
		}
		run := a.run(command.Context(), spec, lab.Options{Details: true})
		filter, err := a.narrow(command.Context(), run, *query)
		if err != nil {
			return err
		}
		document, err := export.Write(command.Context(), run, filter, format)
		if err == nil {
			err = write(path, document)
		}
		if err != nil {
			return err
		}
		a.messages.print(text.Plain(fmt.Sprintf("Wrote %s (%s). %s", path, words.Bytes(len(document)), export.Warning)))
		if run.Err != nil {
			a.messages.printNotices([]string{"the replay ends in a failure: " + run.Err.Error()})
		}
		return nil
	}
	return command
}
