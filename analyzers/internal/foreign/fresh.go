package foreign

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// A desired object that is written as it is gets its keys on loan, for that one write.

var errNoLive = errors.New("no variable holds the live object at the write; keep a copy of it, and run again")

// mergeIntoFresh gives a fresh object the live one's foreign keys while it is written over that.
func (e *editor) mergeIntoFresh(b *fix.Builder, save *keys.Save) error {
	at, call, err := b.Call(save.Site)
	if err != nil {
		return err
	}
	fresh := objectArgument(at, call, save.Read.Type)
	if fresh == nil {
		return errNoLive
	}
	var live string
	if named := liveAt(at, call, save); named != nil && at.Text(named) != at.Text(source.Pointee(fresh)) {
		live = at.Address(named)
	} else if save.Read.Site.Pos != save.Site.Pos {
		return errNoLive
	} else if live, err = readFirst(at, call, fresh, save); err != nil {
		return err
	}
	return lend(at, call, fresh, at.Helper("Merged", call.Pos()), live+", "+e.mapNames(at, call.Pos()))
}

// objectArgument returns the argument of a call that can be an object of the named type, or nil.
func objectArgument(b *fix.Builder, call *ast.CallExpr, typeName string) ast.Expr {
	if i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return isHolder(b, arg, typeName) }); i >= 0 {
		return call.Args[i]
	}
	return nil
}

// lend has a helper give keys to the object of a write, for as long as that takes. rest is what the helper takes after the object.
func lend(b *fix.Builder, write *ast.CallExpr, object ast.Expr, helper, rest string) error {
	opening := helper + "("
	// A clientset leaves its argument alone, and nothing can look at an object that has no name.
	if b.Library(write).Typed || !source.IsPlain(object) {
		b.Wrap(object, opening, ", "+rest+").Copy()")
		return nil
	}
	switch b.Parent(write).(type) {
	case *ast.DeferStmt, *ast.GoStmt:
		return errors.New("the write is the deferred call itself; put it in a function literal, and run again")
	}
	b.Wrap(write, fmt.Sprintf("%s%s, %s).During(", opening, b.Text(object), rest), ")")
	return nil
}

// readFirst reads an object that the code writes over unseen, and returns the name of the variable.
func readFirst(b *fix.Builder, write *ast.CallExpr, fresh ast.Expr, save *keys.Save) (string, error) {
	stmt, _ := b.Statement(write)
	client, _, isMethod := b.Method(write)
	pointer, isPointer := b.Info.TypeOf(fresh).(*types.Pointer)
	if !isMethod || !isPointer || b.Library(write).Typed || !b.HasMethod(client, "Get") {
		return "", errNoLive
	}
	for _, operand := range []ast.Expr{client, write.Args[0], fresh} {
		if b.Holds(operand, stmt.Pos()) != nil {
			return "", errNoLive
		}
	}
	name := b.Fresh(write, "live", "stored")
	key := b.Qualified(kube.ClientPackage, "client", "ObjectKeyFromObject", stmt.Pos())
	b.InsertBefore(stmt, fmt.Sprintf("%s := &%s{}\n_ = %s.Get(%s, %s(%s), %[1]s) // if this fails, no key counts as foreign",
		name, b.Spell(pointer.Elem(), stmt.Pos()), b.Text(client), b.Text(write.Args[0]), key, b.Text(fresh)))
	if !isWatched(b, save.Root, save.Read.Type) {
		b.Alters(fmt.Sprintf("the %s is now read first, which starts an informer that needs list and watch", kube.ShortName(save.Read.Type)))
	}
	return name, nil
}

// isWatched reports whether a root's controller is seen to watch a type, so that its cache has such objects already.
func isWatched(b *fix.Builder, root *model.Root, typeName string) bool {
	return slices.ContainsFunc(b.Result.Link.Controllers, func(c *model.Controller) bool {
		_, leadsToRoot := c.Wrapped[root.ID]
		return leadsToRoot && slices.ContainsFunc(c.Watches, func(w *model.Watch) bool { return w.Type == typeName })
	})
}

// liveAt returns how the function of a write names the live object, or nil.
func liveAt(b *fix.Builder, write *ast.CallExpr, save *keys.Save) ast.Expr {
	fn, depth := b.Function(write), len(save.Site.Path())-1
	stmt, _ := b.Statement(write)
	var live ast.Expr
	if read, ok := linkAt(b, fn, depth, save.Site, save.Read.Site).(*ast.CallExpr); ok {
		if assign, ok := b.Parent(read).(*ast.AssignStmt); ok && isHolder(b, assign.Lhs[0], save.Read.Type) {
			if b.HoldsSince(assign, assign.Lhs[0], stmt.Pos()) != nil {
				return nil
			}
			return assign.Lhs[0]
		}
		live = onlyHolder(b, read, save.Read.Type)
		if live == nil && b.Library(read).Op == knowledge.Get {
			live = holderOf(b, objectArgument(b, read, save.Read.Type), save.Read.Type) // the key is taken from another object
		}
	} else {
		live = versionSource(b, fn, write, save.Read.Type)
	}
	if live == nil || b.Holds(live, stmt.Pos()) != nil {
		return nil
	}
	return live
}

// versionSource returns the object whose resourceVersion is read before the write, or nil.
func versionSource(b *fix.Builder, fn source.Function, write *ast.CallExpr, typeName string) ast.Expr {
	var found ast.Expr
	for node := range ast.Preorder(fn.Body) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || selector.Pos() > write.Pos() || strings.TrimPrefix(selector.Sel.Name, "Get") != kube.ShortName(kube.Version) {
			continue
		}
		if !b.IsTarget(selector) {
			found = holderOf(b, selector.X, typeName)
		}
	}
	return found
}
