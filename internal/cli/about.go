package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

func version() string {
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
		return 0, fmt.Errorf("unexpected argument %q; see reconcilelint -h", o.patterns[0])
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
	if len(names) != 1 {
		return 0, errors.New("explain takes one rule; reconcilelint rules lists them")
	}
	if err := config.CheckName(names[0], rules.Names()); err != nil {
		return 0, err
	}
	name, _, _ := strings.Cut(names[0], "/")
	for _, r := range rules.All() {
		if r.Name == name {
			fmt.Print(r.Section())
		}
	}
	return exitClean, nil
}
