package main

// These seeds make a write conflict, or lose its Conflict.

import (
	"fmt"
	"go/ast"
	"regexp"
	"strings"
)

var (
	returnsRequeue = regexp.MustCompile(`(?s)^return .*(Requeue|\bErr[A-Z])`)
	enqueues       = regexp.MustCompile(`(?i)(\bAddAfter|\bAddRateLimited|queue\.Add|(en|re)queue\w*)\(`)
)

// requeuesAfter reports whether the block or the function of a write ends by asking for another pass, which would make up for a lost one.
func (f *function) requeuesAfter(write request) bool {
	_, rest := f.statement(write)
	blockRequeues := len(rest) > 0 && returnsRequeue.MatchString(f.text(last(rest)))
	return blockRequeues || returnsRequeue.MatchString(f.text(last(f.decl.Body.List)))
}

// dropError makes an Update a statement of its own, which ignores the error, and leaves nil in its place.
func dropError(f *function, add plant) {
	for _, write := range f.writes() {
		if write.verb != "Update" || f.mayBeRetried(write) || f.requeuesAfter(write) {
			continue
		}
		stmt, _ := f.statement(write)
		prefix := f.between(stmt.Pos(), write.Pos())
		nested := strings.ContainsAny(prefix, "\n(")
		ignored := prefix == "" || strings.HasPrefix(prefix, "_")
		if !nested && !ignored {
			add(write, f.edit(stmt.Pos(), write.Pos(), "_ = "), f.after(write, "; "+prefix+"error(nil)"))
		}
	}
}

// dropTypedError is dropError for a call that also returns the saved object.
func dropTypedError(f *function, add plant) {
	for _, write := range f.typedWrites() {
		retried := f.mayBeRetried(write) || f.isCalledInRetry()
		requeued := f.requeuesAfter(write) || enqueues.MatchString(f.text(f.decl.Body))
		if retried || requeued {
			continue
		}
		stmt := f.leadingStatement(write.CallExpr)
		prefix := f.between(stmt.Pos(), write.Pos())
		assign := f.assignment(write.CallExpr)
		ignored := prefix == "" || assign != nil && f.text(last(assign.Lhs)) == "_"
		if ignored || strings.Contains(prefix, "\n") {
			continue
		}
		saved := fmt.Sprint("seedSaved", f.lines(write).From)
		add(write, f.edit(stmt.Pos(), write.Pos(), saved+", _ := "), f.after(write, "; "+prefix+saved+", error(nil)"))
	}
}

// writeTwice sends an object ahead of its write. A clientset leaves the object as it is, so the second write has the old version.
func writeTwice(f *function, add plant) {
	for _, write := range f.typedWrites() {
		// A second attempt would find nothing left to change, and succeed.
		retried := f.mayBeRetried(write) || f.isCalledInRetry()
		if retried || !f.isOneLine(write) {
			continue
		}
		first := fmt.Sprintf("_, _ = %s; ", f.text(write))
		if fail := f.returnErr(write); fail != "" {
			first = fmt.Sprintf("if _, err := %s; err != nil { %s }; ", f.text(write), fail)
		}
		add(write, f.before(f.leadingStatement(write.CallExpr), first))
	}
}

func patchToUpdate(f *function, add plant) {
	for _, write := range f.writes() {
		wouldConflict := f.isCached(write.object) && !f.mayBeRetried(write)
		if write.verb != "Patch" || !wouldConflict || !f.isOneLine(write) {
			continue
		}
		stmt, _ := f.statement(write)
		keepUsed := f.before(stmt, "_ = "+f.text(write.Args[2])+"; ")
		add(write, keepUsed, f.replace(write.Fun.(*ast.SelectorExpr).Sel, "Update"), f.edit(write.object.End(), write.Rparen, ""))
	}
}

// unwrapRetry calls a retry's closure just once.
func unwrapRetry(f *function, add plant) {
	for _, write := range f.writes() {
		retry := f.retryAround(write)
		if retry != nil && write.verb == "Update" && f.isCached(write.object) {
			add(write, f.edit(retry.Pos(), last(retry.Args).Pos(), "("), f.after(retry, "()"))
		}
	}
}
