package fix

import (
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Mention is a place, outside tests, that calls a function or takes it as a value.
type Mention struct {
	// At is nil if the file's types are not loaded.
	At *Builder
	// File is relative to the module's root.
	File string
	Expr ast.Expr
	// Call is set if Expr is called, and Around holds the nodes around Expr, innermost first.
	Call   *ast.CallExpr
	Around []ast.Node
	// Certain is set unless the mention is of an interface's method, or only the name is known.
	Certain bool
	// Imports is set if the file is in the function's package, or imports it.
	Imports bool
}

// Mentions returns the uses of a function in the whole module, under any build tags.
func (b *Builder) Mentions(decl *ast.FuncDecl) []Mention {
	declared, _ := b.Info.Defs[decl.Name].(*types.Func)
	var found []Mention
	for _, name := range b.filesNaming(decl) {
		mention := Mention{File: strings.TrimPrefix(name, b.Index.Root+string(filepath.Separator)), Imports: filepath.Dir(name) == filepath.Dir(b.Name)}
		var syntax *ast.File
		if file := b.Host.File(name); file != nil {
			mention.At, syntax = b.In(file), file.Syntax
		} else {
			syntax = b.Index.Syntax(name)
		}
		mention.Imports = mention.Imports || project.Imports(syntax, func(path string) bool { return path == b.Package.Path() })
		ast.PreorderStack(syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			if id, ok := node.(*ast.Ident); ok && id.Name == decl.Name.Name {
				if m, ok := mention.of(id, stack, declared); ok {
					found = append(found, m)
				}
			}
			return true
		})
	}
	return found
}

// filesNaming returns the files, other than tests, that may use a function.
func (b *Builder) filesNaming(decl *ast.FuncDecl) []string {
	dir, name := filepath.Dir(b.Name), decl.Name.Name
	files, ok := b.naming[dir+"."+name]
	if ok {
		return files
	}
	// A method is always named after a dot, and so is another package's function.
	if decl.Name.IsExported() {
		files = append(files, b.Index.Selecting(name)...)
	}
	if decl.Recv == nil || !decl.Name.IsExported() {
		entries, _ := os.ReadDir(dir) // a folder that is only in an overlay has none
		for _, entry := range entries {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	seen := map[string]bool{}
	var kept []string
	for _, file := range files {
		if strings.HasSuffix(file, ".go") && !seen[file] && !b.Index.ServesTests(file) && b.Index.LinksTogether(file, b.Name) {
			seen[file], kept = true, append(kept, file)
		}
	}
	b.naming = with(b.naming, dir+"."+name, kept)
	return kept
}

// of completes a mention for one identifier, and reports whether that may be the function.
func (m Mention) of(id *ast.Ident, stack []ast.Node, declared *types.Func) (Mention, bool) {
	m.Expr = id
	selector, isSelected := stack[len(stack)-1].(*ast.SelectorExpr)
	isSelected = isSelected && selector.Sel == id
	if isSelected {
		m.Expr, stack = selector, stack[:len(stack)-1]
	}
	for i := range stack {
		m.Around = append(m.Around, stack[len(stack)-1-i])
	}
	if call, ok := m.Around[0].(*ast.CallExpr); ok && call.Fun == m.Expr {
		m.Call = call
	}
	isMethod, params := declared.Signature().Recv() != nil, declared.Signature().Params().Len()
	if m.At == nil {
		_, isDeclaration := m.Around[0].(*ast.FuncDecl)
		fits := m.Call == nil || declared.Signature().Variadic() || len(m.Call.Args) == params
		return m, !isDeclaration && fits && (isMethod && isSelected || !isMethod && m.Imports)
	}
	used, ok := m.At.Info.Uses[id].(*types.Func)
	if !ok {
		return m, false
	}
	m.Certain = used.Origin().FullName() == declared.FullName()
	if m.Certain {
		return m, true
	}
	receiver := used.Signature().Recv()
	return m, isMethod && receiver != nil && types.IsInterface(receiver.Type()) && sameOperands(used.Signature(), declared.Signature())
}

// sameOperands compares by text, since tests have types of their own. A type parameter may be anything.
func sameOperands(a, b *types.Signature) bool {
	if a.Params().Len() != b.Params().Len() || a.Results().Len() != b.Results().Len() {
		return false
	}
	for i := range a.Params().Len() {
		x, y := types.Unalias(a.Params().At(i).Type()), types.Unalias(b.Params().At(i).Type())
		_, xIsOpen := x.(*types.TypeParam)
		_, yIsOpen := y.(*types.TypeParam)
		if !xIsOpen && !yIsOpen && x.String() != y.String() {
			return false
		}
	}
	return true
}

// Where spells the mention's place.
func (m Mention) Where() string {
	if m.At == nil {
		return filepath.ToSlash(m.File)
	}
	return m.At.Pos(m.Expr.Pos()).Short()
}

// UnseenUse returns a mention of the function around node in a file that the host
// has not loaded, and whose context the analysis has therefore not seen, if there is one.
func (b *Builder) UnseenUse(node ast.Node) (Mention, bool) {
	if decl, ok := b.Declaration(node).(*ast.FuncDecl); ok {
		for _, mention := range b.Mentions(decl) {
			if mention.At == nil {
				return mention, true
			}
		}
	}
	return Mention{}, false
}
