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

// checkNextPass makes a fix unsafe if the next pass may not repeat its write. The helpers cannot tell one write's
// Conflict from another's, so it also looks at the root's other writes, and keeps those loud that are not repeated.
func checkNextPass(b *fix.Builder, write *model.Write) error {
	if doubt := doubtAboutNextPass(b, write); doubt != "" {
		b.Unsafe("the next pass makes this write again, " + doubt)
	}
	for _, other := range b.Result.Writes {
		if other.Root != write.Root || other.Site.Pos == write.Site.Pos || other.Fate.Outcome != model.Returned {
			continue
		}
		if other.Fate.MovesOn == model.Yes {
			if err := keepLoud(b, other.Site); err != nil {
				return err
			}
		} else if doubt := doubtAboutNextPass(b, other); doubt != "" && len(other.Fate.Complaints) == 0 {
			b.Unsafe(fmt.Sprintf("the next pass makes the write at %s again, %s", other.Site.Short(), doubt))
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
	if fate.Creation != nil && !isAlsoSavedLater(b, write) {
		return "once the object from " + fate.Creation.Short() + " exists"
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

// isAlsoSavedLater reports whether a pass that creates nothing saves the same part of the same object.
func isAlsoSavedLater(b *fix.Builder, write *model.Write) bool {
	return slices.ContainsFunc(b.Result.Writes, func(other *model.Write) bool {
		isSamePart := other.Read != nil && other.Read.SameObject(write.Read) != model.No && other.Call.Status == write.Call.Status
		return other.Root == write.Root && isSamePart && other.Fate.Creation == nil
	})
}

// memoBefore returns code ahead of node that stores in a field or a global which a condition has just looked at, or nil.
func memoBefore(b *fix.Builder, node ast.Node) ast.Node {
	var tested []*types.Var
	for inner := range ast.Preorder(b.Function(node).Body) {
		if inner.Pos() >= node.Pos() {
			break
		}
		test, isTest := inner.(*ast.IfStmt)
		if isTest && (source.Contains(test, node) || fix.Leaves(test.Body.List)) {
			tested = append(tested, memoriesTested(b, test)...)
		}
		if v := memoryStored(b, inner); v != nil && slices.Contains(tested, v) {
			return inner
		}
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
		receiver, name, ok := b.Method(node)
		if ok && slices.Contains([]string{"Store", "LoadOrStore", "Swap", "CompareAndSwap", "Insert", "Add", "Set"}, name) {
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
