package foreign

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// recordAtCreation gives each object that the group creates its record, so that the very first foreign key stays.
// Where that cannot be done, the first write makes the record, as it does for an object that is older than the fix.
func (e *editor) recordAtCreation(b *fix.Builder) {
	for _, creation := range e.creations {
		if creation.Call.Op == knowledge.Upsert {
			_ = b.Attempt(func() error { return e.recordInMutate(b, creation) })
			continue
		}
		if !e.recordOnTheWay(b, creation) {
			_ = b.Attempt(func() error { return e.recordByType(b, creation.Site) })
		}
	}
}

// recordOnTheWay passes over a function that creates other objects too, for the call that gives it this one.
func (e *editor) recordOnTheWay(b *fix.Builder, creation *keys.Creation) bool {
	for link := range creation.Site.Chain() {
		if e.leadsToEdits(link) {
			break
		}
		if e.createsOnlyOwn(link) && b.Attempt(func() error { return e.recordAround(b, link) }) == nil {
			return true
		}
	}
	return false
}

// recordByType is for a Create that is given objects of several types, as in a loop over all that is wanted.
func (e *editor) recordByType(b *fix.Builder, site *model.Site) error {
	at, call, err := b.Call(site)
	if err != nil {
		return err
	}
	isOfOtherGroup := func(other *keys.Creation) bool {
		return other.Site.Pos == site.Pos && other.Type == e.typeName && !slices.Contains(e.creations, other)
	}
	object := objectArgument(at, call, e.typeName)
	if object == nil || !types.IsInterface(at.Info.TypeOf(object)) || !b.Result.Program.Workloads.Has(e.typeName) || slices.ContainsFunc(e.all.observed.Creations, isOfOtherGroup) {
		return errNoPlace
	}
	name := kube.ShortName(e.typeName)
	pkg := strings.TrimSuffix(e.typeName, "."+name)
	if strings.Contains(at.Text(at.Unwrapped(call)), "."+name+"](") {
		return nil
	}
	spelled := at.Qualified(pkg, path.Base(path.Dir(pkg))+path.Base(pkg), name, call.Pos())
	return lend(at, call, object, at.Helper("RecordedAs", call.Pos())+"[*"+spelled+"]", e.mapNames(at, call.Pos()))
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
	if !isReadInto(at, object) && !e.isWrittenAgain(at, call, object) {
		return lend(at, call, object, at.Helper("Recorded", call.Pos()), e.mapNames(at, call.Pos()))
	}
	// The variable goes on to stand for the live object, so it keeps its record.
	stmt, _ := at.Statement(call)
	if at.Holds(object, stmt.Pos()) != nil {
		return errNoPlace
	}
	record := fmt.Sprintf("%s(%s, ", at.Helper("RecordIfNew", stmt.Pos()), at.Text(object))
	if !strings.Contains(at.Text(at.Parent(stmt)), record) {
		at.InsertBefore(stmt, record+e.mapNames(at, stmt.Pos())+")")
	}
	return nil
}

// isWrittenAgain reports whether the statements after a Create update the object that it has stored.
func (e *editor) isWrittenAgain(b *fix.Builder, create *ast.CallExpr, object ast.Expr) bool {
	_, rest := b.Statement(create)
	return source.IsPlain(object) && slices.ContainsFunc(rest, func(stmt ast.Stmt) bool {
		return slices.ContainsFunc(fix.Calls(stmt), func(call *ast.CallExpr) bool {
			library, written := b.Library(call), objectArgument(b, call, e.typeName)
			isOverLive := slices.ContainsFunc(e.saves, func(save *keys.Save) bool { return save.Fresh && save.Site.Pos == b.Pos(call.Lparen) })
			return library.Op == knowledge.Update && !library.Status && written != nil && b.Text(written) == b.Text(object) && !isOverLive
		})
	})
}

// isReadInto reports whether an object's variable is also what a Get in the same function fills.
func isReadInto(b *fix.Builder, object ast.Expr) bool {
	return source.IsPlain(object) && slices.ContainsFunc(fix.Calls(b.Function(object).Body), func(call *ast.CallExpr) bool {
		return b.Library(call).Op == knowledge.Get && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			return b.Text(arg) == b.Text(object) && b.RootVariable(source.Pointee(arg)) == b.RootVariable(source.Pointee(object))
		})
	})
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
