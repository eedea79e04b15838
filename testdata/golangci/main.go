// This is the golangci-lint that "golangci-lint custom" builds from .custom-gcl.yml,
// without that command's need to clone a repository.
package main

import (
	"log"

	"github.com/golangci/golangci-lint/v2/pkg/commands"

	_ "github.com/reconcilelint/reconcilelint/plugin"
)

func main() {
	// With no version, the cache is keyed by the binary, and so by the plugin's code.
	if err := commands.Execute(commands.BuildInfo{}); err != nil {
		log.Fatal(err)
	}
}
