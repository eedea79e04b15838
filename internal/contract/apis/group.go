package apis

import (
	"cmp"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
)

// GroupVersion is that of an API package.
type GroupVersion struct{ Group, Version string }

// GroupVersion returns the one that the package registers its types under, or else that of its markers.
func (p *Package) GroupVersion() (_ GroupVersion, ok bool) {
	for _, name := range []string{"SchemeGroupVersion", "GroupVersion"} {
		if found, ok := p.Variable(name); ok {
			return found, true
		}
	}
	found := GroupVersion{Version: path.Base(p.Path)}
	for f := range p.having("+groupName=", "+versionName=") {
		for _, text := range marker.In(f.Comments...) {
			if group, isGroup := strings.CutPrefix(text, "groupName="); isGroup {
				found.Group, ok = strings.Trim(group, `"`), true
			} else if version, isVersion := strings.CutPrefix(text, "versionName="); isVersion {
				found.Version = strings.Trim(version, `"`)
			}
		}
	}
	return found, ok
}

// Variable returns the group and the version in a package-level GroupVersion or GroupVersionKind.
func (p *Package) Variable(name string) (_ GroupVersion, ok bool) {
	f, expr := p.valueOf(name)
	return p.groupVersionOf(f, expr, maxHops)
}

// maxHops bounds a chain of names for one value, which code that does not compile may make endless.
const maxHops = 8

func (p *Package) groupVersionOf(f *ast.File, expr ast.Expr, hops int) (_ GroupVersion, ok bool) {
	switch expr := expr.(type) {
	case *ast.CallExpr:
		if method, ok := expr.Fun.(*ast.SelectorExpr); ok && slices.Contains([]string{"WithKind", "WithResource", "GroupVersion"}, method.Sel.Name) {
			return p.groupVersionOf(f, method.X, hops)
		}
	case *ast.CompositeLit:
		parts := map[string]string{}
		for _, element := range expr.Elts {
			if pair, isPair := element.(*ast.KeyValueExpr); isPair {
				if text, isKnown := p.textOf(f, pair.Value, hops); isKnown {
					parts[types.ExprString(pair.Key)] = text
				}
			}
		}
		group, hasGroup := parts["Group"]
		return GroupVersion{group, cmp.Or(parts["Version"], path.Base(p.Path))}, hasGroup
	default:
		if owner, file, value := p.follow(f, expr); value != nil && hops > 0 {
			return owner.groupVersionOf(file, value, hops-1)
		}
	}
	return GroupVersion{}, false
}

func (p *Package) textOf(f *ast.File, expr ast.Expr, hops int) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, hasLeft := p.textOf(f, expr.X, hops)
		right, hasRight := p.textOf(f, expr.Y, hops)
		return left + right, hasLeft && hasRight
	}
	if owner, file, value := p.follow(f, expr); value != nil && hops > 0 {
		return owner.textOf(file, value, hops-1)
	}
	return "", false
}

// follow returns what the constant or the variable that expr names is declared with, and where.
func (p *Package) follow(f *ast.File, expr ast.Expr) (*Package, *ast.File, ast.Expr) {
	switch expr := expr.(type) {
	case *ast.Ident:
		file, value := p.valueOf(expr.Name)
		return p, file, value
	case *ast.SelectorExpr:
		if paths := p.importsOf(f, types.ExprString(expr.X)); len(paths) == 1 {
			return p.reader.Package(paths[0]).follow(nil, expr.Sel)
		}
	}
	return nil, nil, nil
}

func (p *Package) valueOf(name string) (*ast.File, ast.Expr) {
	for f := range p.having(name + " ") {
		for _, decl := range f.Decls {
			general, ok := decl.(*ast.GenDecl)
			if !ok {
				continue
			}
			for _, spec := range general.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) == 1 && spec.Names[0].Name == name {
					return f, spec.Values[0]
				}
			}
		}
	}
	return nil, nil
}

// Text returns the constant that an expression in one of the package's files is. That may be nil.
func (p *Package) Text(f *ast.File, expr ast.Expr) (_ string, isKnown bool) {
	return p.textOf(f, expr, maxHops)
}

// Texts is Text for a list.
func (p *Package) Texts(f *ast.File, expr ast.Expr) (texts []string, areKnown bool) {
	if owner, file, value := p.follow(f, expr); value != nil {
		p, f, expr = owner, file, value
	}
	list, isLiteral := expr.(*ast.CompositeLit)
	if !isLiteral {
		return nil, false
	}
	for _, element := range list.Elts {
		text, isKnown := p.Text(f, element)
		if !isKnown {
			return nil, false
		}
		texts = append(texts, text)
	}
	return texts, true
}
