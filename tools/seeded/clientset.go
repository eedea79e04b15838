package main

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// isTypedCall reports whether call has the shape of a typed clientset's method: (ctx, _, options) (*Kind, error).
// The shape also fits the clientsets that operators generate, wherever they keep them.
func (f *function) isTypedCall(call *ast.CallExpr, options string) bool {
	results, ok := f.info.TypeOf(call).(*types.Tuple)
	if !ok || results.Len() != 2 || len(call.Args) != 3 {
		return false
	}
	return f.typeName(call.Args[0]) == "Context" && f.typeName(call.Args[2]) == options
}

// typedUpdates returns the calls of a typed clientset's Update and UpdateStatus, but for dry runs.
func (f *function) typedUpdates() (updates []request) {
	for call := range f.calls("Update", "UpdateStatus") {
		if !f.isTypedCall(call, "UpdateOptions") || f.kind(call.Args[1]) == nil {
			continue
		}
		if !strings.Contains(f.text(f.definition(call.Args[2])), "DryRun") {
			name := callName(call)
			updates = append(updates, request{call, "Update", receiverOf(call, name), call.Args[1], name == "UpdateStatus"})
		}
	}
	return updates
}

// typedWrites returns the typed updates of objects that f read or was given, where a statement can be put just before them.
func (f *function) typedWrites() []request {
	return slices.DeleteFunc(f.typedUpdates(), func(r request) bool {
		// With its version cleared or renewed, a write may not conflict.
		setsVersion := strings.Contains(f.text(f.decl), f.text(bare(r.object))+".ResourceVersion = ")
		live := f.mayBeLive(r.object) && f.mayBeLive(f.uncopied(r.object))
		return setsVersion || !live || f.leadingStatement(r.CallExpr) == nil
	})
}

// uncopied returns the variable that e is a deep copy of, or else e.
func (f *function) uncopied(e ast.Expr) ast.Expr {
	if original, ok := receiverOf(f.definition(bare(e)), "DeepCopy").(*ast.Ident); ok {
		return f.uncopied(original)
	}
	return bare(e)
}

// isListerCall reports whether call is to a generated lister, which hands out the cache's own memory.
func (f *function) isListerCall(call *ast.CallExpr) bool {
	lister := receiverOf(call, callName(call))
	return strings.HasSuffix(f.typeName(lister), "Lister") && strings.Contains(packagePath(f.object(call.Fun)), "/listers")
}

// typedRead returns the Get, of a clientset or a lister, that an object comes from, or nil.
func (f *function) typedRead(object ast.Expr) *ast.CallExpr {
	get, ok := f.definition(f.uncopied(object)).(*ast.CallExpr)
	if !ok || callName(get) != "Get" {
		return nil
	}
	if !f.isTypedCall(get, "GetOptions") && !f.isListerCall(get) {
		return nil
	}
	return get
}
