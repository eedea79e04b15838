package nilmap

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
)

var (
	errAlias   = errors.New("a map that is made here would not reach the object; make it where the object's field is named")
	errNoPlace = errors.New("the statement does more than the store; make the map before it")
)

// makeMaps makes the map before each of the stores that can be the first.
func makeMaps(b *fix.Builder, stores []*store) error {
	var done []model.Pos
	for _, s := range stores {
		if slices.Contains(done, s.site.Pos) {
			continue
		}
		at, node, err := b.Locate(s.site)
		if err != nil {
			return err
		}
		if err := makeMap(at, node, mapAt(at.File, s.site.Pos)); err != nil {
			return err
		}
		done = append(done, s.site.Pos)
	}
	b.Title("Make the map if it is nil")
	b.Alters("a pass that panicked here now goes on")
	return nil
}

func makeMap(b *fix.Builder, node ast.Node, target ast.Expr) error {
	field, isField := target.(*ast.SelectorExpr)
	if !isField || !b.IsStable(field) || !reachesObject(b, field) {
		return errAlias
	}
	if line := copiedBefore(b, field); line > 0 {
		return fmt.Errorf("line %d has copied the map while it is nil, and would not get the key; make the map before that", line)
	}
	stmt, _ := b.Statement(node)
	if stmt == nil || stmt != node && b.Parent(node) != stmt {
		return errNoPlace
	}
	// A map that gets no key has to stay nil, since a comparison may tell that from an empty one.
	name := b.Text(field)
	isNeeded := name + " == nil"
	if copying, ok := node.(*ast.CallExpr); ok {
		if !b.IsMap(copying.Args[1]) || !b.IsStable(copying.Args[1]) {
			return errNoPlace
		}
		isNeeded += fmt.Sprintf(" && len(%s) > 0", b.Text(copying.Args[1]))
	}
	b.InsertBefore(stmt, fmt.Sprintf("if %s {\n%s = %s{}\n}", isNeeded, name, b.Spell(b.Info.TypeOf(field), stmt.Pos())))
	return nil
}

// copiedBefore returns a line above a store at which the same map is assigned to something else, or 0.
func copiedBefore(b *fix.Builder, field *ast.SelectorExpr) int {
	for _, use := range b.Uses(b.RootVariable(field)) {
		part, _ := b.Selected(use)
		if use.Pos() >= field.Pos() || b.Text(part) != b.Text(field) || b.IsTarget(part) {
			continue
		}
		switch b.Parent(part).(type) {
		case *ast.AssignStmt, *ast.KeyValueExpr, *ast.ValueSpec:
			return b.Line(use.Pos())
		}
	}
	return 0
}

// reachesObject reports whether an assignment to a field changes what the store was meant to, and not just a copy.
func reachesObject(b *fix.Builder, field *ast.SelectorExpr) bool {
	for expr := ast.Expr(field); ; {
		switch part := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			if selection := b.Info.Selections[part]; selection == nil || selection.Indirect() {
				return selection != nil
			}
			expr = part.X
		case *ast.IndexExpr:
			_, isSlice := b.Info.TypeOf(part.X).Underlying().(*types.Slice)
			return isSlice
		case *ast.StarExpr:
			return true
		default:
			return isUsedWhole(b, b.Variable(part), field)
		}
	}
}

// isUsedWhole reports whether a struct variable, which may be nil, is itself handed on or returned after a store. A log line does not count.
func isUsedWhole(b *fix.Builder, v *types.Var, store ast.Expr) bool {
	return v != nil && slices.ContainsFunc(b.Reads(v), func(use *ast.Ident) bool {
		part, _ := b.Selected(use)
		_, isAddress := b.Parent(part).(*ast.UnaryExpr)
		_, isStruct := b.Info.TypeOf(part).Underlying().(*types.Struct)
		stmt, _ := b.Statement(use)
		return isStruct && (use.Pos() > store.End() || isAddress) && !b.OnlyReports(stmt)
	})
}
