package main

// These seeds keep a conflict retry from doing its job.

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// hoistReread moves the read of what a retry writes out in front of it, so that every attempt sends one version.
func hoistReread(f *function, add plant) {
	hoistClientGet(f, add)
	hoistTypedGet(f, add)
}

func hoistClientGet(f *function, add plant) {
	for _, get := range f.requests("Get") {
		retry := f.retryAround(get)
		if retry == nil {
			continue
		}
		onlyRead := strings.Count(f.text(retry), ".Get(") == 1
		updates := strings.Contains(f.text(retry), ".Update(")
		stmt, _ := f.statement(retry)
		if onlyRead && updates && f.canMoveBefore(stmt, get.CallExpr) {
			add(retry, f.before(stmt, "_ = "+f.text(get)+"; "), f.replace(get, "error(nil)"))
		}
	}
}

func hoistTypedGet(f *function, add plant) {
	seeded := map[*ast.CallExpr]bool{}
	for _, write := range f.typedUpdates() {
		retry, get := f.retryAround(write), f.typedRead(write.object)
		if retry == nil || get == nil || seeded[retry] {
			continue
		}
		stmt := f.leadingStatement(retry)
		movable := stmt != nil && holds(retry, get) && f.canMoveBefore(stmt, get)
		// The closure could get a newer version by asking again, or by setting it.
		renewed := strings.Count(f.text(retry), f.text(get)) > 1 || strings.Contains(f.text(retry), "ResourceVersion")
		if !movable || renewed {
			continue
		}
		seeded[retry] = true
		results := fmt.Sprintf("seedRead%[1]d, seedErr%[1]d", f.lines(get).From)
		add(retry, f.before(stmt, results+" := "+f.text(get)+"; "), f.replace(get, results))
	}
}

// canMoveBefore reports whether n, a part of stmt, fits on a line and uses nothing that stmt declares.
func (f *function) canMoveBefore(stmt ast.Stmt, n ast.Node) bool {
	for id := range all[*ast.Ident](n) {
		if object := f.object(id); object != nil && holds(stmt, point(object.Pos())) {
			return false
		}
	}
	return f.isOneLine(n)
}

func flattenConflict(f *function, add plant)      { f.flattenFirst(f.requests("Update"), add) }
func flattenTypedConflict(f *function, add plant) { f.flattenFirst(f.typedUpdates(), add) }

// flattenFirst formats with %v the error of one write in each RetryOnConflict, which then cannot tell that it is a Conflict.
func (f *function) flattenFirst(writes []request, add plant) {
	for retry := range f.calls("RetryOnConflict") {
		attempt, ok := last(retry.Args).(*ast.FuncLit)
		if !ok {
			continue
		}
		for _, write := range writes {
			if f.closureAround(write) != attempt {
				continue
			}
			if edits := f.flatten(attempt, write.CallExpr); edits != nil {
				add(retry, edits...)
				break
			}
		}
	}
}

// flatten returns the edits that flatten a write's error, or nil if the attempt does not plainly return that error.
func (f *function) flatten(attempt *ast.FuncLit, write *ast.CallExpr) []edit {
	flattened := func(err string) string { return `seedfmt.Errorf("seed: %v", ` + err + ")" }
	stmt := f.leadingStatement(write)
	if _, ok := stmt.(*ast.ReturnStmt); ok {
		return []edit{
			f.edit(stmt.Pos(), write.Pos(), "if err := "),
			f.after(write, "; err != nil { return "+flattened("err")+" }; return nil"),
		}
	}
	assign := f.assignment(write)
	if assign == nil || !f.returnsAfter(attempt, assign) {
		return nil
	}
	err := f.text(last(assign.Lhs))
	overwrite := err + " = " + flattened(err)
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return []edit{f.after(stmt, "; if "+err+" != nil { "+overwrite+" }")}
	case *ast.IfStmt:
		if f.text(stmt.Cond) == err+" != nil" {
			return []edit{f.insert(stmt.Body.Lbrace+1, " "+overwrite+";")}
		}
	}
	return nil
}

// returnsAfter reports whether a closure goes on to return the error that assign sets, as it is or wrapped.
func (f *function) returnsAfter(closure *ast.FuncLit, assign *ast.AssignStmt) bool {
	err := f.object(last(assign.Lhs))
	if err == nil {
		return false
	}
	isResult := holds(closure.Type, point(err.Pos()))
	isErr := func(id *ast.Ident) bool { return f.object(id) == err }
	for stmt := range all[*ast.ReturnStmt](closure) {
		implicit := isResult && len(stmt.Results) == 0
		explicit := slices.ContainsFunc(slices.Collect(all[*ast.Ident](stmt)), isErr)
		if stmt.Pos() > assign.End() && (implicit || explicit) {
			return true
		}
	}
	return false
}
