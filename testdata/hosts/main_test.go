// Package hosts runs one set of expectations through the real command, golangci-lint, go vet and gopls.
//
// A host analyses every dependency again when a setting, a manifest or the helper package changes. So only
// TestSameInEveryHost runs on the real libraries, and the other tests run on testdata/stubs.
//
// It builds the hosts from this repository, unless RECONCILELINT or GOLANGCI_LINT names a binary. The linter builds gopls.
// The go command cannot see that these tests depend on the linter, so pass -count=1.
package hosts

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var linter, golangci, gopls string

func TestMain(m *testing.M) {
	code, err := buildAndRun(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	dir, err := os.MkdirTemp("", "reconcilelint-hosts-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if linter, err = readyOrBuilt("RECONCILELINT", "../../cmd/reconcilelint", filepath.Join(dir, "reconcilelint")); err != nil {
		return 0, err
	}
	if golangci, err = readyOrBuilt("GOLANGCI_LINT", "../golangci", filepath.Join(dir, "golangci-lint")); err != nil {
		return 0, err
	}
	gopls = filepath.Join(dir, "gopls")
	if err := build(linter, "gopls", "-o", gopls); err != nil {
		return 0, err
	}
	// The cache starts empty. The tests share it, so that gopls analyses the standard library once.
	if err := os.Setenv("GOPLSCACHE", filepath.Join(dir, "gopls-cache")); err != nil {
		return 0, err
	}
	// The hosts are short-lived, and by default spend much of their time collecting garbage.
	if err := os.Setenv("GOGC", "400"); err != nil {
		return 0, err
	}
	return m.Run(), nil
}

// readyOrBuilt returns the binary that an environment variable names, or else builds source as target.
func readyOrBuilt(variable, source, target string) (string, error) {
	if ready := os.Getenv(variable); ready != "" {
		return filepath.Abs(ready)
	}
	return target, build("go", "-C", source, "build", "-o", target, ".")
}

func build(name string, args ...string) error {
	if out, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %v: %w\n%s", name, args, err, out)
	}
	return nil
}
