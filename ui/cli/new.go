package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"udaflab/datasets/files"
	"udaflab/functions/samples"
	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/lifecycle"
	"udaflab/sim/source"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

func (a *app) newCommand() *cobra.Command {
	inJava := false
	command := &cobra.Command{
		Use:       "new udaf|udtf NAME",
		Short:     "Write a working function, and a scenario file with its cases",
		Example:   "  udaflab new udaf weighted_avg\n  udaflab new udtf split_words --java",
		ValidArgs: []string{"udaf", "udtf"},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usagef("new takes a kind and a name, as in: udaflab new udaf my_mean")
			}
			kinds := map[string]lifecycle.Kind{"udaf": lifecycle.Aggregate, "udtf": lifecycle.Generator}
			kind, known := kinds[strings.ToLower(args[0])]
			if !known {
				return usagef("the kind must be udaf or udtf, not %q", args[0])
			}
			if err := checkFunctionName(args[1]); err != nil {
				return err
			}
			language := lifecycle.Starlark
			if inJava {
				language = lifecycle.Java
			}
			return a.writeStarter(samples.Starter(kind, language, args[1]))
		},
	}
	command.Flags().BoolVar(&inJava, "java", false, "write a Java class, which real Hive can run too")
	return command
}

// checkFunctionName accepts what can name both a file and a function in a query.
func checkFunctionName(name string) error {
	if !regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`).MatchString(name) {
		return usagef("%q cannot name a function: start with a letter, and use only letters, digits and _", name)
	}
	if syntax.Quote(name) != name {
		return usagef("%s is a reserved word of HiveQL; try my_%[1]s", name)
	}
	return nil
}

// writeStarter writes both files into the current folder, or neither.
func (a *app) writeStarter(function, scenario *source.File) error {
	for _, file := range []*source.File{function, scenario} {
		if _, err := os.Lstat(file.Name); err == nil {
			return fmt.Errorf("%s already exists, so nothing was written; choose another name", file.Name)
		}
	}
	if err := files.CreateNew(function.Name, []byte(function.Text)); err != nil {
		return err
	}
	if err := files.CreateNew(scenario.Name, []byte(scenario.Text)); err != nil {
		_ = os.Remove(function.Name) // ours, and of no use alone
		return err
	}
	a.out.print(text.Plain(fmt.Sprintf("Wrote %s and %s. Next:", function.Name, scenario.Name)), nil)
	for _, next := range [][2]string{
		{"", "step through it, and press e to edit"},
		{"test ", "run its cases"},
		{"check ", "search for lifecycle faults"},
	} {
		command := fmt.Sprintf("  udaflab %-*s  ", len("check "+scenario.Name), next[0]+scenario.Name)
		a.out.print(text.Styled(theme.Bold, command).Add(theme.Muted, next[1]))
	}
	return nil
}
