package cli

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"udaflab/sim/lang"
)

const languageFlag = "lang"

// A languageValue is the value of --lang.
type languageValue struct{ language lang.Language }

func (v *languageValue) String() string { return string(v.language) }
func (v *languageValue) Type() string   { return "en|zh" }

func (v *languageValue) Set(text string) error {
	language := lang.Language(text)
	if language != lang.English && language != lang.Chinese {
		return errors.New("the languages are en and zh")
	}
	v.language = language
	return nil
}

// languageOf reads --lang ahead of the other flags, because their help is written in that language.
// A command that writes a machine format speaks English throughout.
func languageOf(args []string) lang.Language {
	chosen := languageValue{lang.Current()}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "")
	flags.Var(&chosen, languageFlag, "")
	format, junit := flags.String("format", "", ""), flags.String("junit", "", "")
	_ = flags.Parse(args) // the command reports a mistake when it reads them all
	if *junit != "" || slices.Contains([]string{"json", "jsonl", "csv", "tsv"}, *format) {
		return lang.English
	}
	return chosen.language
}

func addLanguageFlag(root *cobra.Command) {
	usage := lang.T("the language of screens and lessons; by default the locale's")
	root.PersistentFlags().Var(&languageValue{}, languageFlag, usage)
}

// translateHelp puts the words that Cobra adds to the help into the user's language.
func translateHelp(root *cobra.Command) {
	if lang.Current() == lang.English {
		return
	}
	var pairs []string
	for _, heading := range []lang.Text{
		"Usage:", "Examples:", "Available Commands:", "Global Flags:", "Flags:",
		`Use "{{.CommandPath}} [command] --help" for more information about a command.`,
	} {
		pairs = append(pairs, string(heading), heading.String())
	}
	root.SetUsageTemplate(strings.NewReplacer(pairs...).Replace(root.UsageTemplate()))
	root.PersistentFlags().BoolP("help", "h", false, lang.T("show this help"))
}

func hasFlagsBesideLanguage(command *cobra.Command) bool {
	count := command.Flags().NFlag()
	if command.Flags().Changed(languageFlag) {
		count--
	}
	return count > 0
}
