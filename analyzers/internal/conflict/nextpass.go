package conflict

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// If the next pass does not come to the write again, the Conflict's error is the only trace of a lost write.

// checkNextPass makes a fix unsafe if the next pass may not repeat a write.
func checkNextPass(b *fix.Builder, write *model.Write) {
	if doubt := doubtAboutNextPass(b, write); doubt != "" {
		b.Unsafe(fmt.Sprintf("the next pass makes the write at %s again, %s", write.Site.Short(), doubt))
	}
}

// keepTraces looks at all the writes of a root, since the helpers cannot tell one's Conflict from another's.
// It keeps those loud that are not repeated, or that come with another failure.
func keepTraces(b *fix.Builder, root *model.Root) error {
	for _, write := range b.Result.Writes {
		if write.Root != root {
			continue
		}
		if err := clarifyWrappings(b, write); err != nil {
			return err
		}
		switch fate := write.Fate; {
		case fate.Outcome != model.Returned:
		case fate.MovesOn == model.Yes:
			if err := keepLoud(b, write.Site); err != nil {
				return err
			}
		case len(fate.Complaints) == 0:
			checkNextPass(b, write)
		}
	}
	return nil
}

// doubtAboutNextPass names what this pass has done that may send the next one another way, or returns "".
func doubtAboutNextPass(b *fix.Builder, write *model.Write) string {
	fate := write.Fate
	if fate.MovesOn == model.Unknown {
		return "after what is saved at " + fate.MovedOn.Short()
	}
	if fate.Step != nil && !isAlsoSavedLater(b, write) {
		return "although it finds the work up to " + fate.Step.Short() + " done"
	}
	for link := range write.Site.Chain() {
		if at, node, err := b.Locate(link); err == nil {
			if store := memoBefore(at, node); store != nil {
				return "after what is remembered at " + at.Pos(store.Pos()).Short()
			}
		}
	}
	return ""
}

func keepLoud(b *fix.Builder, site *model.Site) error {
	at, call, err := wrappable(b, site)
	if err != nil || isSurrounded(at, call, knowledge.KeepLoud) {
		return err
	}
	helper := "Loud"
	if _, isTuple := at.Info.TypeOf(call).(*types.Tuple); isTuple {
		helper = "LoudTyped"
	}
	at.Wrap(call, at.Helper(helper, call.Pos())+"(", ")")
	return nil
}

// isAlsoSavedLater reports whether a pass that takes no such step saves the same part of the same object.
func isAlsoSavedLater(b *fix.Builder, write *model.Write) bool {
	return slices.ContainsFunc(b.Result.Writes, func(other *model.Write) bool {
		isSamePart := other.Read != nil && other.Read.SameObject(write.Read) != model.No && other.Call.Status == write.Call.Status
		return other.Root == write.Root && isSamePart && other.Fate.Step == nil
	})
}

// memoBefore returns code ahead of node that stores in a field or a global which a condition there looks at, or nil.
func memoBefore(b *fix.Builder, node ast.Node) ast.Node {
	var tested []*types.Var
	var stores []ast.Node
	for inner := range ast.Preorder(b.Function(node).Body) {
		if inner.Pos() >= node.Pos() {
			break
		}
		test, isTest := inner.(*ast.IfStmt)
		if isTest && (source.Contains(test, node) || fix.Leaves(test.Body.List)) {
			tested = append(tested, memoriesTested(b, test)...)
		}
		if memoryStored(b, inner) != nil {
			stores = append(stores, inner)
		}
	}
	if i := slices.IndexFunc(stores, func(store ast.Node) bool { return slices.Contains(tested, memoryStored(b, store)) }); i >= 0 {
		return stores[i]
	}
	return nil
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
