package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reconcilelint/reconcilelint"
	"github.com/reconcilelint/reconcilelint/internal/host/gopls"
)

func goplsCommand(ctx context.Context, args []string) (int, error) {
	flags := newFlags()
	wanted := flags.String("version", gopls.DefaultVersion, "")
	named := flags.String("o", "", "")
	if err := parseOnlyFlags(flags, args); err != nil {
		return 0, err
	}
	target, err := filepath.Abs(*named)
	if *named == "" {
		target, err = gopls.DefaultTarget(ctx)
	}
	if err != nil {
		return 0, err
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		target = filepath.Join(target, "gopls")
	}
	progress := func(step string) { fmt.Fprintln(os.Stderr, step+"...") }
	if err := gopls.Build(ctx, reconcilelint.Source, *wanted, target, progress); err != nil {
		return 0, err
	}
	fmt.Printf(`Built %[1]s, a custom gopls %[2]s. Build it again after upgrading reconcilelint.

VS Code, in settings.json:
  "go.alternateTools": { "gopls": %[1]q }

Neovim, in init.lua:
  vim.lsp.config("gopls", { cmd = { %[1]q }, filetypes = { "go" }, root_markers = { "go.work", "go.mod" } })
  vim.lsp.enable("gopls")
`, target, *wanted)
	return exitClean, nil
}
