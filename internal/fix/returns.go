package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Results returns the type of each of a function's results, as written.
func Results(fn source.Function) []ast.Expr {
	var results []ast.Expr
	if fn.Type.Results != nil {
		for _, field := range fn.Type.Results.List {
			for range max(1, len(field.Names)) {
				results = append(results, field.Type)
			}
		}
	}
	return results
}

// NameOf returns the name of the index-th of a function's parameters or results. If it has
// none, it gets one of the given names, and the others in the list get theirs or a blank.
func (b *Builder) NameOf(list *ast.FieldList, index int, names [][]string) string {
	position, chosen := 0, ""
	for _, field := range list.List {
		if len(field.Names) == 0 {
			name := "_"
			if len(names[position]) > 0 {
				name = b.Unused(list, names[position]...)
			}
			if list.Opening.IsValid() {
				b.Insert(field.Pos(), name+" ")
			} else {
				b.Wrap(field, "("+name+" ", ")")
			}
			if position == index {
				chosen = name
			}
			position++
		}
		for _, id := range field.Names {
			if position == index {
				chosen = id.Name
				if chosen == "_" {
					chosen = b.Unused(list, names[position]...)
					b.Replace(id, chosen)
				}
			}
			position++
		}
	}
	return chosen
}

// ReturnLike spells a return statement like the given one, with another error.
func (b *Builder) ReturnLike(ret *ast.ReturnStmt, err string) string {
	var operands []string
	for _, result := range ret.Results[:len(ret.Results)-1] {
		operands = append(operands, b.Text(result))
	}
	return "return " + strings.Join(append(operands, err), ", ")
}

// Parameters returns a function's parameters, without its receiver. One that has no name is nil.
func (b *Builder) Parameters(fn source.Function) []*types.Var {
	var params []*types.Var
	for _, field := range fn.Type.Params.List {
		if len(field.Names) == 0 {
			params = append(params, nil)
		}
		for _, name := range field.Names {
			v, _ := b.Info.Defs[name].(*types.Var)
			params = append(params, v)
		}
	}
	return params
}

// HasGoto reports whether control in the function around node can jump to a label.
func (b *Builder) HasGoto(node ast.Node) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(b.Function(node).Body)), func(node ast.Node) bool {
		branch, ok := node.(*ast.BranchStmt)
		return ok && branch.Tok.String() == "goto"
	})
}

// WatchesResults reports whether a deferred call or a closure, other than the helpers', sees a named result.
func (b *Builder) WatchesResults(fn source.Function) bool {
	if fn.Type.Results == nil {
		return false
	}
	for _, field := range fn.Type.Results.List {
		for _, name := range field.Names {
			if v, _ := b.Info.Defs[name].(*types.Var); v != nil && b.IsWatched(v) {
				return true
			}
		}
	}
	return false
}

// IsWatched reports whether a deferred call or a closure, other than the helpers', sees a local variable.
func (b *Builder) IsWatched(v *types.Var) bool {
	return slices.ContainsFunc(b.Uses(v), func(use *ast.Ident) bool {
		stmt, _ := b.Statement(use)
		deferred, isDeferred := stmt.(*ast.DeferStmt)
		return b.Function(use).Node.Pos() > v.Pos() || isDeferred && b.Library(deferred.Call).Op == knowledge.Unknown
	})
}
