package restless

import (
	"errors"
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// setCondition turns "list = append(list, condition)" into a call of meta.SetStatusCondition.
func setCondition(b *fix.Builder, site *model.Site, advice string) error {
	errByHand := errors.New("only the author knows which element is the same as the new one; " + advice)
	at, node, err := b.Locate(site)
	if err != nil {
		return err
	}
	assign, isAssign := node.(*ast.AssignStmt)
	if !isAssign || len(assign.Lhs) != 1 || !at.IsStable(assign.Lhs[0]) {
		return errByHand
	}
	call, isCall := assign.Rhs[0].(*ast.CallExpr)
	if !isCall || len(call.Args) != 2 || at.Text(call.Args[0]) != at.Text(assign.Lhs[0]) || call.Ellipsis.IsValid() {
		return errByHand
	}
	list := at.Info.TypeOf(assign.Lhs[0])
	if element := at.Info.TypeOf(call.Args[1]); kube.TypeName(element) != kube.Condition || !types.Identical(list, types.NewSlice(element)) || isPointer(element) {
		return errByHand
	}
	set := at.Qualified(kube.Machinery+"/pkg/api/meta", "meta", "SetStatusCondition", assign.Pos())
	at.Splice(assign.Pos(), call.Args[0].Pos(), set+"(&")
	b.Title("Set the condition with meta.SetStatusCondition")
	b.Alters("a condition of the same type is now replaced, so the list no longer keeps a history")
	return nil
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}
