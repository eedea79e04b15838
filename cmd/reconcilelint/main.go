// Reconcilelint finds the bugs that Kubernetes reconcilers keep having, and fixes them.
// Run it with -h for its usage.
package main

import (
	"os"

	"github.com/reconcilelint/reconcilelint/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
