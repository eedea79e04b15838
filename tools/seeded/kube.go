package main

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

const (
	controllerRuntime = "sigs.k8s.io/controller-runtime"
	clientGo          = "k8s.io/client-go"
)

var verbs = []string{"Get", "List", "Create", "Update", "Patch", "Delete"}

// A request is a call to the API server's client.
type request struct {
	*ast.CallExpr
	verb   string
	client ast.Expr // without Status()
	object ast.Expr
	status bool
}

// requests returns the calls to controller-runtime's client.
func (f *function) requests(verbs ...string) (requests []request) {
	for call := range f.calls(verbs...) {
		verb := callName(call)
		objectIndex := 1
		if verb == "Get" {
			objectIndex = 2
		}
		client := receiverOf(call, verb)
		isClient := client != nil && declaredUnder(f.object(call.Fun), controllerRuntime)
		if !isClient || len(call.Args) <= objectIndex || f.typeName(call.Args[0]) != "Context" {
			continue
		}
		r := request{call, verb, client, call.Args[objectIndex], strings.HasPrefix(f.typeName(client), "SubResource")}
		if parent := receiverOf(client, "Status"); parent != nil {
			r.client, r.status = parent, true
		}
		requests = append(requests, r)
	}
	return requests
}

// writes returns controller-runtime's updates and merge patches of objects that f read or was given.
func (f *function) writes() []request {
	return slices.DeleteFunc(f.requests("Update", "Patch"), func(r request) bool {
		otherPatch := r.verb == "Patch" && f.mergeBase(r) == nil
		return otherPatch || !f.mayBeLive(r.object)
	})
}

// mergeBase returns what was given to MergeFrom for a patch, or nil.
func (f *function) mergeBase(r request) ast.Expr {
	if len(r.Args) < 3 {
		return nil
	}
	patch, ok := f.definition(r.Args[2]).(*ast.CallExpr)
	if !ok || !strings.Contains(callName(patch), "MergeFrom") || len(patch.Args) == 0 {
		return nil
	}
	return patch.Args[0]
}

var (
	getterName = regexp.MustCompile(`(?i)^(get|fetch|find)`)
	builtName  = regexp.MustCompile(`(?i)desired|expected|proposed|^want|^new`)
)

// mayBeLive reports whether e is a variable that f does not build in memory.
func (f *function) mayBeLive(e ast.Expr) bool {
	id, ok := bare(e).(*ast.Ident)
	if !ok || strings.Contains(f.text(f.decl), id.Name+".SetResourceVersion(") {
		return false
	}
	if slices.ContainsFunc(f.requests("Get"), func(r request) bool { return f.text(bare(r.object)) == id.Name }) {
		return true
	}
	switch from := bare(f.definition(id)).(type) {
	case *ast.CompositeLit:
		return false
	case *ast.CallExpr:
		return strings.HasPrefix(callName(from), "DeepCopy") || getterName.MatchString(callName(from))
	}
	return !builtName.MatchString(id.Name)
}

func (f *function) isWorkload(e ast.Expr) bool {
	return slices.Contains([]string{"Deployment", "StatefulSet", "DaemonSet"}, f.typeName(e)) &&
		packagePath(f.named(e).Obj()) == "k8s.io/api/apps/v1"
}

func (f *function) buildsWorkload() bool {
	for literal := range all[*ast.CompositeLit](f.decl.Body) {
		if f.isWorkload(literal) && len(literal.Elts) > 0 {
			return true
		}
	}
	return false
}

// kind returns the struct type of an object, or nil if its kind is chosen at run time.
func (f *function) kind(e ast.Expr) *types.TypeName {
	named := f.named(e)
	if named == nil || !f.hasMethod(e, "DeepCopyObject") {
		return nil
	}
	if types.IsInterface(named) || strings.Contains(packagePath(named.Obj()), "apimachinery") {
		return nil
	}
	return named.Obj()
}

func (s *source) findUncached() {
	for _, f := range s.functions {
		for field := range all[*ast.KeyValueExpr](f.decl.Body) {
			if f.text(field.Key) == "DisableFor" {
				for literal := range all[*ast.CompositeLit](field.Value) {
					s.uncached = append(s.uncached, f.typeName(literal))
				}
			}
		}
	}
}

func (f *function) isCached(object ast.Expr) bool {
	return !slices.Contains(f.src.uncached, f.typeName(object))
}

// errorCheck returns the test of a Get's error, after which the Get has succeeded, or nil.
func (f *function) errorCheck(get request) ast.Stmt {
	stmt, rest := f.statement(get)
	if _, ok := stmt.(*ast.AssignStmt); ok && len(rest) > 0 {
		stmt = rest[0]
	}
	test, ok := stmt.(*ast.IfStmt)
	if !ok || test.Else != nil || !strings.HasSuffix(f.text(test.Cond), "rr != nil") {
		return nil
	}
	return test
}

// retryAround returns the conflict retry whose closure holds n, or nil.
func (f *function) retryAround(n ast.Node) *ast.CallExpr {
	for call := range f.calls("RetryOnConflict", "OnError") {
		if holds(call, n) {
			return call
		}
	}
	return nil
}

var retryPackage = regexp.MustCompile(`^(retry|wait|backoff)\.`)

// mayBeRetried reports whether n is in a closure that is handed to a retry or a poll.
func (f *function) mayBeRetried(n ast.Node) bool {
	for call := range all[*ast.CallExpr](f.decl.Body) {
		if holds(call, n) && retryPackage.MatchString(f.text(call.Fun)) {
			return true
		}
	}
	return f.retryAround(n) != nil
}

// isCalledInRetry reports whether a caller makes f part of a conflict retry.
func (f *function) isCalledInRetry() bool {
	for _, caller := range f.callers {
		for call := range caller.calls(f.decl.Name.Name) {
			if caller.retryAround(call) != nil {
				return true
			}
		}
	}
	return false
}
