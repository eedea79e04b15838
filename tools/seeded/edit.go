package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An edit replaces the bytes from start to end.
type edit struct {
	file       string
	line       int
	start, end int
	text       string
}

// closeBlock is the text of the only edit that is made as often as it is asked for, since blocks nest.
const closeBlock = " }"

func (e edit) overlaps(o edit) bool {
	intersect := e.start < o.end && o.start < e.end
	return intersect && e.file == o.file && e != o
}

func overlap(a, b []edit) bool {
	return slices.ContainsFunc(a, func(e edit) bool { return slices.ContainsFunc(b, e.overlaps) })
}

// outside returns the edits that lie in none of the spans.
func outside(spans []span, edits []edit) []edit {
	return slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return within(spans, e.file, e.line) })
}

// edit replaces a range. It keeps the number of lines, so that findings can be compared by line.
func (f *function) edit(from, to token.Pos, text string) edit {
	lost := strings.Count(f.between(from, to), "\n") - strings.Count(text, "\n")
	text = strings.Repeat("\n", max(0, lost)) + text
	return edit{f.File, f.tokens.Line(from), f.tokens.Offset(from), f.tokens.Offset(to), text}
}

func (f *function) insert(at token.Pos, text string) edit { return f.edit(at, at, text) }
func (f *function) replace(n ast.Node, text string) edit  { return f.edit(n.Pos(), n.End(), text) }
func (f *function) before(n ast.Node, text string) edit   { return f.insert(n.Pos(), text) }
func (f *function) after(n ast.Node, text string) edit    { return f.insert(n.End(), text) }

// apply writes the edits to disk. Equal edits are made once. undo works even after an error.
func (s *source) apply(edits []edit) (undo func() error, err error) {
	originals := map[string][]byte{}
	undo = func() (err error) {
		for path, content := range originals {
			err = errors.Join(err, os.WriteFile(path, content, 0o644))
		}
		return err
	}
	byFile, seen := map[string][]edit{}, map[edit]bool{}
	for _, e := range edits {
		if !seen[e] || e.text == closeBlock {
			seen[e] = true
			byFile[e.file] = append(byFile[e.file], e)
		}
	}
	for name, edits := range byFile {
		path := filepath.Join(s.dir, name)
		content, err := os.ReadFile(path)
		if err != nil {
			return undo, err
		}
		originals[path] = content
		content = splice(content, edits)
		if filepath.Ext(name) == ".go" {
			content = tidyImports(content, s.packageNames)
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return undo, err
		}
	}
	return undo, nil
}

// splice makes the edits, but for those that start within an earlier one.
func splice(content []byte, edits []edit) (out []byte) {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	done := 0
	for _, e := range edits {
		if e.start >= done {
			out = append(out, content[done:e.start]...)
			out = append(out, e.text...)
			done = e.end
		}
	}
	return append(out, content[done:]...)
}

// seedImports are the packages that seeds use, under names that no operator has.
var seedImports = []struct{ name, path string }{
	{"seedcorev1", "k8s.io/api/core/v1"},
	{"seedmetav1", "k8s.io/apimachinery/pkg/apis/meta/v1"},
	{"seedappsv1", "k8s.io/api/apps/v1"},
	{"seedscaling", "k8s.io/api/autoscaling/v1"},
	{"seedbuilder", controllerRuntime + "/pkg/builder"},
	{"seedpredicate", controllerRuntime + "/pkg/predicate"},
	{"seedrand", "math/rand"},
	{"seedreflect", "reflect"},
	{"seedfmt", "fmt"},
	{"seedmaps", "maps"},
	{"seedtime", "time"},
}

// tidyImports adds the imports that seeds use and blanks those that nothing uses any more, without moving a line.
func tidyImports(content []byte, packageNames map[string]string) []byte {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", content, 0)
	if err != nil {
		return content // the linter will say where
	}
	offset := func(pos token.Pos) int { return fset.Position(pos).Offset }
	// The empty name stands for a package whose name is not known.
	used := map[string]bool{".": true, "_": true, "C": true, "": true}
	for selector := range all[*ast.SelectorExpr](file) {
		if id, ok := selector.X.(*ast.Ident); ok && id.Obj == nil {
			used[id.Name] = true
		}
	}
	var edits []edit
	for _, spec := range file.Imports {
		name := packageNames[strings.Trim(spec.Path.Value, `"`)]
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if !used[name] {
			edits = append(edits, edit{start: offset(spec.Pos()), end: offset(spec.Path.Pos()), text: "_ "})
		}
	}
	clauseEnd := offset(file.Name.End())
	for _, pkg := range seedImports {
		text := fmt.Sprintf("; import %s %q", pkg.name, pkg.path)
		if used[pkg.name] && !bytes.Contains(content, []byte(text)) {
			edits = append(edits, edit{start: clauseEnd, end: clauseEnd, text: text})
		}
	}
	return splice(content, edits)
}
