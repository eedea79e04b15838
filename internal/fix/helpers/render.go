package helpers

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/format"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// version is that of the helper package's source. Raise it with every change to that.
const version = 3

// A file is the project's licence header, a stamp, and a body. The stamp's checksum of
// the body shows whether the user has edited it.
const stampFormat = "// Written by reconcilelint: version %d, checksum %s. Upgrade with \"reconcilelint helpers\".\n\n"

var stampPattern = regexp.MustCompile(`// Written by reconcilelint: version (\d+), checksum (\w+)\..*\n*`)

// IsStamped reports whether a file is one of the helper package's.
func IsStamped(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return stampPattern.MatchString(c.Text) })
	})
}

func checksum(body []byte) string { return fmt.Sprintf("%x", sha256.Sum256(body))[:12] }

// body returns a unit's source for this module.
func (p Package) body(u *unit) []byte {
	const lastWellKnown = "\t\"" + kube.RestartedAt + "\",\n"
	wellKnown := []byte(lastWellKnown)
	for _, key := range p.settings.ForeignKeys {
		wellKnown = fmt.Appendf(wellKnown, "\t%q,\n", key)
	}
	body := bytes.ReplaceAll(u.text, []byte("ackage "+knowledge.HelperName), []byte("ackage "+path.Base(p.Folder)))
	body = bytes.ReplaceAll(body, []byte(`"example.com/operator"`), []byte(strconv.Quote(p.index.Path)))
	return bytes.ReplaceAll(body, []byte(lastWellKnown), wellKnown)
}

func (p Package) render(u *unit, header []byte) []byte {
	body := p.body(u)
	return slices.Concat(header, fmt.Appendf(nil, stampFormat, version, checksum(body)), body)
}

// headerFiles holds the places where projects keep the licence header for their generators.
var headerFiles = []string{"hack/boilerplate.go.txt", "hack/boilerplate/boilerplate.go.txt", "hack/headers/header.go.txt", "utils/boilerplate.go.txt"}

func readHeader(dir string) (text []byte, err error) {
	for _, name := range headerFiles {
		if text, err = os.ReadFile(filepath.Join(dir, name)); err == nil {
			break
		}
	}
	return text, err
}

// header returns the nearest licence header, if it is made of Go comments.
func (p Package) header() []byte {
	for dir := p.Dir(); len(dir) >= len(p.index.RepositoryRoot()) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		text, err := readHeader(dir)
		if err != nil {
			continue
		}
		const clause = "package p\n"
		text = bytes.ReplaceAll(normalised(text), []byte("YEAR"), strconv.AppendInt(nil, int64(time.Now().Year()), 10))
		formatted, err := format.Source(append(text, "\n\n"+clause...))
		if err != nil {
			return nil
		}
		return bytes.TrimSuffix(formatted, []byte(clause))
	}
	return nil
}

// normalised returns a file's text as it was before an editor or git on Windows saved it.
func normalised(text []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}
