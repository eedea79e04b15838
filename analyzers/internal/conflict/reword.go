package conflict

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Neither edit here turns %v into %w. That would let every error through, and a
// caller's IgnoreNotFound would then swallow one that it returns today.

// keepConflict lets the helper package, and no other code, see a Conflict that the call at site makes a new error of.
func keepConflict(b *fix.Builder, site *model.Site) error {
	at, call, cause, err := rewording(b, site)
	if err != nil {
		return err
	}
	if !kube.IsError(at.Info.TypeOf(call)) {
		return errStaysText(site)
	}
	at.Wrap(call, fmt.Sprintf("%s(%s, ", at.Helper("KeepConflict", call.Pos()), cause.Name()), ")")
	return nil
}

// isInComplaint reports whether a site is within the arguments of one of the complaints.
func isInComplaint(b *fix.Builder, site *model.Site, complaints []*model.Site) bool {
	at, node, err := b.Locate(site)
	return err == nil && slices.ContainsFunc(complaints, func(complaint *model.Site) bool {
		return complaint.File == site.File && source.Contains(at.At(complaint.Pos), node)
	})
}

// ReturnFirst returns a Conflict as it is, ahead of the statement at site that makes text of every error.
func ReturnFirst(b *fix.Builder, site *model.Site) error {
	at, call, cause, err := rewording(b, site)
	if err != nil {
		return err
	}
	stmt, _ := at.Statement(call)
	ret, ok := stmt.(*ast.ReturnStmt)
	if !ok || !at.HasNoEffects(ret) || ret.Results[len(ret.Results)-1].Pos() > call.Pos() {
		return errStaysText(site)
	}
	isConflict := at.Qualified(kube.ErrorsPackage, "apierrors", "IsConflict", ret.Pos())
	at.InsertBefore(ret, fmt.Sprintf("if %s(%s) {\n%s\n}", isConflict, cause.Name(), at.ReturnLike(ret, cause.Name())))
	return nil
}

func errStaysText(site *model.Site) error {
	return fmt.Errorf("the error is turned into text at %s in a way that cannot be rewritten; wrap it with %%w", site.Short())
}

// rewording returns the call at site, and the one variable whose error it takes the text of.
func rewording(b *fix.Builder, site *model.Site) (*fix.Builder, *ast.CallExpr, *types.Var, error) {
	at, call, err := b.Call(site)
	if err != nil {
		return nil, nil, nil, err
	}
	causes := errorsIn(at, call, call)
	if len(causes) != 1 {
		return nil, nil, nil, errStaysText(site)
	}
	return at, call, causes[0], nil
}

// errorsIn returns the function's error variables that node names, or whose text it has from
// another variable. Each still holds that error at use.
func errorsIn(b *fix.Builder, node, use ast.Node) []*types.Var {
	var found []*types.Var
	for inner := range ast.Preorder(node) {
		id, ok := inner.(*ast.Ident)
		if !ok {
			continue
		}
		v := b.Variable(id)
		if v == nil || v.IsField() || v.Kind() == types.PackageVar {
			continue
		}
		var named []*types.Var
		if _, isText := v.Type().Underlying().(*types.Basic); isText && b.Definition(v) != nil {
			named = errorsIn(b, b.Definition(v), use)
		} else if isErrorAt(b, id) && (node == use || b.Holds(id, use.Pos()) == nil) {
			named = append(named, v)
		}
		for _, v := range named {
			if !slices.Contains(found, v) {
				found = append(found, v)
			}
		}
	}
	return found
}

// isErrorAt reports whether a variable can be passed as an error. A pointer of the module's own error type must not be nil.
func isErrorAt(b *fix.Builder, id *ast.Ident) bool {
	t := b.Info.TypeOf(id)
	implements := types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
	return implements && (types.IsInterface(t) || b.OnFailureOf(id, id) != nil)
}
