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
	return lend(at, call, fresh, "Merged", live+", "+e.mapNames(at, call.Pos()))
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
	opening := b.Helper(helper, write.Pos()) + "("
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

// recordAtCreation gives each object that the group creates its record, so that the very first foreign key stays.
// Where that cannot be done, the first write makes the record, as it does for an object that is older than the fix.
func (e *editor) recordAtCreation(b *fix.Builder) {
	for _, creation := range e.creations {
		if creation.Call.Op == knowledge.Upsert {
			_ = b.Attempt(func() error { return e.recordInMutate(b, creation) })
			continue
		}
		// A function that creates other objects too is passed over, for the call that gives it this one.
		for link := range creation.Site.Chain() {
			if e.leadsToEdits(link) || e.createsOnlyOwn(link) && b.Attempt(func() error { return e.recordAround(b, link) }) == nil {
				break
			}
		}
	}
}

var errNoPlace = errors.New("there is no place for the record")

func (e *editor) recordAround(b *fix.Builder, site *model.Site) error {
	at, call, err := b.Call(site)
	if err != nil {
		return err
	}
	object := objectArgument(at, call, e.typeName)
	if object == nil || !kube.IsError(at.Info.TypeOf(call)) && !at.Library(call).Typed {
		return errNoPlace
	}
	for _, around := range append(fix.Calls(object), at.Unwrapped(call)) {
		if strings.Contains(at.Text(around), ".Recorded(") {
			return nil
		}
	}
	return lend(at, call, object, "Recorded", e.mapNames(at, call.Pos()))
}

// createsOnlyOwn reports whether all that is created by way of a call belongs to the group.
func (e *editor) createsOnlyOwn(call *model.Site) bool {
	return !slices.ContainsFunc(e.all.observed.Creations, func(other *keys.Creation) bool {
		return passesThrough(other.Site, call) && !slices.Contains(e.creations, other)
	})
}

// leadsToEdits reports whether a call does more with the keys than create the object.
func (e *editor) leadsToEdits(call *model.Site) bool {
	return changesParts(e.Group, call) || slices.ContainsFunc(e.comparisons, func(c *keys.Comparison) bool { return passesThrough(c.Site, call) })
}

func passesThrough(site, call *model.Site) bool {
	return slices.ContainsFunc(site.Path(), func(link *model.Site) bool { return link.Pos == call.Pos })
}

// recordInMutate is for CreateOrUpdate, whose function may leave a new object as it was built.
func (e *editor) recordInMutate(b *fix.Builder, creation *keys.Creation) error {
	at, call, err := b.Call(creation.Site)
	if err != nil {
		return err
	}
	mutate, ok := definition(at, call.Args[len(call.Args)-1]).(*ast.FuncLit)
	object := objectArgument(at, call, e.typeName)
	if !ok || object == nil || !e.createsOnlyOwn(creation.Site) || at.Holds(object, mutate.Body.Lbrace+1) != nil {
		return errNoPlace
	}
	// A window that every run of the function opens makes the record by itself.
	for _, w := range e.windows {
		index := slices.Index(mutate.Body.List, w.first)
		if index >= 0 && !slices.ContainsFunc(mutate.Body.List[:index], mayReturn) {
			return nil
		}
	}
	if start := mutate.Body.Lbrace + 1; !strings.Contains(at.Text(mutate), ".RecordIfNew(") {
		at.InsertFirst(mutate.Body, fmt.Sprintf("defer %s(%s, %s)", at.Helper("RecordIfNew", start), at.Text(object), e.mapNames(at, start)))
	}
	return nil
}

func mayReturn(stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		if _, ok := node.(*ast.ReturnStmt); ok {
			return true
		}
	}
	return false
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
