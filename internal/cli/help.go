package cli

import (
	"cmp"
	"context"
	"embed"
	"fmt"
)

// helpPages holds one for each subcommand, and lint.txt for the main command.
//
//go:embed help
var helpPages embed.FS

// helpOf returns the help of a subcommand, or of the main command for "". It returns "" for any other name.
func helpOf(name string) string {
	if name == "help" {
		name = ""
	}
	page, _ := helpPages.ReadFile("help/" + cmp.Or(name, "lint") + ".txt") // only a missing page fails
	return string(page)
}

func helpCommand(_ context.Context, args []string) (int, error) {
	names, err := parse(newFlags(), args)
	if err != nil {
		return 0, err
	}
	if len(names) > 1 {
		return 0, unexpected(names[1])
	}
	page := helpOf(cmp.Or(names...))
	if page == "" {
		return 0, fmt.Errorf("there is no command %q; reconcilelint -h lists them, and reconcilelint explain describes a rule", names[0])
	}
	fmt.Print(page)
	return exitClean, nil
}
