package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

// listed is the part of go list's output that loading needs.
type listed struct {
	ImportPath string
	Name       string
	Dir        string
	GoFiles    []string
	CgoFiles   []string
	Imports    []string
	ImportMap  map[string]string
	DepOnly    bool
	Match      []string
	Standard   bool
	ForTest    string
	Module     *struct {
		GoVersion string
		Main      bool
		Replace   *struct{ Version string }
	}
	Error *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,GoFiles,CgoFiles,Imports,ImportMap,DepOnly,Match,Standard,ForTest,Module,Error"

// list asks the go command for the packages and their dependencies, dependencies first.
func list(ctx context.Context, request Request) ([]*listed, error) {
	args := []string{"list", "-e", "-deps", "-buildvcs=false", "-pgo=off", "-json=" + listedFields}
	if len(request.Tags) > 0 {
		args = append(args, "-tags="+strings.Join(request.Tags, ","))
	}
	if request.Tests {
		args = append(args, "-test")
	}
	if len(request.Overlay) > 0 {
		dir, err := os.MkdirTemp("", "reconcilelint-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		manifest, err := writeOverlay(dir, request.Overlay)
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+manifest)
	}
	request.Patterns, request.Context = relativeTo(request.Dir, request.Patterns), relativeTo(request.Dir, request.Context)
	request.Context = slices.DeleteFunc(request.Context, func(dir string) bool { return slices.Contains(request.Patterns, dir) })
	command := goCommand(ctx, request, slices.Concat(args, []string{"--"}, request.Patterns, request.Context)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	if match := unmatched.FindStringSubmatch(stderr.String()); match != nil {
		return nil, fmt.Errorf("the pattern %s %w", match[1], ErrNoPackages)
	}
	var all []*listed
	for stream := json.NewDecoder(bytes.NewReader(out)); stream.More(); {
		pkg := new(listed)
		if err := stream.Decode(pkg); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		if len(pkg.Match) > 0 && !slices.ContainsFunc(pkg.Match, func(pattern string) bool { return !slices.Contains(request.Context, pattern) }) {
			pkg.DepOnly = true
		}
		all = append(all, pkg)
	}
	return all, nil
}

var unmatched = regexp.MustCompile(`(".*") matched no packages`)

// ErrNoPackages is in the error about a pattern that matches nothing.
var ErrNoPackages = errors.New("matches no packages")

func goCommand(ctx context.Context, request Request, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.WaitDelay = request.Dir, time.Second
	if request.Workspace != "" {
		command.Env = append(command.Environ(), "GOWORK="+request.Workspace)
	}
	return command
}

// relativeTo rewrites absolute patterns, since the go command takes an @ in one for the start of a version.
func relativeTo(dir string, patterns []string) []string {
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		if relative, err := filepath.Rel(dir, pattern); err == nil && filepath.IsAbs(pattern) {
			patterns[i] = "./" + filepath.ToSlash(relative)
		}
	}
	return patterns
}

// FolderOf returns the folder of any package that the module could import, or "".
func FolderOf(ctx context.Context, request Request, path string) string {
	out, _ := goCommand(ctx, request, "list", "-e", "-find", "-f={{.Dir}}", "--", path).Output() // one that it cannot find has none
	return strings.TrimSpace(string(out))
}

func writeOverlay(dir string, overlay map[string][]byte) (string, error) {
	replace := map[string]string{}
	for name, content := range overlay {
		replace[name] = ""
		if content == nil {
			continue
		}
		replace[name] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[name], content, 0o600); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	manifest := filepath.Join(dir, "overlay.json")
	return manifest, os.WriteFile(manifest, text, 0o600)
}

// isOwn reports whether the user maintains the package's source.
func (l *listed) isOwn() bool {
	if l.Module == nil || l.Module.Main {
		return !l.Standard && (l.Module != nil || !l.DepOnly)
	}
	return l.Module.Replace != nil && l.Module.Replace.Version == "" && project.Find(l.Dir) != nil
}

func (l *listed) files() []string {
	files := slices.Concat(l.GoFiles, l.CgoFiles)
	for i, name := range files {
		if !filepath.IsAbs(name) {
			files[i] = filepath.Join(l.Dir, name)
		}
	}
	return files
}

// path returns the import path, without the note that marks a test variant.
func (l *listed) path() string {
	path, _, _ := strings.Cut(l.ImportPath, " ")
	return path
}
