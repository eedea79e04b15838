package cli

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

// isVetProtocol reports whether go vet or go fix is calling.
func isVetProtocol(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := len(args) - 1
	isFlagValue := last > 0 && (strings.HasSuffix(args[last-1], "config") || strings.HasSuffix(args[last-1], "baseline"))
	return args[0] == "-V=full" || args[0] == "-flags" ||
		strings.HasSuffix(args[last], ".cfg") && !strings.HasPrefix(args[last], "-") && !isFlagValue
}

func vetTool(args []string) int {
	if args[0] != "-V=full" {
		unitchecker.Main(host.PerRule(host.Options{Settings: host.FromFiles(), Rules: rules.All(), EditsPackage: true})...)
	}
	if err := printToolID(); err != nil {
		fmt.Fprintln(os.Stderr, "reconcilelint:", err)
		return exitTrouble
	}
	return exitClean
}

// printToolID gives the go command its cache key, which must change with the
// configuration and the helper package as well as with this binary.
func printToolID() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	if _, err := config.Find(dir, rules.Names()); err != nil {
		return err
	}
	fmt.Printf("%s version devel buildID=%x%s\n", filepath.Base(self), sha256.Sum256(binary), host.Stamp(dir, nil))
	return nil
}
