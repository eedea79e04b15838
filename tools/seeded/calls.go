package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A callGraph is rough: a mention is a call, an interface's method is every method of that name,
// and a variable, field or parameter of a function type is everything that is ever stored in it.
type callGraph struct {
	named map[string][]*function
	// stored has what is mentioned in the values of a variable. Its key is a
	// position, which the instances of a generic declaration share.
	stored map[token.Pos][]types.Object
}

// link sets each function's callers, and whether it reconciles.
func (s *source) link() {
	graph := callGraph{map[string][]*function{}, map[token.Pos][]types.Object{}}
	for _, f := range s.functions {
		graph.named[f.decl.Name.Name] = append(graph.named[f.decl.Name.Name], f)
		graph.addStores(f)
	}
	callees := map[*function][]*function{}
	var reached []*function
	for _, f := range s.functions {
		callees[f] = graph.resolve(f.mentions(f.decl.Body))
		for _, callee := range callees[f] {
			callee.callers = append(callee.callers, f)
		}
		if f.isReconcile() || f.isWorker() {
			reached = append(reached, f)
		}
	}
	for i := 0; i < len(reached); i++ {
		if f := reached[i]; !f.reconciles {
			f.reconciles = true
			reached = append(reached, callees[f]...)
		}
	}
}

// mentions returns the functions, and the variables of a function type, that n names.
func (f *function) mentions(n ast.Node) (objects []types.Object) {
	for id := range all[*ast.Ident](n) {
		if object := f.info.Uses[id]; isCallable(object) {
			objects = append(objects, object)
		}
	}
	return objects
}

func isCallable(object types.Object) bool {
	switch object.(type) {
	case *types.Func, *types.Var:
		_, ok := object.Type().Underlying().(*types.Signature)
		return ok
	}
	return false
}

// addStores records the functions that f assigns, puts in a struct or passes as arguments.
func (g callGraph) addStores(f *function) {
	store := func(variable types.Object, value ast.Expr) {
		if isCallable(variable) {
			g.stored[variable.Pos()] = append(g.stored[variable.Pos()], f.mentions(value)...)
		}
	}
	for n := range ast.Preorder(f.decl.Body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, left := range n.Lhs {
				store(f.object(left), n.Rhs[min(i, len(n.Rhs)-1)])
			}
		case *ast.ValueSpec:
			for i, value := range n.Values {
				store(f.object(n.Names[i]), value)
			}
		case *ast.KeyValueExpr:
			store(f.object(n.Key), n.Value)
		case *ast.CallExpr:
			if signature, ok := f.info.TypeOf(n.Fun).(*types.Signature); ok {
				for i := range min(len(n.Args), signature.Params().Len()) {
					store(signature.Params().At(i), n.Args[i])
				}
			}
		}
	}
}

// resolve returns the operator's functions that the objects may stand for.
func (g callGraph) resolve(objects []types.Object) (callees []*function) {
	seen := map[types.Object]bool{}
	for i := 0; i < len(objects); i++ {
		object := objects[i]
		if seen[object] {
			continue
		}
		seen[object] = true
		named, ok := object.(*types.Func)
		if !ok {
			objects = append(objects, g.stored[object.Pos()]...)
			continue
		}
		for _, f := range g.named[named.Name()] {
			mayImplement := f.decl.Recv != nil && isOwnAbstract(named)
			if mayImplement || f.decl.Name.Pos() == named.Pos() {
				callees = append(callees, f)
			}
		}
	}
	return callees
}

// isOwnAbstract reports whether method belongs to an interface that the operator is likely to implement.
// Those of clients, listers and queues would link every Get to every other.
func isOwnAbstract(method *types.Func) bool {
	receiver := method.Signature().Recv()
	isLibrary := declaredUnder(method, controllerRuntime) || declaredUnder(method, clientGo)
	return receiver != nil && types.IsInterface(receiver.Type()) && !isLibrary
}

// under reports whether f, or a caller at most depth calls away, passes the test.
func (f *function) under(depth int, test func(*function) bool) bool {
	seen := map[*function]bool{f: true}
	level := []*function{f}
	for range depth + 1 {
		if slices.ContainsFunc(level, test) {
			return true
		}
		var next []*function
		for _, g := range level {
			for _, caller := range g.callers {
				if !seen[caller] {
					seen[caller] = true
					next = append(next, caller)
				}
			}
		}
		level = next
	}
	return false
}

func (f *function) isReconcile() bool {
	params := f.decl.Type.Params.List
	return f.decl.Name.Name == "Reconcile" && len(params) == 2 && f.typeName(params[1].Type) == "Request"
}

// isWorker reports whether f takes items from a work queue.
func (f *function) isWorker() bool {
	for call := range f.calls("Get") {
		if declaredUnder(f.object(call.Fun), clientGo+"/util/workqueue") {
			return true
		}
	}
	return false
}
