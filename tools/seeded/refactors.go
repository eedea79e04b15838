package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A refactor is one kind of edit that keeps behaviour.
type refactor struct {
	name string
	find func(f *function, add func(site ...edit))
}

var refactors = []refactor{
	{"closure", wrapInClosure},
	{"invert", invertIf},
	{"hold-condition", holdCondition},
	{"hold-client", holdClient},
	{"split-if", splitIf},
	{"pass-error", passError},
	{"rename", renameLocals},
}

func refactorNames() string {
	var names []string
	for _, r := range refactors {
		names = append(names, r.name)
	}
	return strings.Join(names, ",")
}

// parseRefactors reads the value of -refactors.
func parseRefactors(list string) (chosen []refactor, err error) {
	if list == "" {
		return nil, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(refactors, func(r refactor) bool { return r.name == name })
		if i < 0 {
			return nil, fmt.Errorf("no refactor is called %q; there are %s", name, refactorNames())
		}
		chosen = append(chosen, refactors[i])
	}
	return chosen, nil
}

// wrapInClosure puts each request, and each statement that changes an object, in a closure that is called at once.
func wrapInClosure(f *function, add func(...edit)) {
	for _, r := range f.requests(verbs...) {
		add(f.before(r, "func() error { return "), f.after(r, " }()"))
	}
	wrap := func(stmt ast.Stmt, object ast.Expr) {
		outer, _ := f.statement(stmt)
		if outer == stmt && f.hasMethod(object, "GetFinalizers") {
			add(f.before(stmt, "func() { "), f.after(stmt, " }()"))
		}
	}
	for assign := range all[*ast.AssignStmt](f.decl.Body) {
		if object := root(assign.Lhs[0]); assign.Tok == token.ASSIGN && object != assign.Lhs[0] {
			wrap(assign, object)
		}
	}
	for stmt := range all[*ast.ExprStmt](f.decl.Body) {
		call, ok := stmt.X.(*ast.CallExpr)
		if !ok {
			continue
		}
		switch name := callName(call); {
		case strings.HasSuffix(name, "Finalizer") && len(call.Args) > 0:
			wrap(stmt, call.Args[0])
		case strings.HasPrefix(name, "Set"):
			wrap(stmt, root(call.Fun))
		}
	}
}

// invertIf negates each condition and swaps the branches.
func invertIf(f *function, add func(...edit)) {
	for stmt := range all[*ast.IfStmt](f.decl.Body) {
		switch other := stmt.Else.(type) {
		case nil:
			add(f.before(stmt.Cond, "!("), f.after(stmt.Cond, ") {} else"))
		case *ast.BlockStmt:
			add(f.edit(stmt.Cond.Pos(), stmt.End(), fmt.Sprintf("!(%s) %s else %s", f.text(stmt.Cond), f.text(other), f.text(stmt.Body))))
		}
	}
}

// holdCondition puts each condition in a variable.
func holdCondition(f *function, add func(...edit)) {
	for stmt := range all[*ast.IfStmt](f.decl.Body) {
		if stmt.Init == nil {
			add(f.before(stmt.Cond, "held := "), f.after(stmt.Cond, "; held"))
		} else {
			add(f.edit(stmt.Pos(), stmt.Init.Pos(), "{ "), f.before(stmt.Cond, "if held := "), f.after(stmt.Cond, "; held"), f.after(stmt, closeBlock))
		}
	}
}

// holdClient puts the client of each request in a variable.
func holdClient(f *function, add func(...edit)) {
	for i, r := range f.requests(verbs...) {
		// A call may not be moved ahead of the rest of its statement.
		if strings.ContainsAny(f.text(r.client), "(\n") {
			continue
		}
		stmt, _ := f.statement(r)
		name := fmt.Sprint("heldClient", i)
		add(f.before(stmt, name+" := "+f.text(r.client)+"; "), f.replace(r.client, name))
	}
}

// splitIf moves the statement in an if's header out in front of it.
func splitIf(f *function, add func(...edit)) {
	for stmt := range all[*ast.IfStmt](f.decl.Body) {
		if stmt.Init != nil {
			add(f.edit(stmt.Pos(), stmt.Init.Pos(), "{ "), f.before(stmt.Cond, "if "), f.after(stmt, closeBlock))
		}
	}
}

// passError routes the error of each request, and each err that is returned, through a function that returns it.
func passError(f *function, add func(...edit)) {
	name := fmt.Sprintf("passError%d", f.decl.Pos())
	declare := f.after(f.decl, "; func "+name+"(err error) error { return err }")
	for _, r := range f.requests(verbs...) {
		add(declare, f.before(r, name+"("), f.after(r, ")"))
	}
	for stmt := range all[*ast.ReturnStmt](f.decl.Body) {
		value := last(stmt.Results)
		if value != nil && f.text(value) == "err" && f.typeName(value) == "error" {
			add(declare, f.replace(value, name+"(err)"))
		}
	}
}

// renameLocals gives each local variable and parameter a name with no meaning.
func renameLocals(f *function, add func(...edit)) {
	var edits []edit
	for id := range all[*ast.Ident](f.decl) {
		declared := f.variablePos(id)
		if id.Name != "_" && holds(f.decl, point(declared)) {
			edits = append(edits, f.replace(id, fmt.Sprint("v", declared-f.decl.Pos(), "x")))
		}
	}
	add(edits...)
}

// variablePos returns where the variable that id names is declared, or NoPos if it names something else.
func (f *function) variablePos(id *ast.Ident) token.Pos {
	// The variable of a type switch is defined with no object.
	if object, ok := f.info.Defs[id]; ok && object == nil {
		return id.Pos()
	}
	if variable, ok := f.object(id).(*types.Var); ok && !variable.IsField() {
		return variable.Pos()
	}
	return token.NoPos
}
