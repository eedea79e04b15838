package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/kube"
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

// Return spells a statement at node that returns err beside zero values. It
// fails if the function around node cannot return an error.
func (b *Builder) Return(node ast.Node, err string) (string, bool) {
	results := Results(b.Function(node))
	if len(results) == 0 || !kube.IsError(b.Info.TypeOf(results[len(results)-1])) {
		return "", false
	}
	var operands []string
	for i, result := range results[:len(results)-1] {
		zero, spellsType := b.zero(result)
		if zero == "false" {
			if zero = b.besideErrors(b.Function(node), i); zero == "" {
				return "", false
			}
		}
		if spellsType && !b.MeansTheSame(result, node.Pos()) {
			return "", false
		}
		operands = append(operands, zero)
	}
	return "return " + strings.Join(append(operands, err), ", "), true
}

// besideErrors returns the constant that a function gives as its bool result i
// whenever it returns an error, or "" if there is not exactly one. A caller may
// only look at the error if that flag says so.
func (b *Builder) besideErrors(fn source.Function, i int) string {
	var seen []string
	for node := range ast.Preorder(fn.Body) {
		ret, ok := node.(*ast.ReturnStmt)
		if ok && len(ret.Results) > i+1 && b.Function(ret).Node == fn.Node && !b.Info.Types[ret.Results[len(ret.Results)-1]].IsNil() {
			seen = append(seen, b.Text(ret.Results[i]))
		}
	}
	if seen = slices.Compact(seen); len(seen) != 1 || seen[0] != "true" && seen[0] != "false" {
		return ""
	}
	return seen[0]
}

func (b *Builder) zero(typeExpr ast.Expr) (text string, spellsType bool) {
	t := b.Info.TypeOf(typeExpr)
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*new(" + b.Text(typeExpr) + ")", true
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return b.Text(typeExpr) + "{}", true
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "false", false
		case t.Info()&types.IsString != 0:
			return `""`, false
		}
		return "0", false
	}
	return "nil", false
}
