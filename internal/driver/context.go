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
	var exact, trees []string
	for _, pattern := range request.Patterns {
		dir, isTree := strings.CutSuffix(pattern, "/...")
		switch {
		case strings.HasSuffix(dir, ".go"):
			return nil // the go command takes no packages beside files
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
	isRequested := func(dir string) bool {
		return slices.Contains(exact, dir) || kube.Within(filepath.ToSlash(dir), trees...)
	}
	if kube.Within(filepath.ToSlash(index.Root), trees...) {
		return nil
	}
	return index.Callers(isRequested)
}
