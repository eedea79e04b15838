package fix

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
)

// verify returns an error unless the fix so far keeps all comments, parses and type-checks.
func (b *Builder) verify() error {
	for _, change := range b.changes {
		if change.Overlaps() {
			return errors.New("its edits would overlap")
		}
		at := b.In(change.File)
		var edited []ast.Decl
		for _, e := range change.Edits {
			if at.losesComment(e, change.Edits) {
				return errors.New("it would lose a comment; move that, and run again")
			}
			if decl := at.DeclarationAt(at.Tokens.Pos(e.Start)); !slices.Contains(edited, decl) {
				edited = append(edited, decl)
			}
		}
		for _, decl := range edited {
			if err := at.verifyDeclaration(change, decl); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Builder) losesComment(e edit.Edit, all []edit.Edit) bool {
	for _, comment := range b.CommentsFrom(b.Tokens.Pos(e.Start)) {
		if b.Offset(comment.Pos()) >= e.End {
			break
		}
		if !slices.ContainsFunc(all, func(e edit.Edit) bool { return strings.Contains(e.Text, b.Text(comment)) }) {
			return true
		}
	}
	return false
}

func (b *Builder) verifyDeclaration(change *edit.Change, decl ast.Decl) error {
	problems, err := b.typeErrors(change.Within(b.Offset(decl.Pos()), b.Offset(decl.End())), change.Imports)
	if err != nil {
		return fmt.Errorf("the fixed code would not parse: %w", err)
	}
	if len(problems) == 0 {
		return nil
	}
	// Checking a declaration away from its package can give errors of its own.
	before, _ := b.typeErrors([]byte(b.Text(decl)), nil)
	for _, problem := range problems {
		// The command loads only what the code already uses of a dependency.
		isUnloaded := strings.HasPrefix(problem, "undefined: ") && slices.Contains(b.added, problem[strings.LastIndex(problem, ".")+1:])
		if !isUnloaded && !slices.Contains(before, problem) {
			return fmt.Errorf("the fixed code would not build: %s", problem)
		}
	}
	return nil
}

// importer gives the packages that a file already imports. go/types checks around any other.
type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.ErrUnsupported
}

// typeErrors checks one declaration against the file's imports and the package's
// other declarations, so the cost does not grow with the package.
func (b *Builder) typeErrors(declaration []byte, added []edit.Import) ([]string, error) {
	text, known := []byte("package "+b.Package.Name()+"\n"), importer{}
	for _, spec := range b.Syntax.Imports {
		if name := b.Info.PkgNameOf(spec); name != nil {
			text = fmt.Appendf(text, "import %s %q\n", name.Name(), name.Imported().Path())
			known[name.Imported().Path()] = name.Imported()
		}
	}
	for _, imported := range added {
		text = fmt.Appendf(text, "import %s %q\n", imported.Name, imported.Path)
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", append(text, declaration...), parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	pkg, checked := types.NewPackage(b.Package.Path(), b.Package.Name()), file.Decls[len(file.Decls)-1]
	from := unname(checked)
	for node := range ast.Preorder(checked) {
		if id, ok := node.(*ast.Ident); ok && b.Package.Scope().Lookup(id.Name) != nil {
			pkg.Scope().Insert(b.Package.Scope().Lookup(id.Name))
		}
	}
	var problems []string
	checker := types.Config{Importer: known, GoVersion: b.Info.FileVersions[b.Syntax], Error: func(err error) {
		if problem, ok := errors.AsType[types.Error](err); ok && problem.Pos >= from {
			problems = append(problems, problem.Msg)
		}
	}}
	_ = types.NewChecker(&checker, positions, pkg, nil).Files([]*ast.File{file}) // Error has seen them all
	return problems, nil
}

// unname keeps a declaration from clashing with itself, and returns where its errors start to count.
func unname(decl ast.Decl) token.Pos {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		decl.Name.Name = "_"
		return decl.Name.End() // a receiver's type belongs to the real package
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok {
				for _, name := range value.Names {
					name.Name = "_"
				}
			}
		}
	}
	return decl.Pos()
}
