package maporder

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var (
	errNoOrder = errors.New("the keys are not plain strings or integers; sort the list after the loop")
	errChanged = errors.New("the loop may change the map, which sorted keys would not show; sort the list after the loop")
)

func sortKeys(b *fix.Builder, site *model.Site, from disorder) error {
	if from == cachedList {
		return errors.New("only the author knows which order is meant; sort the items by name after the List")
	}
	at, node, err := b.Locate(site)
	if err != nil {
		return err
	}
	b.Title("Range over the sorted keys")
	if call, ok := node.(*ast.CallExpr); ok && from == setMembers {
		return sortMembers(at, call)
	} else if ok {
		return sortIterator(at, call)
	}
	loop, ok := node.(*ast.RangeStmt)
	if !ok || loop.Tok != token.DEFINE || len(loop.Body.List) == 0 {
		return errors.New("the loop does not declare its own variables; sort the list after it")
	}
	entries, ok := at.Info.TypeOf(loop.X).Underlying().(*types.Map)
	if !ok || !isOrdered(entries.Key()) {
		return errNoOrder
	}
	if mayChange(at, loop.Body, loop.X) {
		return errChanged
	}
	return rangeOverKeys(at, loop)
}

func rangeOverKeys(b *fix.Builder, loop *ast.RangeStmt) error {
	key, entries := b.Text(loop.Key), b.Text(loop.X)
	if key == "_" {
		key = b.Fresh(loop, "key")
	}
	if loop.Value != nil && b.Text(loop.Value) != "_" {
		value, first := b.Text(loop.Value), loop.Body.List[0]
		if b.Info.Scopes[loop.Body].Lookup(value) != nil {
			return fmt.Errorf("the loop's body declares %s again; rename one of them, and run again", value)
		}
		if !source.IsPlain(loop.X) || b.Holds(loop.X, loop.Body.Rbrace) != nil || !b.MeansTheSame(loop.X, first.Pos()) {
			if _, labelled := b.Parent(loop).(*ast.LabeledStmt); labelled {
				return errors.New("the map would be computed twice; give it a name, and run again")
			}
			entries = b.Fresh(loop, "entries")
			b.InsertBefore(loop, entries+" := "+b.Text(loop.X))
		} else if _, isPointer := loop.X.(*ast.StarExpr); isPointer {
			entries = "(" + entries + ")"
		}
		b.InsertFirst(loop.Body, fmt.Sprintf("%s := %s[%s]", value, entries, key))
	}
	var sorted string
	if at := loop.Pos(); b.GoAtLeast("1.23") {
		sorted = b.Qualified("slices", "slices", "Sorted", at) + "(" + b.Qualified("maps", "maps", "Keys", at) + "(" + entries + "))"
	} else {
		sorted = b.Helper("SortedKeys", at) + "(" + entries + ")"
	}
	b.Splice(loop.Key.Pos(), loop.X.End(), "_, "+key+" := range "+sorted)
	return nil
}

// mayChange reports whether body may remove entries of a map, under any name, or replace what holds it.
func mayChange(b *fix.Builder, body *ast.BlockStmt, entries ast.Expr) bool {
	t, holder := b.Info.TypeOf(entries).Underlying(), b.RootVariable(entries)
	reaches := func(operand ast.Expr) bool {
		_, isBasic := b.Info.TypeOf(operand).Underlying().(*types.Basic)
		return types.Identical(b.Info.TypeOf(operand).Underlying(), t) && !isMadeHere(b, operand, entries) || !isBasic && holder != nil && b.Variable(source.Pointee(operand)) == holder
	}
	for _, call := range fix.Calls(body) {
		if b.CallPurity(call) != knowledge.Effects || b.Library(call).Op == knowledge.Log {
			continue
		}
		if holder != nil && holder.Kind() == types.PackageVar && b.Library(call).Op == knowledge.Unknown && !isBuiltin(b, call) {
			return true
		}
		receiver, _, isMethod := b.Method(call)
		isClosure := b.Variable(call.Fun) != nil && b.Variable(call.Fun).Kind() == types.LocalVar
		if isClosure && mayChangeIn(b, b.Definition(b.Variable(call.Fun)), body, entries) || isMethod && reaches(receiver) || slices.ContainsFunc(call.Args, reaches) {
			return true
		}
	}
	return false
}

func isBuiltin(b *fix.Builder, call *ast.CallExpr) bool { return b.Info.Types[call.Fun].IsBuiltin() }

// mayChangeIn is mayChange for a local function, which is unknown unless it is a literal.
func mayChangeIn(b *fix.Builder, function ast.Expr, from *ast.BlockStmt, entries ast.Expr) bool {
	literal, ok := function.(*ast.FuncLit)
	return !ok || literal.Body != from && mayChange(b, literal.Body, entries)
}

// isMadeHere reports whether operand is a new local map, and so not the one that is ranged over.
func isMadeHere(b *fix.Builder, operand, entries ast.Expr) bool {
	v := b.Variable(operand)
	definition := b.Definition(v)
	call, isCall := definition.(*ast.CallExpr)
	_, isLiteral := definition.(*ast.CompositeLit)
	return (isLiteral || isCall && b.Callee(call) == "make") && v != b.Variable(entries) && b.Variable(b.Definition(b.Variable(entries))) != v
}

// sortIterator sorts what maps.Keys or maps.Values gives.
func sortIterator(b *fix.Builder, call *ast.CallExpr) error {
	sequence, ok := b.Info.TypeOf(call).(*types.Named)
	if !ok || sequence.TypeArgs().Len() != 1 || !isOrdered(sequence.TypeArgs().At(0)) {
		return errNoOrder
	}
	sorted := b.Qualified("slices", "slices", "Sorted", call.Pos())
	switch parent := b.Parent(call).(type) {
	case *ast.RangeStmt:
		if mayChange(b, parent.Body, call.Args[0]) {
			return errChanged
		}
		if parent.Key != nil {
			b.Insert(parent.Key.Pos(), "_, ")
		}
		b.Wrap(call, sorted+"(", ")")
		return nil
	case *ast.CallExpr:
		if b.Library(parent).Op == knowledge.Same && b.Callee(parent) == "Collect" {
			b.Replace(parent.Fun, sorted)
			return nil
		}
	}
	return errors.New("the iterator is used elsewhere; collect it with slices.Sorted")
}

// sortMembers sorts what a set's UnsortedList gives.
func sortMembers(b *fix.Builder, call *ast.CallExpr) error {
	list, ok := b.Info.TypeOf(call).Underlying().(*types.Slice)
	if !ok || !isOrdered(list.Elem()) || !b.GoAtLeast("1.23") {
		return errors.New("the members cannot be sorted in place here; sort the list after this call")
	}
	b.Title("Sort the members of the set")
	b.Wrap(call, b.Qualified("slices", "slices", "Sorted", call.Pos())+"("+b.Qualified("slices", "slices", "Values", call.Pos())+"(", "))")
	return nil
}

// isOrdered leaves out floats, since a NaN key cannot be looked up.
func isOrdered(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsString|types.IsInteger) != 0
}
