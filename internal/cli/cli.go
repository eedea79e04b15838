// Package cli is the reconcilelint command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// command runs with its arguments, and returns the exit code unless it fails.
type command func(ctx context.Context, args []string) (int, error)

var subcommands = map[string]command{
	"init": initCommand, "helpers": helpersCommand, "rbac": rbacCommand, "map": mapCommand, "why": whyCommand, "dump": dumpCommand,
	"rules": rulesCommand, "schema": schemaCommand, "explain": explainCommand, "gopls": goplsCommand, "help": helpCommand,
	"version": versionCommand, "-version": versionCommand, "--version": versionCommand,
}

// usageError is one that the command's help explains.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func unexpected(argument string) error {
	return usageError{fmt.Errorf("unexpected argument %q", argument)}
}

// Main runs the command line and returns the exit code.
func Main(args []string) int {
	if isVetProtocol(args) {
		return vetTool(args)
	}
	paceCollector()
	if len(args) > 2 && args[0] == "-C" && subcommands[args[2]] != nil { // as the go command allows
		args = slices.Concat(args[2:3], args[:2], args[3:])
	}
	name, run := "", command(lintCommand)
	if len(args) > 0 && subcommands[args[0]] != nil {
		name, run, args = strings.TrimLeft(args[0], "-"), subcommands[args[0]], args[1:]
	}
	// An interrupt stops the work, but never between the writes of a fix.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	code, err := run(ctx, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(helpOf(name))
		return exitClean
	case err != nil && ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "reconcilelint: interrupted; no file was changed")
		return exitTrouble
	case errors.As(err, new(usageError)):
		tell(fmt.Sprintf("reconcilelint: %v; see %s -h", err, strings.TrimSpace("reconcilelint "+name)))
		return exitTrouble
	case err != nil:
		tell(strings.Split("reconcilelint: "+err.Error(), "\n")...)
		return exitTrouble
	}
	return code
}

// tell prints lines on standard error. They may hold the names of files.
func tell(lines ...string) { fmt.Fprint(os.Stderr, output.Lines(lines)) }

func newFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("reconcilelint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parse reads flags wherever they stand, and returns the other arguments.
func parse(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, usageError{err}
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

// parseOnlyFlags is parse for a command that takes nothing else.
func parseOnlyFlags(flags *flag.FlagSet, args []string) error {
	rest, err := parse(flags, args)
	if len(rest) > 0 {
		return unexpected(rest[0])
	}
	return err
}
