// Package helpers holds the source of the package that fixes call, and writes it
// into a user's module. The source lives in _reconcileutil, which this module
// does not compile; the test module links to it, and builds, lints and tests it.
package helpers

import (
	"bytes"
	"embed"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

//go:embed _reconcileutil/*.go
var sources embed.FS

const defaultName = "reconcileutil"

// Missing returns, by path, the helper files that the module can build and does
// not have yet. folder is relative to the module's root.
func Missing(module *project.Module, folder string) (map[string][]byte, error) {
	entries, err := sources.ReadDir("_" + defaultName)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	declared := module.Functions(folder)
	for _, entry := range entries {
		text, err := sources.ReadFile(path.Join("_"+defaultName, entry.Name()))
		if err != nil {
			return nil, err
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		buildable := true
		for _, spec := range syntax.Imports {
			buildable = buildable && module.CanImport(strings.Trim(spec.Path.Value, `"`))
		}
		target := filepath.Join(module.Root, folder, entry.Name())
		_, statErr := os.Lstat(target)
		// The user may have renamed or merged the files.
		present := statErr == nil || slices.ContainsFunc(declared, func(name string) bool { return Declares(text, name) })
		if buildable && !present {
			files[target] = bytes.ReplaceAll(text, []byte("ackage "+defaultName), []byte("ackage "+path.Base(folder)))
		}
	}
	return files, nil
}

// Declares reports whether a helper file declares the named function.
func Declares(text []byte, function string) bool {
	return bytes.Contains(text, []byte("\nfunc "+function+"(")) || bytes.Contains(text, []byte("\nfunc "+function+"["))
}
