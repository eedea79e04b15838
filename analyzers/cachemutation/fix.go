package cachemutation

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
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errByHand = errors.New("no one place has the object before all that use it; call DeepCopy once, and go on with the copy")

// copyAfter copies at the read, so that all the code below still shares one object.
func copyAfter(b *fix.Builder, read *model.Read) error {
	if other := savedByAnotherRead(b.Result.Writes, read); other != nil {
		return fmt.Errorf("the change may be saved from the cache at %s, which a copy would not reach; pass the copy to that write", other.Short())
	}
	if read.Source != knowledge.Informer {
		return errors.New("the read is told not to copy; drop that option, or copy each item before it is changed")
	}
	for site := range read.Site.Chain() {
		at, node, err := b.Locate(site)
		if err != nil {
			return err
		}
		if fn := at.Function(node); fn.Node == node {
			return copyAsserted(at, fn.Body, func(v *types.Var) bool { return slices.Contains(at.Parameters(fn), v) })
		}
		if _, passedOn := at.Parent(node).(*ast.ReturnStmt); passedOn {
			continue
		}
		assign, ok := at.Parent(node).(*ast.AssignStmt)
		if !ok || at.Variable(assign.Lhs[0]) == nil {
			break
		}
		if err := b.Attempt(func() error { return copyVariable(at, assign) }); !errors.Is(err, errUntyped) {
			return err
		}
		return copyAsserted(at, at.Function(node).Body, func(v *types.Var) bool { return v == at.Variable(assign.Lhs[0]) })
	}
	return errByHand
}

// savedByAnotherRead returns a write of what a later read of the informer gives, if read has no write of its own.
func savedByAnotherRead(writes []*model.Write, read *model.Read) (other *model.Site) {
	for _, write := range writes {
		if write.Read == read {
			return nil
		}
		if later := write.Read; later != nil && later.Source == knowledge.Informer && later.SameObject(read) != model.No && later.Serial > read.Serial &&
			later.Site.Path()[0].Func == read.Site.Path()[0].Func {
			other = write.Site
		}
	}
	return other
}

var errUntyped = errors.New("the object's type has no DeepCopy here; copy it once it has its type")

// copyVariable copies the object, or the list of them, that assign sets.
func copyVariable(b *fix.Builder, assign *ast.AssignStmt) error {
	v := b.Variable(assign.Lhs[0])
	name, t := v.Name(), v.Type()
	text := name + " = " + name + ".DeepCopy()"
	list, isList := t.(*types.Slice)
	if isList {
		t = list.Elem()
		text = fmt.Sprintf("for %[2]s := range %[1]s {\n%[1]s[%[2]s] = %[1]s[%[2]s].DeepCopy()\n}", name, b.Unused(assign, "i", "index"))
	}
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "DeepCopy")
	if method == nil && kube.TypeName(v.Type()) != kube.RuntimeObject {
		return errUntyped
	}
	if isIdentified(b, v) {
		return fmt.Errorf("%s is compared or used as a key, and a copy is another pointer; copy it after that", name)
	}
	stmt, rest := b.Statement(assign)
	test, isInit := stmt.(*ast.IfStmt)
	uses := func(node ast.Node) bool {
		return slices.ContainsFunc(b.Uses(v), func(use *ast.Ident) bool { return source.Contains(node, use) && !source.Contains(assign, use) })
	}
	if !isInit && len(rest) > 1 {
		if next, ok := rest[1].(*ast.IfStmt); ok && !uses(next) && next.Else == nil && fix.Leaves(next.Body.List) && failsOrLacks(b, next.Cond, assign) {
			stmt, test = next, next
		}
	}
	if method == nil {
		text = name + " = " + name + ".DeepCopyObject()"
	}
	// A failed read gives nil, which only a generated DeepCopy takes.
	isChecked := test != nil && (!isInit || succeeds(b, test.Cond, assign))
	if !isList && !isChecked && (method == nil || !kube.IsKubernetes(method.Pkg().Path())) {
		text = fmt.Sprintf("if %s != nil {\n%s\n}", name, text)
	}
	switch {
	case stmt == assign || !isInit && stmt == test:
		b.InsertAfter(stmt, text)
	case isInit && test.Init == assign && assign.Tok == token.ASSIGN && !uses(test):
		b.InsertAfter(stmt, text)
	case isInit && test.Init == assign && assign.Tok == token.DEFINE && succeeds(b, test.Cond, assign) && (test.Else == nil || !uses(test.Else)):
		b.InsertFirst(test.Body, text)
	default:
		return errByHand
	}
	return nil
}

// failsOrLacks reports whether cond is "err != nil" or "!ok", for the last result of assign.
func failsOrLacks(b *fix.Builder, cond ast.Expr, assign *ast.AssignStmt) bool {
	last := b.Text(assign.Lhs[len(assign.Lhs)-1])
	return b.Text(cond) == last+" != nil" || b.Text(cond) == "!"+last
}

// succeeds reports whether cond is "err == nil" or "ok".
func succeeds(b *fix.Builder, cond ast.Expr, assign *ast.AssignStmt) bool {
	last := b.Text(assign.Lhs[len(assign.Lhs)-1])
	return b.Text(cond) == last+" == nil" || b.Text(cond) == last
}

// isIdentified reports whether the pointer in v, or one in the list v, is compared or used as a key.
func isIdentified(b *fix.Builder, v *types.Var) bool {
	return v != nil && slices.ContainsFunc(b.Uses(v), func(use *ast.Ident) bool {
		var pointer ast.Expr = use
		if item, ok := b.Parent(use).(*ast.IndexExpr); ok && item.X == use {
			pointer = item
		}
		switch parent := b.Parent(pointer).(type) {
		case *ast.RangeStmt:
			return parent.X == pointer && parent.Value != nil && isIdentified(b, b.Variable(parent.Value))
		case *ast.AssignStmt:
			if alias := b.Variable(parent.Lhs[0]); parent.Rhs[0] == pointer && alias != nil && alias.Pos() > v.Pos() {
				return isIdentified(b, alias)
			}
		}
		return dependsOnIdentity(b, pointer)
	})
}

func dependsOnIdentity(b *fix.Builder, expr ast.Expr) bool {
	switch parent := b.Parent(expr).(type) {
	case *ast.BinaryExpr:
		return !b.Info.Types[parent.X].IsNil() && !b.Info.Types[parent.Y].IsNil()
	case *ast.IndexExpr:
		return parent.Index == expr
	}
	return false
}

// copyAsserted copies where an untyped object, or an item or field of it, gets its type.
// Two assertions of one value would give two copies, and a change to one would miss the other.
func copyAsserted(b *fix.Builder, body *ast.BlockStmt, isSource func(*types.Var) bool) error {
	var assertions []*ast.TypeAssertExpr
	for node := range ast.Preorder(body) {
		if assertion, ok := node.(*ast.TypeAssertExpr); ok && comesFrom(b, assertion.X, isSource) && !dependsOnIdentity(b, assertion) {
			assertions = append(assertions, assertion)
		}
	}
	if len(assertions) == 0 {
		return errUntyped
	}
	for _, assertion := range assertions {
		if assertion.Type == nil || isUsedAgain(b, body, assertion) {
			return errByHand
		}
		assign, isAssigned := b.Parent(assertion).(*ast.AssignStmt)
		switch {
		case isAssigned && len(assign.Rhs) == 1 && b.Variable(assign.Lhs[0]) != nil && len(assign.Lhs) == 2:
			if err := copyVariable(b, assign); err != nil {
				return err
			}
		case isAssigned && slices.ContainsFunc(assign.Lhs, func(lhs ast.Expr) bool { return isIdentified(b, b.Variable(lhs)) }),
			!b.HasMethod(assertion, "DeepCopy"), isChangedAtOnce(b, assertion):
			return errByHand
		default:
			b.Insert(assertion.End(), ".DeepCopy()")
		}
	}
	return nil
}

// isChangedAtOnce reports whether the assertion begins what its statement changes, where a copy would be thrown away.
func isChangedAtOnce(b *fix.Builder, assertion ast.Expr) bool {
	switch stmt, _ := b.Statement(assertion); stmt := stmt.(type) {
	case *ast.AssignStmt:
		return assertion.End() < stmt.TokPos
	case *ast.IncDecStmt:
		return true
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		return ok && len(call.Args) > 0 && assertion.Pos() == call.Args[0].Pos() && assertion.End() < call.Args[0].End()
	}
	return false
}

// isUsedAgain reports whether the asserted value is used elsewhere, other than in a comparison before it.
func isUsedAgain(b *fix.Builder, body *ast.BlockStmt, assertion *ast.TypeAssertExpr) bool {
	for node := range ast.Preorder(body) {
		expr, ok := node.(ast.Expr)
		if !ok || expr == assertion.X || b.Text(expr) != b.Text(assertion.X) || b.RootVariable(expr) != b.RootVariable(assertion.X) {
			continue
		}
		if id, ok := expr.(*ast.Ident); ok && b.Info.Defs[id] != nil {
			continue
		}
		if other, ok := b.Parent(expr).(*ast.TypeAssertExpr); ok {
			expr = other
		}
		stmt, _ := b.Statement(expr)
		if _, isCompared := b.Parent(expr).(*ast.BinaryExpr); !b.IsLogging(stmt) && (!isCompared || expr.Pos() > assertion.Pos()) {
			return true
		}
	}
	return false
}

func comesFrom(b *fix.Builder, expr ast.Expr, isSource func(*types.Var) bool) bool {
	v := b.RootVariable(expr)
	if v == nil || isSource(v) {
		return v != nil
	}
	if v.Kind() != types.LocalVar {
		return false
	}
	loop, ok := b.At(b.Pos(v.Pos())).(*ast.RangeStmt)
	return ok && comesFrom(b, loop.X, isSource)
}
