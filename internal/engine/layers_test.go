package engine_test

import (
	"go/build"
	"os"
	"slices"
	"strings"
	"testing"
)

// layers lists the engine's packages. Each may only import earlier ones.
var layers = []string{"model", "term", "ir", "summarise", "program", "fact", "value", "flow", "fate", "link", "confirm"}

func TestImportsRunOneWay(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		pkg, err := build.ImportDir(entry.Name(), 0)
		if err != nil {
			t.Fatal(err)
		}
		layer := slices.Index(layers, entry.Name())
		if layer < 0 {
			t.Errorf("%s is in no layer", entry.Name())
		}
		for _, path := range pkg.Imports {
			_, name, isInEngine := strings.Cut(path, "/internal/engine/")
			if isInEngine && slices.Index(layers, name) > layer || strings.Contains(path, "/analyzers") {
				t.Errorf("%s imports %s", entry.Name(), path)
			}
		}
	}
}
