package fix

import (
	"go/ast"
	"go/types"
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
	for _, result := range results[:len(results)-1] {
		zero, spellsType := b.zero(result)
		if spellsType && !b.MeansTheSame(result, node.Pos()) {
			return "", false
		}
		operands = append(operands, zero)
	}
	return "return " + strings.Join(append(operands, err), ", "), true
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
