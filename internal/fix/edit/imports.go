package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// importEdits adds the imports that the changes need, and removes those whose
// last use the edits take away.
func importEdits(changes []*Change, edits []Edit) ([]Edit, error) {
	file := changes[0].File
	var decls []*ast.GenDecl
	for _, decl := range file.Syntax.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		decls = append(decls, decl)
	}
	var wanted []Import
	for _, change := range changes {
		wanted = append(wanted, change.Imports...)
	}
	slices.SortFunc(wanted, func(a, b Import) int { return strings.Compare(a.Path+" "+a.Name, b.Path+" "+b.Name) })
	wanted = slices.Compact(wanted)
	if len(decls) == 0 {
		return firstImports(file, wanted), nil
	}

	var raw []Edit
	for _, imported := range wanted {
		raw = append(raw, addImport(file, decls, imported))
	}
	for _, orphan := range orphans(file, edits) {
		var node ast.Node = orphan
		if decl, ok := file.Parent(orphan).(*ast.GenDecl); ok && !decl.Lparen.IsValid() {
			node = decl
		}
		start, end := file.Offset(node.Pos()), file.Offset(node.End())
		if from, to := wholeLines(file.Content, start, end); strings.TrimSpace(string(file.Content[from:start])) == "" {
			start, end = from, to
		}
		raw = append(raw, Edit{Start: start, End: end})
	}
	if len(raw) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(raw, compareEdits)
	start, end := wholeLines(file.Content, file.Offset(decls[0].Pos()), file.Offset(decls[len(decls)-1].End()))
	return reformat(file, start, end, raw)
}

func (i Import) spec() string {
	if i.Renamed {
		return i.Name + " " + strconv.Quote(i.Path)
	}
	return strconv.Quote(i.Path)
}

func firstImports(file *source.File, wanted []Import) []Edit {
	if len(wanted) == 0 {
		return nil
	}
	text := "\nimport (\n"
	for _, imported := range wanted {
		text += "\t" + imported.spec() + "\n"
	}
	_, end := wholeLines(file.Content, 0, file.Offset(file.Syntax.Name.End()))
	return []Edit{{Start: end, End: end, Text: WithLineEndings(text+")\n", file.Content)}}
}

// addImport puts an import beside the one most like it. Formatting then sorts the group.
func addImport(file *source.File, decls []*ast.GenDecl, imported Import) Edit {
	insert := func(after token.Pos, text string) Edit {
		_, end := wholeLines(file.Content, 0, file.Offset(after))
		return Edit{Start: end, End: end, Text: text}
	}
	i := slices.IndexFunc(decls, func(decl *ast.GenDecl) bool {
		return decl.Lparen.IsValid() && len(decl.Specs) > 0 && file.Line(decl.Lparen) < file.Line(decl.Specs[0].Pos()) &&
			file.Line(decl.Specs[len(decl.Specs)-1].End()) < file.Line(decl.Rparen)
	})
	if i < 0 {
		return insert(decls[len(decls)-1].End(), "import "+imported.spec()+"\n")
	}
	block := decls[i]
	var neighbour ast.Spec
	best := -1
	for _, spec := range block.Specs {
		path := strings.Trim(file.Text(spec.(*ast.ImportSpec).Path), "\"`")
		if shared := sharedElements(path, imported.Path); isStandard(path) == isStandard(imported.Path) && shared >= best {
			neighbour, best = spec, shared
		}
	}
	switch {
	case neighbour != nil:
		return insert(neighbour.End(), imported.spec()+"\n")
	case isStandard(imported.Path):
		return insert(block.Lparen, imported.spec()+"\n\n")
	}
	return insert(block.Specs[len(block.Specs)-1].End(), "\n"+imported.spec()+"\n")
}

func isStandard(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return !strings.Contains(host, ".")
}

func sharedElements(a, b string) int {
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	n := 0
	for n < min(len(as), len(bs)) && as[n] == bs[n] {
		n++
	}
	return n
}

// orphans returns the imports that have no use left after the edits.
func orphans(file *source.File, edits []Edit) []*ast.ImportSpec {
	var found []*ast.ImportSpec
	for _, spec := range file.Syntax.Imports {
		if uses := usesOfImport(file, spec); len(uses) > 0 && !slices.ContainsFunc(uses, func(use *ast.Ident) bool { return survives(file, edits, use) }) {
			found = append(found, spec)
		}
	}
	return found
}

// usesOfImport returns the uses of an import's name, or of its members if it is a dot import.
func usesOfImport(file *source.File, spec *ast.ImportSpec) []*ast.Ident {
	name := file.Info.PkgNameOf(spec)
	if name == nil {
		return nil
	}
	if name.Name() != "." {
		return file.Uses(name)
	}
	var uses []*ast.Ident
	for _, member := range name.Imported().Scope().Names() {
		uses = append(uses, file.Uses(name.Imported().Scope().Lookup(member))...)
	}
	return uses
}

// survives reports whether a use of a name stays, or the edits bring in another.
func survives(file *source.File, edits []Edit, use *ast.Ident) bool {
	offset := file.Offset(use.Pos())
	if !slices.ContainsFunc(edits, func(e Edit) bool { return e.Start <= offset && offset < e.End }) {
		return true
	}
	followedBy := `\b`
	if _, isPackage := file.Info.Uses[use].(*types.PkgName); isPackage {
		followedBy = `\.`
	}
	mention := regexp.MustCompile(`(^|[^\pL\d_.])` + use.Name + followedBy)
	return slices.ContainsFunc(edits, func(e Edit) bool { return mention.MatchString(quoted.ReplaceAllString(e.Text, "")) })
}

var quoted = regexp.MustCompile(`"(\\.|[^"\\])*"|//.*`)
