package summarise

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// isSentinel reports whether load reads a package-level error that is never nil.
// Code that compares one with nil knows better.
func (l *lowerer) isSentinel(load *ssa.UnOp) bool {
	global, ok := load.X.(*ssa.Global)
	if !ok || !kube.IsError(load.Type()) {
		return false
	}
	comparesWithNil := func(user ssa.Instruction) bool {
		test, ok := user.(*ssa.BinOp)
		return ok && (isZero(test.X) || isZero(test.Y))
	}
	if slices.ContainsFunc(*load.Referrers(), comparesWithNil) {
		return false
	}
	return global.Pkg.Pkg != l.Types || !l.assignedVariables()[global.Object()]
}

// assignedVariables returns the variables that some statement of the package assigns to.
func (l *lowerer) assignedVariables() map[types.Object]bool {
	if l.assigned != nil {
		return l.assigned
	}
	l.assigned = map[types.Object]bool{}
	for _, file := range l.Files {
		for node := range ast.Preorder(file) {
			assign, ok := node.(*ast.AssignStmt)
			if !ok {
				continue
			}
			for _, target := range assign.Lhs {
				if id, ok := target.(*ast.Ident); ok {
					l.assigned[l.Info.Uses[id]] = true
				}
			}
		}
	}
	return l.assigned
}
