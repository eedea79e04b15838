package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

// release is the version that the linker stamps into a released binary.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand(_ context.Context, args []string) (int, error) {
	if err := parseOnlyFlags(newFlags(), args); err != nil {
		return 0, err
	}
	fmt.Printf("reconcilelint %s, built with %s\n", version(), runtime.Version())
	return exitClean, nil
}

// rulesCommand lists the rules as the configuration and the flags leave them.
func rulesCommand(_ context.Context, args []string) (int, error) {
	o, err := parseQuestion(args)
	if err != nil {
		return 0, err
	}
	if o.patterns[0] != everything {
		return 0, unexpected(o.patterns[0])
	}
	for _, r := range rules.All() {
		fmt.Printf("%s\n    %s\n    %s\n", r.Name, r.Summary(), r.Severities(o.settings))
	}
	return exitClean, nil
}

func schemaCommand(_ context.Context, args []string) (int, error) {
	if err := parseOnlyFlags(newFlags(), args); err != nil {
		return 0, err
	}
	schema, err := config.Schema(rules.Names())
	fmt.Print(string(schema))
	return exitClean, err
}

func explainCommand(_ context.Context, args []string) (int, error) {
	names, err := parse(newFlags(), args)
	if err != nil {
		return 0, err
	}
	if len(names) == 0 {
		return 0, errors.New(`explain takes a rule, or what you see, such as "pods keep restarting"; reconcilelint rules lists the rules`)
	}
	if len(names) > 1 || !slices.Contains(rules.Names(), names[0]) {
		return exitClean, explainSymptom(strings.Join(names, " "))
	}
	name, _, _ := strings.Cut(names[0], "/")
	page := rules.Named(name).Section()
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		page = output.Markdown(page, min(cmp.Or(width, usualWidth), maxWidth))
	}
	fmt.Print(page)
	return exitClean, nil
}

// A page is wrapped at the terminal's width, up to maxWidth. A terminal that reports none has the usual one.
const (
	usualWidth = 80
	maxWidth   = 120
)

// explainSymptom lists the rules that can explain some words.
func explainSymptom(words string) error {
	symptoms := rules.SymptomsIn(words)
	if len(symptoms) == 0 && !strings.Contains(words, " ") {
		return config.CheckName(words, rules.Names())
	}
	if len(symptoms) == 0 {
		return errors.New("no rule is known to explain that; try the words of the log line, or see docs/symptoms.md")
	}
	for _, symptom := range symptoms {
		fmt.Println(symptom.Title + ":")
		for _, cause := range symptom.Causes {
			fmt.Printf("  %-24s%s\n", cause.Name, cause.How)
		}
		fmt.Println()
	}
	fmt.Println(`Run "reconcilelint ./..." to see which of these your code has, and "reconcilelint explain RULE" for one of them.`)
	return nil
}
