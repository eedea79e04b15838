package fix

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Holds returns an error unless expr, written at pos, would have the very value
// that it has where it stands. Being in scope is not enough.
func (b *Builder) Holds(expr ast.Expr, pos token.Pos) error {
	return b.holdsBetween(expr, pos, min(expr.Pos(), pos), max(expr.Pos(), pos))
}

// HoldsSince is Holds for the value that an assignment gives to expr.
func (b *Builder) HoldsSince(assign *ast.AssignStmt, expr ast.Expr, pos token.Pos) error {
	return b.holdsBetween(expr, pos, assign.End(), pos)
}

func (b *Builder) holdsBetween(expr ast.Expr, pos, from, to token.Pos) error {
	if !b.IsStable(expr) || !b.MeansTheSame(expr, pos) {
		return fmt.Errorf("%s cannot be written at line %d", b.Text(expr), b.Line(pos))
	}
	reach := b.reach(from, to)
	for _, named := range valuesIn(expr) {
		for _, target := range b.targets(b.RootVariable(named)) {
			changes := strings.HasPrefix(b.Text(named)+".", b.Text(target)+".")
			stmt, _ := b.Statement(target)
			if assign, ok := b.Parent(target).(*ast.AssignStmt); ok {
				stmt = assign
			}
			// A closure may run, and an address be used, at any time.
			_, isAddress := b.Parent(target).(*ast.UnaryExpr)
			elsewhere := isAddress || !source.Contains(b.Function(target).Node, expr) && b.Declaration(target) == b.Declaration(expr)
			if changes && (elsewhere || stmt != nil && from < stmt.End() && stmt.End() <= reach) {
				return fmt.Errorf("%s is set again at line %d", b.Text(target), b.Line(target.Pos()))
			}
		}
	}
	return nil
}

// reach returns how far the code can get after from before it is at to: a loop
// or a closure around to may run what follows first.
func (b *Builder) reach(from, to token.Pos) token.Pos {
	for _, node := range b.Around(to) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			if node.Pos() > from {
				to = max(to, node.End())
			}
		}
	}
	return to
}

// valuesIn returns the variables and fields whose values expr depends on. The address of a variable is not one.
func valuesIn(expr ast.Expr) []ast.Expr {
	var found []ast.Expr
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.UnaryExpr:
			_, isVariable := node.X.(*ast.Ident)
			return node.Op != token.AND || !isVariable
		case *ast.Ident:
			found = append(found, node)
		case *ast.SelectorExpr:
			found = append(found, node)
		}
		return true
	})
	return found
}

// targets returns the expressions, starting at v, that are assigned to. A pointer whose address is taken counts.
func (b *Builder) targets(v *types.Var) []ast.Expr {
	if v == nil || v.IsField() {
		return nil
	}
	var found []ast.Expr
	for _, use := range b.Uses(v) {
		var expr ast.Expr = use
		for selector, ok := b.Parent(expr).(*ast.SelectorExpr); ok && selector.X == expr; selector, ok = b.Parent(expr).(*ast.SelectorExpr) {
			expr = selector
		}
		isTarget := false
		switch parent := b.Parent(expr).(type) {
		case *ast.AssignStmt:
			isTarget = slices.Contains(parent.Lhs, expr)
		case *ast.IncDecStmt:
			isTarget = true
		case *ast.RangeStmt:
			isTarget = parent.X != expr
		case *ast.UnaryExpr:
			_, isStruct := b.Info.TypeOf(expr).Underlying().(*types.Struct)
			isTarget = parent.Op == token.AND && !isStruct
		}
		if isTarget && b.Function(expr).Node != nil {
			found = append(found, expr)
		}
	}
	return found
}

// Reads returns the uses of a variable that are not assignments to it.
func (b *Builder) Reads(v *types.Var) []*ast.Ident {
	return slices.DeleteFunc(slices.Clone(b.Uses(v)), func(use *ast.Ident) bool { return b.IsTarget(use) })
}

// Address spells a pointer to an object, given it or a pointer to it.
func (b *Builder) Address(object ast.Expr) string {
	if _, isStruct := b.Info.TypeOf(object).Underlying().(*types.Struct); isStruct {
		return "&" + b.Text(object)
	}
	return b.Text(object)
}

// Metadata spells a field of an object's metadata, or its getter where the type has no such field.
func (b *Builder) Metadata(object ast.Expr, field string) string {
	if member, _, _ := types.LookupFieldOrMethod(b.Info.TypeOf(object), true, b.Package, field); member != nil {
		return b.Operand(object) + "." + field
	}
	return b.Operand(object) + ".Get" + field + "()"
}

// Selected returns the part of a variable that one of its uses goes on to name, and the fields on the way to that.
func (b *Builder) Selected(use *ast.Ident) (part ast.Expr, path string) {
	for part = use; ; {
		switch parent := b.Parent(part).(type) {
		case *ast.SelectorExpr:
			if selection := b.Info.Selections[parent]; selection == nil || selection.Kind() != types.FieldVal {
				return part, kube.Display(path)
			}
			part, path = parent, kube.Join(path, parent.Sel.Name)
		case *ast.IndexExpr:
			if parent.X != part {
				return part, kube.Display(path)
			}
			part = parent
		default:
			return part, kube.Display(path)
		}
	}
}
