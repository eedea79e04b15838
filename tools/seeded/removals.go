package main

// These edits take one safeguard from the whole module, for the sweeps.

import (
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func removeConflictTests(src *source) (edits []edit) {
	for _, f := range src.functions {
		for call := range f.calls("IsConflict") {
			edits = append(edits, f.replace(call, "false"))
		}
	}
	return edits
}

var deletionTimestamp = regexp.MustCompile(`DeletionTimestamp(\(\))?$`)

// removeDeletionTests makes every object seem not to be deleted.
func removeDeletionTests(src *source) (edits []edit) {
	for _, f := range src.functions {
		isTimestamp := func(e ast.Expr) bool { return e != nil && deletionTimestamp.MatchString(f.text(e)) }
		for call := range f.calls("IsZero") {
			if isTimestamp(receiverOf(call, "IsZero")) {
				edits = append(edits, f.replace(call, "true"))
			}
		}
		for test := range all[*ast.BinaryExpr](f.decl.Body) {
			held := f.definition(test.X)
			switch {
			case isTimestamp(test.X) && f.text(test.Y) == "nil":
				edits = append(edits, f.replace(test, strconv.FormatBool(test.Op == token.EQL)))
			case held != test.X && isTimestamp(held):
				edits = append(edits, f.replace(held, "(*seedmetav1.Time)(nil)"))
			}
		}
	}
	return edits
}

// removePresenceTests makes every finalizer seem to be missing.
func removePresenceTests(src *source) (edits []edit) {
	for _, f := range src.functions {
		for call := range f.calls("ContainsFinalizer") {
			edits = append(edits, f.replace(call, "false"))
		}
		for test := range all[*ast.IfStmt](f.decl.Body) {
			if callName(test.Cond) == "AddFinalizer" && test.Init == nil {
				edits = append(edits, f.after(test.Cond, "; true"))
			}
		}
	}
	return edits
}

// removeStatusWrites sends each write of a status to the object's own endpoint.
func removeStatusWrites(src *source) (edits []edit) {
	for _, f := range src.functions {
		for _, r := range f.requests("Update", "Patch") {
			if endpoint := receiverOf(r.CallExpr, r.verb); callName(endpoint) == "Status" {
				edits = append(edits, f.edit(r.client.End(), endpoint.End(), ""))
			}
		}
	}
	return edits
}

// removeSchemes removes each AddToScheme of an API package, and returns those packages.
func removeSchemes(src *source) (edits []edit, paths map[string]bool) {
	paths = map[string]bool{}
	for _, f := range src.functions {
		for call := range f.calls("AddToScheme", "Install") {
			if len(call.Args) != 1 || f.typeName(call.Args[0]) != "Scheme" {
				continue
			}
			// The built-in kinds may be registered by client-go as well.
			pkg, ok := f.object(receiverOf(call, callName(call))).(*types.PkgName)
			if ok && !strings.HasPrefix(pkg.Imported().Path(), "k8s.io/") {
				paths[pkg.Imported().Path()] = true
				edits = append(edits, f.replace(call, "error(nil)"))
			}
		}
	}
	return edits, paths
}

// removeIndexes gives each index another name, and returns the old names, quoted.
func removeIndexes(src *source) (edits []edit, names map[string]bool) {
	names = map[string]bool{}
	for _, f := range src.functions {
		for call := range f.calls("IndexField") {
			if len(call.Args) != 4 {
				continue
			}
			if value := f.info.Types[call.Args[2]].Value; value != nil {
				names[value.ExactString()] = true
				edits = append(edits, f.replace(call.Args[2], `"seed.`+value.ExactString()[1:]))
			}
		}
	}
	return edits, names
}

var (
	writeVerb = regexp.MustCompile(`\b(create|update|patch|delete)\b|\*`)
	verbLists = regexp.MustCompile(`(?m)kubebuilder:rbac.*verbs=\S+|verbs:\s*\[[^\]]*\]|verbs:[ \t]*(\n\s*(- +['"]?[a-z*]+['"]?[ \t]*$|\{\{.*|#.*))+`)
)

// removeVerbs turns every verb that writes into get, in markers and in manifests.
func removeVerbs(dir string) (edits []edit) {
	// What cannot be read grants nothing, to the linter either.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if !slices.Contains([]string{".go", ".yaml", ".yml", ".tpl"}, filepath.Ext(name)) {
			return nil
		}
		content, _ := os.ReadFile(filepath.Join(dir, name))
		text := string(content)
		if !strings.Contains(text, "verbs") {
			return nil // much quicker than the pattern
		}
		for _, at := range verbLists.FindAllStringIndex(text, -1) {
			head, list, _ := strings.Cut(text[at[0]:at[1]], "verbs")
			edits = append(edits, edit{file: name, start: at[0], end: at[1], text: head + "verbs" + writeVerb.ReplaceAllString(list, "get")})
		}
		return nil
	})
	return edits
}
