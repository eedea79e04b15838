package helpers

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

// State is what a file in the helper package's folder is.
type State uint8

// The states of a file.
const (
	Foreign  State = iota // the user's own
	UpToDate              // of this version or a later one
	Outdated              // of an earlier version, or written under other settings
	CutShort              // by an interrupted write
	First                 // has functions of version 1, which had no stamp
)

// Stored is a file in the helper package's folder.
type Stored struct {
	Name   string
	State  State
	Edited bool

	content []byte
	syntax  *ast.File
	// header is what stands above the stamp.
	header []byte
}

// firstPrefix starts the names of the files in which version 2 kept the functions of version 1.
const firstPrefix = "v1_"

// firstChecksums holds those of version 1's files, from the line after the package clause.
var firstChecksums = map[string]string{
	"client.go": "cf255a5ffc4c", "keys.go": "778cf62f442b", "managed.go": "2f3767ac5be0",
	"rebase.go": "ef41b3e68801", "requeue.go": "ba46095ee46a", "retry.go": "3143a6f801d1",
	"sorted.go": "4463cf8c8586", "template.go": "50d0d3b5a7b1", "typed.go": "f2e07fa6aaa5",
}

var (
	packageClause = regexp.MustCompile(`(?m)^package \w+\n`)
	// firstSigns are in version 1 and hardly anywhere else, so they show an edited or renamed file of it.
	firstSigns = regexp.MustCompile(`func rebase\(base, ours|conflicted\[(T|client\.Object)|func \(k Keys\) (managed|owned)\(|func onlyConflicts\(|Keys\{workload, "template\.`)
)

// firstDoc matches the one comment that version 1 had above a package clause.
var firstDoc = regexp.MustCompile(`// Package \w+ retries conflicting writes .*\n(//.*\n){2}// It was written here by .*\n// and edit, and is never overwritten\.\n`)

// Inspect returns the Go files in the package's folder.
func (p Package) Inspect() []Stored { return slices.Clone(p.stored()) }

func (p Package) readFolder() []Stored {
	var files []Stored
	texts := p.index.GoFiles(p.Dir())
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		file := Stored{Name: name, content: texts[name]}
		file.syntax, _ = parser.ParseFile(token.NewFileSet(), "", file.content, parser.SkipObjectResolution)
		p.classify(&file)
		files = append(files, file)
	}
	return files
}

// Exists reports whether the folder has any file of the helper package.
func (p Package) Exists() bool { return p.has(func(file Stored) bool { return file.State != Foreign }) }

// IsFirstVersion reports whether the folder has any file of version 1.
func (p Package) IsFirstVersion() bool {
	return p.has(func(file Stored) bool { return file.State == First })
}

func (p Package) has(match func(Stored) bool) bool { return slices.ContainsFunc(p.Inspect(), match) }

func (p Package) classify(file *Stored) {
	text, u := normalised(file.content), unitNamed(filepath.Base(file.Name))
	clause := packageClause.FindIndex(text)
	stamp := stampPattern.FindSubmatchIndex(text)
	switch {
	case u != nil && clause == nil:
		file.State = CutShort
	case clause == nil:
	case stamp != nil && stamp[0] < clause[0]:
		written, _ := strconv.Atoi(string(text[stamp[2]:stamp[3]]))
		body, sum := text[stamp[1]:], string(text[stamp[4]:stamp[5]])
		file.header, file.Edited = text[:stamp[0]], checksum(body) != sum
		switch {
		case strings.HasPrefix(filepath.Base(file.Name), firstPrefix):
			file.State = First
		case written > version, u == nil && written == version:
			file.State = UpToDate
		case written < version, checksum(p.body(u)) != sum:
			file.State = Outdated
		case file.Edited && bytes.HasPrefix(p.body(u), body) && p.isBroken(file, u):
			file.State, file.Edited = CutShort, false
		default:
			file.State = UpToDate
		}
	case u != nil && bytes.Equal(text, p.body(u)):
		file.State = UpToDate // only its stamp is gone
	case checksum(text[clause[1]:]) == firstChecksums[filepath.Base(file.Name)],
		len(text) == clause[1] && firstDoc.Match(text):
		above := firstDoc.ReplaceAll(text[:clause[0]], nil)
		file.State, file.Edited = First, len(bytes.TrimSpace(above)) > 0 && !bytes.Equal(letters(above), letters(p.header()))
	case firstSigns.Match(text):
		file.State, file.Edited = First, true
	}
}

// letters leaves out of a header what differs from copy to copy: its year and its spacing.
func letters(header []byte) []byte { return notLetter.ReplaceAll(header, nil) }

var notLetter = regexp.MustCompile(`\PL`)

// isBroken tells a file that was cut off from one whose unused end the user has deleted.
func (p Package) isBroken(file *Stored, u *unit) bool {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", file.content, parser.SkipObjectResolution)
	if err != nil {
		return true
	}
	declared, called := project.Declared(syntax), p.called()
	return len(declared) == 0 || slices.ContainsFunc(u.declares, func(name string) bool {
		return !slices.Contains(declared, name) && (!token.IsExported(name) || slices.Contains(called, name))
	})
}

// firstInUse returns a function of version 1 that the module calls and today's package lacks, or "".
func (p Package) firstInUse(files []Stored) string {
	called := p.called()
	for _, file := range files {
		if file.State != First {
			continue
		}
		for _, name := range project.Declared(file.syntax) {
			if slices.Contains(called, name) && unitDeclaring(name) == nil {
				return name
			}
		}
	}
	return ""
}

func hasEditedFirst(files []Stored) bool {
	return slices.ContainsFunc(files, func(file Stored) bool { return file.State == First && file.Edited })
}
