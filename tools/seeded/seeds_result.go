package main

import (
	"go/ast"
	"go/token"
	"slices"
)

// requeueWithError adds a RequeueAfter to a result that is returned with an error, and so is ignored.
func requeueWithError(f *function, add plant) {
	if !f.isReconcile() {
		return
	}
	assignsErr := func(s ast.Stmt) bool {
		assign, ok := s.(*ast.AssignStmt)
		return ok && assign.Tok == token.ASSIGN && f.text(assign.Lhs[0]) == "err"
	}
	for test := range all[*ast.IfStmt](f.decl.Body) {
		exit, ok := last(test.Body.List).(*ast.ReturnStmt)
		if !ok || len(exit.Results) != 2 || f.text(test.Cond) != "err != nil" {
			continue
		}
		returnsError := f.text(exit.Results[1]) == "err" || callName(exit.Results[1]) == "Errorf"
		// An err that is assigned again may be nil.
		if !returnsError || slices.ContainsFunc(test.Body.List, assignsErr) {
			continue
		}
		if literal, ok := exit.Results[0].(*ast.CompositeLit); ok && len(literal.Elts) == 0 {
			add(exit, f.insert(literal.Rbrace, "RequeueAfter: seedtime.Minute"))
		}
	}
}
