package emptypatch

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errByHand = errors.New("the base cannot be taken earlier from here; copy the object before its first change, and pass that")

// copyFirst takes the base before the first change.
func copyFirst(b *fix.Builder, patch *sentPatch) error {
	at, call, err := b.Call(patch.Site)
	if err != nil {
		return err
	}
	if patch.Maker != knowledge.MergeFrom {
		return errors.New("the base is not given to MergeFrom; make the helper, or the copy, before the first change")
	}
	if patch.FirstChange == nil {
		return errors.New("no change to the object is in sight; copy it before its first change, and pass that")
	}
	b.Title("Copy the base before the object is changed")
	b.Alters("the patch now saves every change that is made after the copy")
	base := call.Args[0]
	if patch.LateCopy != nil {
		return moveCopy(at, base, patch)
	}
	if !source.IsPlain(base) {
		return errByHand
	}
	copied := at.Operand(base) + ".DeepCopy()"
	if !at.HasMethod(base, "DeepCopy") {
		copied = at.Operand(base) + ".DeepCopyObject().(" + at.Qualified(kube.ClientPackage, "client", "Object", base.Pos()) + ")"
	}
	if patch.ChangedBefore {
		return hoist(at, base, base, copied, patch)
	}
	// The patch may be made before a read, or be sent again after one.
	if sent := at.LinkIn(call, patch.Sent); sent == nil || isRefreshed(at, call, sent.Pos(), patch) {
		return errByHand
	}
	at.Replace(base, copied)
	return nil
}

// moveCopy takes a late copy earlier, if only the patch looks at it.
func moveCopy(b *fix.Builder, base ast.Expr, patch *sentPatch) error {
	copied, ok := b.LinkIn(base, patch.LateCopy).(*ast.CallExpr)
	if !ok || b.Pos(copied.Lparen) != patch.LateCopy.Pos {
		return errByHand
	}
	object, _, _ := b.Method(copied)
	if object == nil {
		return errByHand
	}
	if source.Contains(base, copied) {
		return hoist(b, object, base, b.Text(base), patch)
	}
	stmt, _ := b.Statement(copied)
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 || !b.IsStable(assign.Rhs[0]) || b.Variable(assign.Lhs[0]) == nil {
		return errByHand
	}
	if slices.ContainsFunc(b.Reads(b.Variable(assign.Lhs[0])), func(use *ast.Ident) bool { return !source.Contains(base, use) && !source.Contains(assign, base) }) {
		return fmt.Errorf("other code reads %s, and would see an older object; give the patch a copy of its own, taken before the first change", b.Text(assign.Lhs[0]))
	}
	first, err := statementBefore(b, object, patch)
	if err != nil {
		return err
	}
	name := b.Text(assign.Lhs[0])
	if assign.Tok != token.DEFINE || b.Parent(assign) != b.Parent(first) || b.Lookup(name, first.Pos()) != nil {
		return hoist(b, object, assign.Rhs[0], b.Text(assign.Rhs[0]), patch)
	}
	b.InsertBefore(first, b.Remove(assign))
	return nil
}

// hoist gives text a name before the first change to object, and puts that name in the place of replaced.
func hoist(b *fix.Builder, object, replaced ast.Expr, text string, patch *sentPatch) error {
	first, err := statementBefore(b, object, patch)
	if err != nil {
		return err
	}
	name := b.Fresh(object, "base")
	b.InsertBefore(first, name+" := "+text)
	b.Replace(replaced, name)
	return nil
}

// statementBefore returns the statement that makes the first change, in a block that also holds object.
func statementBefore(b *fix.Builder, object ast.Expr, patch *sentPatch) (ast.Stmt, error) {
	change := b.LinkIn(object, patch.FirstChange)
	if change == nil {
		return nil, errors.New("the first change is made in another function; copy the object before that, and use the copy as the base")
	}
	stmt, _ := b.Statement(change)
	for !source.Contains(b.Parent(stmt), object) || source.Statements(stmt) != nil {
		stmt, _ = b.Statement(b.Parent(stmt))
	}
	if stmt.End() > object.Pos() || b.Holds(object, stmt.Pos()) != nil || isRefreshed(b, stmt, object.Pos(), patch) {
		return nil, errByHand
	}
	// In a loop, each turn's patch would repeat those of the turns before it.
	for _, node := range b.Around(object.Pos()) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if !source.Contains(node, stmt) {
				return nil, errByHand
			}
		}
	}
	return stmt, nil
}

// isRefreshed reports whether the object is read or written from one node on, up to a position.
func isRefreshed(b *fix.Builder, from ast.Node, to token.Pos, patch *sentPatch) bool {
	return slices.ContainsFunc(patch.Refreshes, func(site *model.Site) bool {
		node := b.LinkIn(from, site)
		return node != nil && from.Pos() <= node.Pos() && node.Pos() < to
	})
}
