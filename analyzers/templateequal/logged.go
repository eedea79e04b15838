package templateequal

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// isOnlyLogged reports whether the value of an expression decides nothing but what is logged.
func isOnlyLogged(file *source.File, expr ast.Node) bool {
	switch around := file.Parent(expr).(type) {
	case *ast.ParenExpr, *ast.UnaryExpr, *ast.BinaryExpr:
		return isOnlyLogged(file, around)
	case *ast.IfStmt:
		return around.Else == nil && !slices.ContainsFunc(around.Body.List, func(stmt ast.Stmt) bool { return !isLogStatement(file, stmt) })
	case *ast.CallExpr:
		return isLog(file, around)
	case *ast.AssignStmt:
		v := file.Variable(around.Lhs[0])
		isLocal := len(around.Lhs) == 1 && v != nil && v.Kind() == types.LocalVar && file.Definition(v) == expr
		return isLocal && !slices.ContainsFunc(file.Uses(v), func(use *ast.Ident) bool { return !isOnlyLogged(file, use) })
	}
	return false
}

func isLogStatement(file *source.File, stmt ast.Stmt) bool {
	plain, isPlain := stmt.(*ast.ExprStmt)
	if !isPlain {
		return false
	}
	call, isCall := plain.X.(*ast.CallExpr)
	return isCall && isLog(file, call)
}

func isLog(file *source.File, call *ast.CallExpr) bool {
	callee, isFunc := typeutil.Callee(file.Info, call).(*types.Func)
	if !isFunc {
		return false
	}
	op := knowledge.Classify(callee, file.ReceiverType(call), knowledge.Helpers{}).Op
	return op == knowledge.Log || op == knowledge.LogError
}
