// Package gopls builds a gopls with the analyzers inside, which stock gopls cannot load.
package gopls

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// DefaultVersion is the gopls that is built unless another is asked for.
const DefaultVersion = "v0.23.0"

// The range of minor versions whose internals the added code is known to fit.
const oldest, newest = "v0.21", "v0.24"

const (
	goplsModule = "golang.org/x/tools/gopls"
	// home is where the linter's packages go in gopls's module, so that they
	// build against the x/tools that gopls pins.
	home = "internal/reconcilelint"
)

// libraries are the modules that the analyzers need and gopls lacks.
var libraries = []string{
	"github.com/aymanbagabas/go-udiff", "github.com/bmatcuk/doublestar/v4", "github.com/gobuffalo/flect", "github.com/moby/patternmatcher",
	"go.yaml.in/yaml/v3",
}

// Build writes the binary to target. source is the linter's source, and progress is told of each step.
func Build(ctx context.Context, source fs.FS, version, target string, progress func(string)) error {
	minor := semver.MajorMinor(version)
	if semver.Canonical(version) != version || semver.Compare(minor, oldest) < 0 || semver.Compare(minor, newest) > 0 {
		return fmt.Errorf("gopls %s is not supported; use a version from %s.0 to %s.x, such as %s", version, oldest, newest, DefaultVersion)
	}
	work, err := os.MkdirTemp("", "reconcilelint-gopls-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()

	progress("downloading gopls " + version)
	original, err := download(ctx, work, version)
	if err != nil {
		return err
	}
	progress("adding the analyzers")
	dir := filepath.Join(work, "gopls")
	if err := os.CopyFS(dir, os.DirFS(original)); err != nil {
		return err
	}
	if err := graft(source, dir); err != nil {
		return fmt.Errorf("gopls %s is not supported: %w", version, err)
	}
	if _, err := goCommand(ctx, dir, append([]string{"get"}, libraryVersions()...)...); err != nil {
		return err
	}
	progress("compiling, which takes a minute or two the first time")
	_, err = goCommand(ctx, dir, "build", "-trimpath", "-buildvcs=false", "-ldflags=-X main.version="+version, "-o", target, ".")
	return err
}

func download(ctx context.Context, dir, version string) (string, error) {
	out, err := goCommand(ctx, dir, "mod", "download", "-json", goplsModule+"@"+version)
	var module struct{ Dir, Error string }
	if json.Unmarshal(out, &module) == nil && module.Error != "" {
		return "", fmt.Errorf("gopls %s cannot be used: %s", version, module.Error)
	}
	return module.Dir, err
}

// libraryVersions pins the libraries to what this binary was built with.
func libraryVersions() []string {
	pinned := slices.Clone(libraries)
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dependency := range info.Deps {
			if i := slices.Index(pinned, dependency.Path); i >= 0 {
				pinned[i] += "@" + dependency.Version
			}
		}
	}
	return pinned
}

func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	command.Env = append(command.Environ(), "GOWORK=off", "GOFLAGS=-mod=mod")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return out, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// DefaultTarget returns the binary's default place, beside what go install builds.
func DefaultTarget(ctx context.Context) (string, error) {
	out, err := goCommand(ctx, "", "env", "-json", "GOBIN", "GOPATH", "GOEXE")
	if err != nil {
		return "", err
	}
	var env struct{ GOBIN, GOPATH, GOEXE string }
	if err := json.Unmarshal(out, &env); err != nil {
		return "", err
	}
	first, _, _ := strings.Cut(env.GOPATH, string(filepath.ListSeparator))
	return filepath.Join(cmp.Or(env.GOBIN, filepath.Join(first, "bin")), "gopls-reconcilelint"+env.GOEXE), nil
}
