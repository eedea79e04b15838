package apis

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// registrarName is how the members are named by which one package has another's types registered.
var registrarName = regexp.MustCompile(`Scheme|^Install|^Register|^Add`)

// Registers says whether calling the registering functions of some packages can add a type to a scheme.
// It goes by what they mention, so a yes means "perhaps". A no is certain.
func (r *Reader) Registers(paths []string, typeName string) model.Answer {
	answer, declaring := model.No, program.PackageOf(typeName)
	paths = slices.Clone(paths)
	for i := 0; i < len(paths); i++ {
		isBuiltIn := kube.Within(declaring, kube.APIModule)
		if isBuiltIn && (paths[i] == declaring || paths[i] == kube.SchemePackage) {
			return model.Yes
		}
		if kube.IsKubernetes(paths[i]) {
			continue
		}
		p := r.Package(paths[i])
		if !p.IsRead {
			answer = model.Unknown
		}
		if p.instantiates(declaring, kube.ShortName(typeName)) {
			return model.Yes
		}
		for _, next := range p.registrars() {
			if !slices.Contains(paths, next) {
				paths = append(paths, next)
			}
		}
	}
	return answer
}

// registrars returns the packages of the members that this one may register types with.
func (p *Package) registrars() []string {
	var paths []string
	for f := range p.having("Scheme") {
		for node := range ast.Preorder(f) {
			if selector, ok := node.(*ast.SelectorExpr); ok && registrarName.MatchString(selector.Sel.Name) {
				if qualifier, ok := selector.X.(*ast.Ident); ok {
					paths = append(paths, p.importsOf(f, qualifier.Name)...)
				}
			}
		}
	}
	return paths
}

// instantiates reports whether the package makes an empty value of a type, as registering it takes.
func (p *Package) instantiates(declaring, name string) bool {
	pieces := []string{name + "{}", name + ")"}
	if p.Path != declaring && !p.Mentions(strconv.Quote(declaring)) {
		return false
	}
	for f := range p.having(pieces...) {
		for node := range ast.Preorder(f) {
			var made ast.Expr
			if literal, ok := node.(*ast.CompositeLit); ok && len(literal.Elts) == 0 {
				made = literal.Type
			} else if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "new" && len(call.Args) == 1 {
				made = call.Args[0]
			}
			if made != nil && kube.ShortName(types.ExprString(made)) == name && (p.Path == declaring || isRegistering(f, made)) {
				return true
			}
		}
	}
	return false
}

// isRegistering reports whether the declaration around a node names a scheme.
func isRegistering(f *ast.File, node ast.Node) bool {
	decl := f.Decls[slices.IndexFunc(f.Decls, func(decl ast.Decl) bool { return decl.End() >= node.End() })]
	for inner := range ast.Preorder(decl) {
		if id, ok := inner.(*ast.Ident); ok && (strings.Contains(id.Name, "KnownType") || id.Name == "Register" || id.Name == "objectTypes") {
			return true
		}
	}
	return false
}

// AddsToGlobalScheme reports whether the package may register types with client-go's scheme when it is imported.
func (p *Package) AddsToGlobalScheme() bool {
	for f := range p.having(strconv.Quote(kube.SchemePackage)) {
		for node := range ast.Preorder(f) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Scheme" && p.Mentions("func init()") {
				return true
			}
		}
	}
	return !p.IsRead
}

// HasAddToScheme reports whether the package declares that, as a variable or as a function.
func (p *Package) HasAddToScheme() bool {
	_, value := p.valueOf("AddToScheme")
	return value != nil || p.Mentions("\nfunc AddToScheme(")
}
