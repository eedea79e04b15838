package driver

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// callersOf returns the folders of a module that lead to the requested packages without being
// among them. A finding in a package may rest on its callers, and on how main wires it.
func callersOf(request load.Request, index *project.Index) []string {
	// The go command takes no packages beside files.
	namesFiles := slices.ContainsFunc(request.Patterns, func(pattern string) bool { return strings.HasSuffix(pattern, ".go") })
	_, trees := foldersOf(request, index)
	if namesFiles || kube.Within(filepath.ToSlash(index.Root), trees...) {
		return nil
	}
	return index.Callers(requestedIn(request, index))
}

// requestedIn returns a test of whether a request's patterns ask for a folder.
func requestedIn(request load.Request, index *project.Index) func(dir string) bool {
	exact, trees := foldersOf(request, index)
	return func(dir string) bool {
		return slices.Contains(exact, dir) || kube.Within(filepath.ToSlash(dir), trees...)
	}
}

// foldersOf returns those that a request names by themselves, and those that it names with all below them.
func foldersOf(request load.Request, index *project.Index) (exact, trees []string) {
	for _, pattern := range request.Patterns {
		dir, isTree := strings.CutSuffix(pattern, "/...")
		switch {
		case index.Owns(dir):
			dir = filepath.Join(index.Root, dir[len(index.Path):])
		case !filepath.IsAbs(dir):
			dir = filepath.Join(request.Dir, dir)
		}
		if isTree {
			trees = append(trees, filepath.ToSlash(dir))
		} else {
			exact = append(exact, filepath.Clean(dir))
		}
	}
	return exact, trees
}
