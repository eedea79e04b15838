package finalizeradd

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// guards is what a site lacks.
type guards struct {
	presence, deletion bool
	everyPass          bool
	// write saves the finalizer and nothing else, on every way to the site.
	write *model.Site
}

func (g *guards) note(add *model.FinalizerAdd) {
	g.presence = g.presence || add.Always || add.Raw && !add.TestsPresence
	g.deletion = g.deletion || !add.TestsDeletion
	g.everyPass = g.everyPass || add.Always
	if g.write != nil && (add.Write == nil || add.Write.Pos != g.write.Pos) {
		g.write = nil
	}
}

func (g *guards) supply(b *fix.Builder, add *model.FinalizerAdd) error {
	node, err := b.Locate(add.Site)
	if err != nil {
		return err
	}
	object, name := operands(b, node, add.Raw)
	if object == nil || !source.IsPlain(object) {
		return errors.New("the object is not a plain variable here")
	}
	var conditions, purposes []string
	if g.deletion {
		conditions, purposes = append(conditions, metadata(b, object, "DeletionTimestamp")+".IsZero()"), append(purposes, "is not being deleted")
	}
	if g.presence {
		purposes = append(purposes, "lacks it")
	}
	b.Title("Add the finalizer only if the object " + strings.Join(purposes, " and "))
	if g.presence && add.Raw {
		if name == nil || !source.IsPlain(name) {
			return errors.New("the finalizer's name would be computed twice")
		}
		contains := b.Qualified("slices", "slices", "Contains", node.Pos())
		conditions = append(conditions, fmt.Sprintf("!%s(%s, %s)", contains, metadata(b, object, "Finalizers"), b.Text(name)))
	}
	condition := strings.Join(conditions, " && ")
	if !g.presence && extendTest(b, node, object, condition) {
		return nil
	}
	stmt, rest := b.Statement(node)
	if node != stmt && !discardsResult(b, node, stmt) {
		return guardExpression(b, node, condition)
	}
	return g.guardStatements(b, add, node, rest, condition)
}

func discardsResult(b *fix.Builder, call ast.Node, stmt ast.Stmt) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	return b.Parent(call) == stmt && (stmt.Pos() == call.Pos() || ok && len(assign.Lhs) == 1 && b.Text(assign.Lhs[0]) == "_")
}

// operands returns the object and the finalizer's name, either of which may be nil.
func operands(b *fix.Builder, node ast.Node, raw bool) (object, name ast.Expr) {
	var list ast.Expr
	switch node := node.(type) {
	case *ast.CallExpr:
		if !raw {
			return node.Args[0], node.Args[1]
		}
		object, _, _ = b.Method(node)
		list = node.Args[0]
	case *ast.AssignStmt:
		if field, ok := node.Lhs[0].(*ast.SelectorExpr); ok && len(node.Lhs) == 1 {
			object, list = field.X, node.Rhs[0]
		}
	}
	if list != nil && b.Variable(list) != nil {
		if assigned := b.Assignments(b.Variable(list)); len(assigned) == 1 {
			list = assigned[0].Rhs[0]
		} else {
			list = b.Definition(b.Variable(list))
		}
	}
	if call, ok := list.(*ast.CallExpr); ok && len(call.Args) == 2 && b.Text(call.Fun) == "append" && b.MeansTheSame(call.Args[1], node.Pos()) {
		name = call.Args[1]
	}
	return object, name
}

// metadata spells a metadata field of object, by its getter if it must.
func metadata(b *fix.Builder, object ast.Expr, field string) string {
	if member, _, _ := types.LookupFieldOrMethod(b.Info.TypeOf(object), true, b.Package, field); member != nil {
		return b.Operand(object) + "." + field
	}
	return b.Operand(object) + ".Get" + field + "()"
}

// extendTest adds the condition to the presence test around the add, if there is one.
func extendTest(b *fix.Builder, node ast.Node, object ast.Expr, condition string) bool {
	stmt, _ := b.Statement(node)
	test, ok := b.Parent(b.Parent(stmt)).(*ast.IfStmt)
	if !ok || test.Else != nil || test.Init != nil || !b.MeansTheSame(object, test.Cond.Pos()) {
		return false
	}
	negation, ok := test.Cond.(*ast.UnaryExpr)
	if !ok || negation.Op != token.NOT {
		return false
	}
	for operand := range ast.Preorder(negation) {
		if expr, ok := operand.(ast.Expr); ok && b.Text(expr) == b.Operand(object) {
			b.Insert(test.Cond.Pos(), condition+" && ")
			return true
		}
	}
	return false
}

// guardExpression guards an AddFinalizer whose result is used.
func guardExpression(b *fix.Builder, add ast.Node, condition string) error {
	if condition == "" {
		return errors.New("the add is not a statement of its own")
	}
	switch parent := b.Parent(add).(type) {
	case *ast.UnaryExpr:
		b.Wrap(add, "("+condition+" && ", ")")
	case *ast.BinaryExpr:
		if parent.Op == token.LAND {
			b.Insert(add.Pos(), condition+" && ")
		} else {
			b.Wrap(add, "("+condition+" && ", ")")
		}
	default:
		b.Insert(add.Pos(), condition+" && ")
	}
	return nil
}

// guardStatements puts the add, which is rest[0], and its write under an if.
func (g *guards) guardStatements(b *fix.Builder, add *model.FinalizerAdd, node ast.Node, rest []ast.Stmt, condition string) error {
	moved := g.movable(b, rest)
	if len(moved) == 1 && g.everyPass {
		return errors.New("the write does not directly follow the add")
	}
	stmt, last := moved[0], moved[len(moved)-1]
	if g.presence && !add.Raw {
		if condition != "" {
			condition += " && "
		}
		b.Splice(stmt.Pos(), node.Pos(), "if "+condition)
		b.Insert(stmt.End(), " {")
	} else {
		b.Insert(b.LeadStart(stmt), "if "+condition+" {\n")
	}
	closing := "}"
	if _, ok := last.(*ast.ReturnStmt); ok {
		closing += "\n" + withoutWrite(b, last)
	}
	b.InsertAfter(last, closing)
	return nil
}

// movable returns the statements from the add through its write and the test of
// that write's error, or only the add if those cannot go into a block.
func (g *guards) movable(b *fix.Builder, rest []ast.Stmt) []ast.Stmt {
	if g.write == nil {
		return rest[:1]
	}
	count := 0
	for site := range g.write.Chain() {
		for i, stmt := range rest {
			if count == 0 && site.File == b.Name && b.Offset(stmt.Pos()) <= site.Offset && site.Offset < b.Offset(stmt.End()) {
				count = i + 1
			}
		}
	}
	if count < 2 || slices.ContainsFunc(rest[1:count-1], func(stmt ast.Stmt) bool { return !isLogging(b, stmt) }) {
		return rest[:1]
	}
	switch write := rest[count-1].(type) {
	case *ast.ReturnStmt:
		if withoutWrite(b, write) == "" {
			return rest[:1]
		}
	case *ast.AssignStmt:
		if count < len(rest) {
			if test, ok := rest[count].(*ast.IfStmt); ok && strings.Contains(b.Text(test.Cond), b.Text(write.Lhs[len(write.Lhs)-1])) {
				count++
			}
		}
		for _, lhs := range write.Lhs {
			id, ok := lhs.(*ast.Ident)
			if !ok || b.Info.Defs[id] == nil {
				continue
			}
			if slices.ContainsFunc(b.Uses(b.Info.Defs[id]), func(use *ast.Ident) bool { return use.Pos() > rest[count-1].End() }) {
				return rest[:1]
			}
		}
	}
	return rest[:count]
}

func isLogging(b *fix.Builder, stmt ast.Stmt) bool {
	expression, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expression.X.(*ast.CallExpr)
	return ok && b.Library(call).Op == kube.Log
}

// withoutWrite spells "return x, write()" as it is when there is nothing to write.
func withoutWrite(b *fix.Builder, stmt ast.Stmt) string {
	results := stmt.(*ast.ReturnStmt).Results
	last := results[len(results)-1]
	if !kube.IsError(b.Info.TypeOf(last)) {
		return ""
	}
	return b.Between(stmt.Pos(), last.Pos()) + "nil"
}
