package conflict

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// At run time the helpers go by what an error wraps. Two forms mislead them: one that wraps a
// Conflict and has another failure only as text, and one that wraps a Conflict beside a mere label.

// clarifyWrappings marks both forms, where they have the Conflict of a write.
func clarifyWrappings(b *fix.Builder, write *model.Write) error {
	for _, site := range write.Fate.Wrappings {
		if err := clarify(b, site); err != nil {
			return err
		}
	}
	return nil
}

func clarify(b *fix.Builder, site *model.Site) error {
	at, call, err := b.Call(site)
	if err != nil || isPassedTo(at, call, knowledge.KeepConflict, knowledge.KeepOthers) {
		return nil //nolint:nilerr // a dependency's wrapping is not ours to edit
	}
	causes, wrapped := errorsIn(at, call, call), wrappedCount(at, call)
	switch {
	case wrapped == 1 && len(causes) > 1:
		if !kube.IsError(at.Info.TypeOf(call)) {
			return fmt.Errorf("the error made at %s tells of another failure too; join the two with errors.Join, and run again", site.Short())
		}
		var names []string
		for _, cause := range causes {
			names = append(names, cause.Name())
		}
		at.Wrap(call, at.Helper("KeepOthers", call.Pos())+"(", ", "+strings.Join(names, ", ")+")")
	case wrapped > 1 && len(causes) == 1 && wrapped == 1+sentinelCount(at, call):
		return keepConflict(b, site)
	}
	return nil
}

// wrappedCount returns how many errors a call with a message wraps. It is 0 for one that only joins errors.
func wrappedCount(b *fix.Builder, call *ast.CallExpr) int {
	isText := func(arg ast.Expr) bool { return types.AssignableTo(b.Info.TypeOf(arg), types.Typ[types.String]) }
	switch op := b.Library(call).Op; {
	case op == knowledge.Wrap && slices.ContainsFunc(call.Args, isText):
		return 1
	case op == knowledge.Errorf && b.Info.Types[call.Args[0]].Value != nil:
		return strings.Count(constant.StringVal(b.Info.Types[call.Args[0]].Value), "%w")
	}
	return 0
}

// sentinelCount returns how many of a call's arguments are errors in package-level variables.
func sentinelCount(b *fix.Builder, call *ast.CallExpr) (count int) {
	for _, arg := range call.Args {
		if qualified, ok := arg.(*ast.SelectorExpr); ok {
			arg = qualified.Sel
		}
		id, _ := arg.(*ast.Ident)
		if v, ok := b.Info.Uses[id].(*types.Var); ok && v.Kind() == types.PackageVar && kube.IsError(v.Type()) {
			count++
		}
	}
	return count
}

// isPassedTo reports whether a call's result is an argument of a helper with one of the operations.
func isPassedTo(b *fix.Builder, call *ast.CallExpr, ops ...knowledge.Op) bool {
	outer, ok := b.Parent(call).(*ast.CallExpr)
	return ok && slices.Contains(ops, b.Library(outer).Op)
}
