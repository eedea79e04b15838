package gopls

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
)

const insidePackage = goplsModule + "/" + home + "/host/gopls/inside"

// additions are the files that gopls gains, by path.
var additions = map[string]string{
	"internal/settings/reconcilelint.go": `package settings

import (
	"golang.org/x/tools/gopls/internal/protocol"
	"` + insidePackage + `"
)

func init() {
	for _, a := range inside.Analyzers() {
		AllAnalyzers = append(AllAnalyzers, &Analyzer{analyzer: a.Analyzer, severity: protocol.DiagnosticSeverity(a.Severity)})
	}
}
`,
	"internal/cache/reconcilelint.go": `package cache

import "` + insidePackage + `"

func (an *analysisNode) reconcilelintStamp() string {
	for _, file := range an.ph.mp.CompiledGoFiles {
		return inside.Stamp(file.Path())
	}
	return ""
}
`,
}

// gopls caches results on disk, under a key that knows nothing of the
// configuration or the helper package. One line adds their stamp to it.
const (
	keyFile     = "internal/cache/analysis.go"
	keyLine     = `fmt.Fprintf(hasher, "analyzers: %d\n", len(an.analyzers))`
	keyAddition = "\n\tfmt.Fprintln(hasher, an.reconcilelintStamp())"
)

// graft puts the linter into a copy of gopls's module.
func graft(source fs.FS, dir string) error {
	files := map[string]string{}
	maps.Copy(files, additions)
	imports := strings.NewReplacer(
		`"github.com/reconcilelint/reconcilelint/internal/`, `"`+goplsModule+"/"+home+"/",
		`"github.com/reconcilelint/reconcilelint/`, `"`+goplsModule+"/"+home+"/",
	)
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		files[home+"/"+strings.TrimPrefix(name, "internal/")] = imports.Replace(string(text))
		return err
	})
	if err != nil {
		return err
	}
	key, err := os.ReadFile(filepath.Join(dir, keyFile))
	if err != nil || !bytes.Contains(key, []byte(keyLine)) {
		return errors.New("its analysis cache is not as expected")
	}
	files[keyFile] = strings.Replace(string(key), keyLine, keyLine+keyAddition, 1)
	for name, text := range files {
		if err := apply.WriteFile(filepath.Join(dir, name), []byte(text)); err != nil {
			return err
		}
	}
	return nil
}
