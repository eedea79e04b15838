// Package cachemutation finds changes to objects that belong to an informer's cache.
package cachemutation

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "cachemutation", Page: page, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	reads := map[model.Pos][]*model.Read{}
	for _, change := range pass.Model.SharedChanges {
		at := change.Site.Pos
		if !slices.ContainsFunc(reads[at], func(read *model.Read) bool { return read.Site.Pos == change.Read.Site.Pos }) {
			reads[at] = append(reads[at], change.Read)
		}
		pass.Report(rule.Finding{
			Site: change.Site,
			Message: fmt.Sprintf("%s is the informer's own (%s) and is changed without DeepCopy; every reader of the cache sees the change, saved or not",
				rule.Object(change.Read), pass.Where(change.Read.Site, change.Site)),
			Evidence: []rule.Evidence{rule.ReadEvidence(change.Read)},
			Fix: func(b *fix.Builder) error {
				b.Title("Deep-copy the object where it is read")
				for _, read := range reads[at] {
					if err := copyAfter(b, read); err != nil {
						return err
					}
				}
				return nil
			},
		})
	}
}

// copyAfter copies at the read, so that all the code below still shares one object.
func copyAfter(b *fix.Builder, read *model.Read) error {
	for site := range read.Site.Chain() {
		node, err := b.Locate(site)
		if err != nil {
			return err
		}
		if fn := b.Function(node); fn.Node == node {
			return copyAsserted(b, fn.Body, func(v *types.Var) bool { return v.Kind() == types.ParamVar })
		}
		if _, passedOn := b.Parent(node).(*ast.ReturnStmt); passedOn {
			continue
		}
		assign, ok := b.Parent(node).(*ast.AssignStmt)
		if !ok || b.Variable(assign.Lhs[0]) == nil {
			break
		}
		if err := copyVariable(b, assign); err == nil {
			return nil
		}
		return copyAsserted(b, b.Function(node).Body, func(v *types.Var) bool { return v == b.Variable(assign.Lhs[0]) })
	}
	return errors.New("the object is not read into a variable")
}

// copyVariable copies the object, or the list of them, that assign sets.
func copyVariable(b *fix.Builder, assign *ast.AssignStmt) error {
	name, t := b.Text(assign.Lhs[0]), b.Info.TypeOf(assign.Lhs[0])
	text := name + " = " + name + ".DeepCopy()"
	if list, ok := t.(*types.Slice); ok {
		t = list.Elem()
		text = fmt.Sprintf("for %[2]s := range %[1]s {\n%[1]s[%[2]s] = %[1]s[%[2]s].DeepCopy()\n}", name, b.Fresh("i", assign))
	}
	stmt, rest := b.Statement(assign)
	errorTest := followingTest(b, assign, rest)
	if method, _, _ := types.LookupFieldOrMethod(t, false, nil, "DeepCopy"); method == nil {
		// Unlike DeepCopy, this panics on the nil that comes with an error.
		if kube.TypeName(b.Info.TypeOf(assign.Lhs[0])) != kube.RuntimeObject || errorTest == nil {
			return errors.New("the object's type has no DeepCopy")
		}
		text = name + " = " + name + ".DeepCopyObject()"
	}
	if test, ok := stmt.(*ast.IfStmt); ok && test.Init == assign {
		if len(test.Body.List) == 0 || test.Else != nil || strings.Contains(b.Text(test.Cond), "!") {
			return errors.New("the object is read in the head of an if statement")
		}
		b.Insert(b.LeadStart(test.Body.List[0]), text+"\n")
		return nil
	}
	if stmt != assign {
		return errors.New("the object is read in the head of a statement")
	}
	if errorTest != nil {
		stmt = errorTest
	}
	b.InsertAfter(stmt, text)
	return nil
}

// followingTest returns the if statement after a read that leaves on failure and does not use the object.
func followingTest(b *fix.Builder, assign *ast.AssignStmt, rest []ast.Stmt) ast.Stmt {
	if len(rest) < 2 || rest[0] != assign {
		return nil
	}
	test, ok := rest[1].(*ast.IfStmt)
	usesObject := func(use *ast.Ident) bool { return source.Contains(rest[1], use) }
	if !ok || !strings.HasSuffix(b.Text(test.Cond), "!= nil") || slices.ContainsFunc(b.Uses(b.Variable(assign.Lhs[0])), usesObject) {
		return nil
	}
	if len(test.Body.List) > 0 {
		switch test.Body.List[len(test.Body.List)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return test
		}
	}
	return nil
}

// copyAsserted copies where an untyped object, or an item or field of it, gets its type.
func copyAsserted(b *fix.Builder, body *ast.BlockStmt, isSource func(*types.Var) bool) error {
	err := errors.New("the object's type is not known where it is read")
	for node := range ast.Preorder(body) {
		assertion, ok := node.(*ast.TypeAssertExpr)
		if !ok || assertion.Type == nil || !comesFrom(b, assertion.X, isSource) {
			continue
		}
		if assign, ok := b.Parent(assertion).(*ast.AssignStmt); ok && len(assign.Lhs) == 2 {
			err = copyVariable(b, assign)
		} else if b.HasMethod(assertion, "DeepCopy") {
			b.Insert(assertion.End(), ".DeepCopy()")
			err = nil
		}
	}
	return err
}

func comesFrom(b *fix.Builder, expr ast.Expr, isSource func(*types.Var) bool) bool {
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		return comesFrom(b, expr.X, isSource)
	case *ast.IndexExpr:
		return comesFrom(b, expr.X, isSource)
	}
	v := b.Variable(expr)
	if v == nil || isSource(v) {
		return v != nil
	}
	if v.Kind() != types.LocalVar {
		return false
	}
	loop, ok := b.At(b.Pos(v.Pos())).(*ast.RangeStmt)
	return ok && comesFrom(b, loop.X, isSource)
}
