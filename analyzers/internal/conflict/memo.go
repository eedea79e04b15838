package conflict

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// A reconciler may remember, in a field or a global, that it has dealt with an object.

// memos holds, for each function that has been looked at, the code that stores in such memory.
type memos map[ast.Node][]ast.Node

// before returns code ahead of node that stores in memory which a condition there looks at, or nil.
func (m memos) before(b *fix.Builder, node ast.Node) ast.Node {
	body := b.Function(node).Body
	if _, ok := m[body]; !ok {
		m[body] = slices.DeleteFunc(slices.Collect(ast.Preorder(body)), func(inner ast.Node) bool { return memoryStored(b, inner) == nil })
	}
	for _, store := range m[body] {
		if store.Pos() < node.Pos() && isTestedBefore(b, memoryStored(b, store), node) {
			return store
		}
	}
	return nil
}

func isTestedBefore(b *fix.Builder, memory *types.Var, node ast.Node) bool {
	for inner := range ast.Preorder(b.Function(node).Body) {
		if inner.Pos() >= node.Pos() {
			break
		}
		test, isTest := inner.(*ast.IfStmt)
		if isTest && (source.Contains(test, node) || fix.Leaves(test.Body.List)) && slices.Contains(memoriesTested(b, test), memory) {
			return true
		}
	}
	return false
}

func memoriesTested(b *fix.Builder, test *ast.IfStmt) (found []*types.Var) {
	for queue := []ast.Node{test.Init, test.Cond}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		for node := range ast.Preorder(queue[0]) {
			expr, ok := node.(ast.Expr)
			if !ok {
				continue
			}
			if v := memory(b, expr); v != nil {
				found = append(found, v)
			} else if local := b.Variable(expr); local != nil && local.Kind() == types.LocalVar && local.Pos() < queue[0].Pos() {
				if definition, ok := b.At(b.Pos(local.Pos())).(*ast.AssignStmt); ok && definition.End() <= queue[0].Pos() {
					queue = append(queue, definition)
				}
			}
		}
	}
	return found
}

// memoryStored returns the memory that an assignment, or a call of a concurrent map or an atomic, changes.
func memoryStored(b *fix.Builder, node ast.Node) *types.Var {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if element, ok := node.Lhs[0].(*ast.IndexExpr); ok {
			return memory(b, element.X)
		}
		return memory(b, node.Lhs[0])
	case *ast.CallExpr:
		if b.Callee(node) == "delete" {
			return memory(b, node.Args[0])
		}
		receiver, name, ok := b.Method(node)
		isRequest := b.Library(node).Op.Class() == knowledge.Requests
		if ok && !isRequest && slices.Contains([]string{"Store", "LoadOrStore", "Swap", "CompareAndSwap", "Insert", "Add", "Set", "Delete", "LoadAndDelete"}, name) {
			return memory(b, receiver)
		}
	}
	return nil
}

// memory returns the global, or the field of the receiver, that an expression names. Those outlast a pass.
func memory(b *fix.Builder, expr ast.Expr) *types.Var {
	if v := b.Variable(expr); v != nil && v.Kind() == types.PackageVar {
		return v
	}
	field, ok := expr.(*ast.SelectorExpr)
	if !ok || b.Variable(field.X) == nil || b.Variable(field.X).Kind() != types.RecvVar {
		return nil
	}
	v, _ := b.Info.Uses[field.Sel].(*types.Var)
	return v
}
