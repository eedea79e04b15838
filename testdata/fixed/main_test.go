// Package fixed runs the linter's fixes on buggy reconcilers, and then runs the result.
//
// It builds the linter from this repository, unless RECONCILELINT names a binary.
// The go command cannot see that these tests depend on the linter, so pass -count=1.
package fixed

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// linter is the path of the binary under test.
var linter string

func TestMain(m *testing.M) {
	code, err := run(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func run(m *testing.M) (code int, err error) {
	if ready := os.Getenv("RECONCILELINT"); ready != "" {
		if linter, err = filepath.Abs(ready); err != nil {
			return 0, err
		}
		return m.Run(), nil
	}
	dir, err := os.MkdirTemp("", "reconcilelint-fixed-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	linter = filepath.Join(dir, "reconcilelint")
	if out, err := exec.Command("go", "-C", "../..", "build", "-o", linter, "./cmd/reconcilelint").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("building the linter: %w\n%s", err, out)
	}
	return m.Run(), nil
}
