// Package templateassign finds replacements of a live pod template's metadata.
package templateassign

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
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
var Rule = &rule.Rule{Name: "templateassign", Page: page, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	for _, replacement := range pass.Model.Replacements {
		part := replacement.Part
		if !part.Template || replacement.Saved == nil {
			continue
		}
		action, lost := "this replaces its "+part.Describe(), "keys that others wrote, such as kubectl's restartedAt, are stripped"
		finding := rule.Finding{
			Site:     replacement.Site,
			Evidence: []rule.Evidence{rule.ReadEvidence(replacement.Read), {Site: replacement.Saved, Message: "saved here"}},
			Fix:      func(b *fix.Builder) error { return b.MergeReplacement(replacement) },
		}
		if replacement.ByVersion {
			action = "a fresh object is written over it"
			finding.Fix = func(b *fix.Builder) error { return keepForeignKeys(b, replacement) }
		}
		if part.Annotations == "" {
			finding.Severity, lost = config.Warning, "labels that others wrote are stripped"
		}
		finding.Message = fmt.Sprintf("%s is live (%s) and %s; %s",
			rule.Object(replacement.Read), pass.Where(replacement.Read.Site, replacement.Site), action, lost)
		pass.Report(finding)
	}
}

// keepForeignKeys copies the live keys into the fresh object where that is given its version.
func keepForeignKeys(b *fix.Builder, replacement *model.Replacement) error {
	for site := range replacement.Site.Chain() {
		node, err := b.Locate(site)
		if err != nil {
			return err
		}
		if stmt, fresh, live := versionCopy(b, node); stmt != nil {
			if replacement.Compared != nil {
				b.Link(replacement.Compared.Site)
			}
			// Right before the write, nothing can undo it, and no comparison sees the record.
			at, _ := b.Statement(node)
			if !b.MeansTheSame(stmt, at.Pos()) {
				break
			}
			b.Insert(b.LeadStart(at), fmt.Sprintf("%s(%s, %s, %s)\n", b.Helper("KeepForeignKeys", at.Pos()), live, b.Owner(replacement), fresh))
			b.Title("Keep foreign keys with " + b.HelperName("KeepForeignKeys"))
			return nil
		}
	}
	return errors.New("the live object is not in scope at the write")
}

// versionCopy finds the last statement before node that passes metadata from
// one object to another, and returns those objects.
func versionCopy(b *fix.Builder, node ast.Node) (found ast.Stmt, fresh, live string) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil, "", ""
	}
	for _, arg := range call.Args {
		if kube.IsObject(b.Info.TypeOf(arg)) {
			fresh, _ = b.Holder(source.Pointee(arg), kube.Part{})
		}
	}
	for inner := range ast.Preorder(b.Function(node).Body) {
		stmt, _ := inner.(ast.Stmt)
		switch stmt.(type) {
		case *ast.AssignStmt, *ast.ExprStmt:
		default:
			continue
		}
		if stmt.End() > node.Pos() || !strings.Contains(b.Text(stmt), "ResourceVersion") && !strings.Contains(b.Text(stmt), kube.Meta) {
			continue
		}
		var holders []string
		for operand := range ast.Preorder(stmt) {
			if selector, ok := operand.(*ast.SelectorExpr); ok {
				if holder, err := b.Holder(selector.X, kube.Part{}); err == nil && !slices.Contains(holders, holder) {
					holders = append(holders, holder)
				}
			}
		}
		if i := slices.Index(holders, fresh); len(holders) == 2 && i >= 0 {
			found, live = stmt, holders[1-i]
		}
	}
	return found, fresh, live
}
