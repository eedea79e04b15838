// Package emptypatch finds merge patches whose base equals the patched object.
package emptypatch

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/token"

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
var Rule = &rule.Rule{Name: "emptypatch", Page: page, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	// A patch that has content on some way through the code is empty on others by design.
	works := map[model.Pos]bool{}
	for _, patch := range pass.Model.Patches {
		works[patch.Site.Pos] = works[patch.Site.Pos] || !patch.SameObject && patch.LateCopy == nil
	}
	for _, patch := range pass.Model.Patches {
		finding := rule.Finding{
			Site:     patch.Site,
			Evidence: []rule.Evidence{{Site: patch.FirstChange, Message: "changed here"}, {Site: patch.Sent, Message: "sent here"}},
			Fix:      func(b *fix.Builder) error { return copyFirst(b, patch) },
		}
		switch {
		case patch.SameObject:
			finding.Message = "the base of the patch is the patched object itself; the patch is empty and saves nothing"
		case !works[patch.Site.Pos]:
			finding.Message = fmt.Sprintf("the base of the patch is copied (%s) after the last change; the patch is empty and saves nothing",
				pass.Where(patch.LateCopy, patch.Site))
			finding.Evidence = append(finding.Evidence, rule.Evidence{Site: patch.LateCopy, Message: "copied here"})
		default:
			continue
		}
		pass.Report(finding)
	}
}

// copyFirst takes the base before the first change.
func copyFirst(b *fix.Builder, patch *model.Patch) error {
	call, err := b.Call(patch.Site)
	if err != nil {
		return err
	}
	if patch.FirstChange == nil {
		return errors.New("no change to the object is in sight")
	}
	b.Title("Copy the base before the object is changed")
	base := call.Args[0]
	if patch.LateCopy != nil {
		copied, err := b.Call(patch.LateCopy)
		if err != nil {
			return err
		}
		stmt, _ := b.Statement(copied)
		if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE && len(assign.Lhs) == 1 && !source.Contains(stmt, b.At(patch.Sent.Pos)) {
			return moveUp(b, assign, patch.FirstChange)
		}
		return hoist(b, base, b.Text(base), patch.FirstChange)
	}
	if !source.IsPlain(base) {
		return errors.New("the base is not a plain variable")
	}
	copied := b.Operand(base) + ".DeepCopy()"
	if !b.HasMethod(base, "DeepCopy") {
		copied = b.Operand(base) + ".DeepCopyObject().(" + b.Qualified(kube.ClientPackage, "client", "Object", base.Pos()) + ")"
	}
	if patch.ChangedBefore {
		return hoist(b, base, copied, patch.FirstChange)
	}
	b.Replace(base, copied)
	return nil
}

func moveUp(b *fix.Builder, assign *ast.AssignStmt, change *model.Site) error {
	first, err := statementBefore(b, assign.Rhs[0], change)
	if err != nil {
		return err
	}
	name := b.Text(assign.Lhs[0])
	if b.Lookup(name, assign.Pos()) != nil || b.Lookup(name, first.Pos()) != nil {
		return fmt.Errorf("the name %s is taken further up", name)
	}
	b.Insert(b.LeadStart(first), b.Remove(assign)+"\n")
	return nil
}

func hoist(b *fix.Builder, base ast.Expr, copied string, change *model.Site) error {
	first, err := statementBefore(b, base, change)
	if err != nil {
		return err
	}
	name := b.Fresh("base", b.Function(base).Node)
	b.Insert(b.LeadStart(first), name+" := "+copied+"\n")
	b.Replace(base, name)
	return nil
}

// statementBefore returns the statement that makes the change, in a block that also holds use.
func statementBefore(b *fix.Builder, use ast.Expr, change *model.Site) (ast.Stmt, error) {
	fn := b.Function(use)
	for site := range change.Chain() {
		if site.File != b.Name || !source.Contains(fn.Body, b.At(site.Pos)) {
			continue
		}
		stmt, _ := b.Statement(b.At(site.Pos))
		for !source.Contains(b.Parent(stmt), use) {
			stmt, _ = b.Statement(b.Parent(b.Parent(stmt)))
		}
		if stmt.End() <= use.Pos() && b.MeansTheSame(use, stmt.Pos()) {
			return stmt, nil
		}
	}
	return nil, errors.New("the object is changed before this function gets it")
}
