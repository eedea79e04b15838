package helpers

import (
	"fmt"
	"go/ast"
	"path"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

// File is the new text of a file. Before is nil if it does not exist yet, and After if it is to go.
type File struct {
	Name          string
	Before, After []byte
}

// Request says what a Plan is to achieve.
type Request struct {
	// Names must be declared afterwards, besides those that the module calls.
	Names []string
	// Overwrite allows replacing files that the user has edited.
	Overwrite bool
}

// Plan is how a helper package is brought up to date.
type Plan struct {
	// Files is in the order of writing: each comes after those that it needs.
	Files []File
	// Kept names the outdated files that stay because the user has edited them.
	Kept []string
	// Blocker is a function of version 1 that the module still calls, so that no file is upgraded.
	Blocker string
}

// Blocked returns what the user has to do before the package can be upgraded, or nil.
func (p Plan) Blocked() error {
	if p.Blocker == "" {
		return nil
	}
	return fmt.Errorf("the module calls %s, a helper of version 1; put the plain code back in place of such calls, and run again", p.Blocker)
}

// Update returns the changes that make the package current and complete.
func (p Package) Update(request Request) (Plan, error) {
	pl := &planner{Package: p, stored: map[string]Stored{}, done: map[*unit]bool{}, present: map[string]string{}}
	names, files := slices.Concat(request.Names, p.called()), p.Inspect()
	if len(files) > 0 && !p.Exists() && len(request.Names) == 0 {
		return Plan{}, nil // the user's own package of that name
	}
	// The functions of version 1 need the other files as they are, so the package stays whole.
	pl.Blocker = p.firstInUse(files)
	staysWhole := pl.Blocker != "" || hasEditedFirst(files) && !request.Overwrite
	var renewed []*unit
	for _, file := range files {
		u := unitNamed(filepath.Base(file.Name))
		isEdited := file.Edited && !request.Overwrite
		if isEdited && file.State != UpToDate && pl.Blocker == "" {
			pl.Kept = append(pl.Kept, file.Name)
		}
		isCurrent := file.State == UpToDate && (!file.Edited || u == nil)
		if file.State == Foreign || isCurrent || isEdited || staysWhole {
			pl.keep(file)
			if !staysWhole {
				names = append(names, ownUses(file)...)
			}
			continue
		}
		pl.stored[file.Name] = file
		if u != nil && file.State != First {
			renewed = append(renewed, u)
		}
	}
	for _, name := range names {
		if u := unitDeclaring(name); u != nil && pl.present[name] == "" {
			renewed = append(renewed, u)
		}
	}
	for _, u := range renewed {
		if err := pl.write(u); err != nil {
			return Plan{}, err
		}
	}
	for _, file := range files {
		if _, goes := pl.stored[file.Name]; goes {
			pl.Files = append(pl.Files, File{Name: file.Name, Before: file.content})
		}
	}
	return pl.Plan, pl.checkOwnFiles(files)
}

// checkOwnFiles returns an error if a file of the user's, which may be a test, uses a name that would go.
func (pl *planner) checkOwnFiles(files []Stored) error {
	lost := map[string]bool{}
	for _, file := range files {
		for _, name := range project.Declared(file.syntax) {
			u := unitDeclaring(name)
			lost[name] = pl.present[name] == "" && !pl.done[u]
		}
	}
	for _, file := range files {
		if file.State != Foreign || file.syntax.Name.Name != path.Base(pl.Folder) {
			continue
		}
		for _, name := range members(file.syntax, ".") {
			if lost[name] {
				return fmt.Errorf("%s/%s uses %s, which the new version lacks; move or change that file first", pl.Folder, filepath.Base(file.Name), name)
			}
		}
	}
	return nil
}

// Declares reports whether the package on disk has all the names, so that a fix needs no write.
func (p Package) Declares(names []string) bool {
	var declared []string
	for _, file := range p.Inspect() {
		if file.State != CutShort {
			declared = append(declared, project.Declared(file.syntax)...)
		}
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(declared, name) })
}

type planner struct {
	Package
	Plan
	// stored holds the files that are to be replaced or removed.
	stored map[string]Stored
	// present says which of the files that stay declares a name, or has a path.
	present map[string]string
	done    map[*unit]bool
}

func (pl *planner) keep(file Stored) {
	for _, name := range append(project.Declared(file.syntax), file.Name) {
		pl.present[name] = filepath.Base(file.Name)
	}
}

// ownUses returns what a file that stays needs of the others.
func ownUses(file Stored) []string {
	var names []string
	if u := unitNamed(filepath.Base(file.Name)); u != nil && file.State != Foreign {
		for _, needed := range u.needs {
			names = append(names, needed.declares[0])
		}
		return names
	}
	for node := range ast.Preorder(file.syntax) {
		if call, ok := node.(*ast.CallExpr); ok {
			if id, ok := call.Fun.(*ast.Ident); ok && id.IsExported() {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// write adds a unit to the plan, after those that it needs.
func (pl *planner) write(u *unit) error {
	name := filepath.Join(pl.Dir(), u.name)
	// The user may have renamed or merged the files.
	if pl.done[u] || !slices.ContainsFunc(u.declares, func(declared string) bool { return pl.present[declared] == "" }) {
		return nil
	}
	pl.done[u] = true
	for _, taken := range append([]string{name}, u.declares...) {
		other := pl.present[taken]
		if other != "" && pl.Blocker != "" {
			return pl.Blocked()
		}
		if other != "" {
			return fmt.Errorf("%s/%s is in the way of %s; see reconcilelint helpers -diff -overwrite, or set helpers to another folder", pl.Folder, other, u.name)
		}
	}
	for _, imported := range u.imports {
		if !pl.index.CanImport(imported) {
			return fmt.Errorf("its helper needs %s, which the module does not have", imported)
		}
	}
	for _, needed := range u.needs {
		if err := pl.write(needed); err != nil {
			return err
		}
	}
	// The test goes first: if the writing stops there, it shows what is missing.
	if u.test != nil {
		before := pl.Files
		if pl.write(u.test) != nil {
			pl.Files = before
		}
	}
	old := pl.stored[name]
	header := old.header
	if old.State != Outdated {
		header = pl.header()
	}
	pl.Files = append(pl.Files, File{Name: name, Before: old.content, After: pl.render(u, header)})
	delete(pl.stored, name)
	return nil
}
