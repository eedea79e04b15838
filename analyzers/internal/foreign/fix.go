package foreign

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Fix keeps the foreign keys in all of the group's maps.
func (g *Group) Fix(b *fix.Builder) error {
	if err := g.checkComplete(b); err != nil {
		return err
	}
	merged := g.merged(func(rule string) bool { return b.Config.Enabled(rule, "", true) })
	if b.Attempt(func() error { return g.useConfigured(b, merged) }) == nil {
		return nil
	}
	// The record is an annotation, so whatever reads those sees a new key too.
	changed := mapSet{kube.OwnAnnotations.RecordName(): true}
	for name := range merged {
		changed[name] = true
	}
	for _, use := range g.uses {
		if use.Part == (kube.Part{}) || changed.overlaps(use.Part) {
			if err := checkUse(b, use); err != nil {
				return err
			}
		}
	}
	if err := g.checkBypasses(b); err != nil {
		return err
	}
	if isCustom(g.typeName) {
		b.Unsafe("no other package compares or copies all the annotations of a " + kube.ShortName(g.typeName))
	}
	g.checkNeighbours(b, changed)
	if i := slices.IndexFunc(g.saves, func(save *keys.Save) bool { return save.IsUnlocked }); i >= 0 {
		b.Unsafe("no pass makes the patch at " + g.saves[i].Site.Short() + " from a stale object: it has no optimistic lock, so a dropped key could stay")
	}
	e := &editor{Group: g, merged: merged, named: g.namedKeys(b, merged)}
	if err := e.enclose(b); err != nil {
		return err
	}
	for _, comparison := range g.comparisons {
		if changed.overlaps(comparison.Part) && !comparison.AfterReplacement {
			if err := e.hideForeignKeys(b, comparison); err != nil {
				return err
			}
		}
	}
	e.recordAtCreation(b)
	b.Title("Keep the keys of others, with " + b.HelperName("Snapshot") + " and " + b.HelperName("Own"))
	return nil
}

// editor writes a group's fix.
type editor struct {
	*Group
	merged mapSet
	named  namedKeys
	// windows holds the ones that have been enclosed.
	windows []window
}

// checkComplete makes sure that the group holds all the code concerned, and that all of it may change.
func (g *Group) checkComplete(b *fix.Builder) error {
	if b.Result.Program.Workloads.HasUnusualTemplate(g.typeName) {
		return errors.New("the helpers only reach a pod template that is the value of Spec.Template, with no pointer or embedded struct on the way; merge the keys by hand")
	}
	for _, root := range g.roots {
		if b.Result.Cuts[root] != "" {
			return fmt.Errorf("the analysis of %s is incomplete, so other code may read these keys; merge them by hand", root.Site.Func)
		}
	}
	errIgnored := func(site *model.Site) error {
		return fmt.Errorf("it would also change %s, which a directive covers; remove that, or merge the keys by hand", site.Short())
	}
	for _, comparison := range g.comparisons {
		if b.Host.Ignores("templateequal", comparison.Site) {
			return errIgnored(comparison.Site)
		}
	}
	for _, r := range g.replacements {
		if ruleOf(r) == "" {
			continue
		}
		if b.Host.Ignores(ruleOf(r), r.Site) {
			return errIgnored(r.Site)
		}
		isWritten := slices.ContainsFunc(g.saves, func(save *keys.Save) bool {
			return slices.ContainsFunc(save.Edits, func(edit *keys.Edit) bool { return edit.Site.Pos == r.Site.Pos })
		})
		if !isWritten {
			return fmt.Errorf("the object goes to code that cannot be seen (%s); copy the foreign keys over before that", r.Saved.Short())
		}
		// Another package may compare the keys before it calls this one.
		for link := range r.Site.Chain() {
			at, node, err := b.Locate(link)
			if err != nil {
				return err
			}
			if link.Caller == nil && r.Root.Role != model.Library {
				break
			}
			if mention, ok := at.UnseenUse(node); ok {
				b.Unsafe(mention.Where() + " does not compare these keys exactly")
			}
		}
	}
	return nil
}

// checkUse returns an error for a reader that would act on the keys which the fix lets stay.
func checkUse(b *fix.Builder, use *keys.Use) error {
	switch use.Kind {
	case keys.Copied:
		return nil
	case keys.HandedOver:
		b.Unsafe("the call at " + use.Site.Short() + " neither compares nor hashes the keys")
		return nil
	case keys.Defaulted:
		if at, node, err := b.Locate(use.Site); err != nil || isHarmlessDefault(at, node) {
			return err
		}
		return fmt.Errorf("%s sets the map only if it is empty, which it would no longer be; set the keys one by one, and run again", use.Site.Short())
	case keys.Counted:
		at, call, err := b.Call(use.Site)
		if err != nil || isHarmlessCount(at, call) {
			return err
		}
	}
	return fmt.Errorf("%s takes in all the keys, and would act on the ones that a merge keeps; merge by hand, and leave those out there", inOwnCode(b, use.Site).Short())
}

// inOwnCode returns the innermost link of a site that the host has the source of, or else the site.
func inOwnCode(b *fix.Builder, site *model.Site) *model.Site {
	for link := range site.Chain() {
		if b.Host.File(link.File) != nil {
			return link
		}
	}
	return site
}

// isHarmlessCount reports whether len(live) sizes a new map, tests for none, or is the shortcut of a subset test.
func isHarmlessCount(b *fix.Builder, count *ast.CallExpr) bool {
	for _, node := range b.Around(count.Pos()) {
		if call, ok := node.(*ast.CallExpr); ok && b.Callee(call) == "make" {
			return true
		}
	}
	test, ok := b.Parent(count).(*ast.BinaryExpr)
	if !ok {
		return false
	}
	return b.Text(test.Y) == "0" && test.Op == token.EQL || test.Op == token.GTR && test.Y == count || test.Op == token.LSS && test.X == count
}

// isHarmlessDefault reports whether an assignment to an empty map only makes a new one, or has an "else" for a map that is not empty.
func isHarmlessDefault(b *fix.Builder, node ast.Node) bool {
	stmt, _ := b.Statement(node)
	if test, ok := b.Parent(b.Parent(stmt)).(*ast.IfStmt); ok && test.Else != nil {
		return true
	}
	var value ast.Expr
	switch node := node.(type) {
	case *ast.AssignStmt:
		value = node.Rhs[0]
	case *ast.CallExpr:
		value = node.Args[len(node.Args)-1]
	}
	made, isCall := value.(*ast.CallExpr)
	literal, isLiteral := value.(*ast.CompositeLit)
	return isCall && b.Callee(made) == "make" || isLiteral && len(literal.Elts) == 0
}
