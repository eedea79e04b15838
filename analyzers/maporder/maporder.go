// Package maporder finds pod spec lists that are filled in map order.
package maporder

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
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
var Rule = &rule.Rule{Name: "maporder", Page: page, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	for _, order := range pass.Model.MapOrders {
		pass.Report(rule.Finding{
			Site: order.Site,
			Message: fmt.Sprintf("this range over a map decides the order of a pod spec's %s (%s); the template changes between passes, so pods roll at random",
				strings.TrimPrefix(order.List, "With"), pass.Where(order.Used, order.Site)),
			Evidence: []rule.Evidence{{Site: order.Used, Message: "the pod spec is used here"}},
			Fix:      func(b *fix.Builder) error { return sortKeys(b, order.Site) },
		})
	}
}

func sortKeys(b *fix.Builder, site *model.Site) error {
	node, err := b.Locate(site)
	if err != nil {
		return err
	}
	b.Title("Range over the sorted keys")
	if call, ok := node.(*ast.CallExpr); ok {
		return sortIterator(b, call)
	}
	loop, ok := node.(*ast.RangeStmt)
	if !ok || loop.Tok != token.DEFINE || len(loop.Body.List) == 0 {
		return errors.New("the loop does not declare its own variables")
	}
	if !hasOrderedKeys(b.Info.TypeOf(loop.X)) {
		return errors.New("the map's keys have no order")
	}
	key, entries := b.Text(loop.Key), b.Text(loop.X)
	if key == "_" {
		key = b.Fresh("key", loop)
	}
	if loop.Value != nil && b.Text(loop.Value) != "_" {
		value := b.Text(loop.Value)
		if b.Info.Scopes[loop.Body].Lookup(value) != nil {
			return fmt.Errorf("the loop's body declares %s again", value)
		}
		first := loop.Body.List[0]
		if !source.IsPlain(loop.X) || !b.MeansTheSame(loop.X, first.Pos()) {
			if _, labelled := b.Parent(loop).(*ast.LabeledStmt); labelled {
				return errors.New("the map would be computed twice")
			}
			entries = b.Fresh(value+"ByKey", b.Function(loop).Node)
			b.Insert(b.LeadStart(loop), entries+" := "+b.Text(loop.X)+"\n")
		} else if _, isPointer := loop.X.(*ast.StarExpr); isPointer {
			entries = "(" + entries + ")"
		}
		b.Insert(b.LeadStart(first), fmt.Sprintf("%s := %s[%s]\n", value, entries, key))
	}
	at := loop.Pos()
	var sorted string
	if b.Module.GoAtLeast("1.23") {
		sorted = b.Qualified("slices", "slices", "Sorted", at) + "(" + b.Qualified("maps", "maps", "Keys", at) + "(" + entries + "))"
	} else {
		sorted = b.Helper("SortedKeys", at) + "(" + entries + ")"
	}
	b.Splice(loop.Key.Pos(), loop.X.End(), "_, "+key+" := range "+sorted)
	return nil
}

// sortIterator sorts what maps.Keys or maps.Values gives.
func sortIterator(b *fix.Builder, call *ast.CallExpr) error {
	sequence, ok := b.Info.TypeOf(call).(*types.Named)
	if !ok || sequence.TypeArgs().Len() != 1 || !hasOrderedKeys(types.NewMap(sequence.TypeArgs().At(0), sequence)) {
		return errors.New("the elements are not an iterator over ordered values")
	}
	sorted := b.Qualified("slices", "slices", "Sorted", call.Pos())
	switch parent := b.Parent(call).(type) {
	case *ast.RangeStmt:
		b.Insert(parent.Key.Pos(), "_, ")
		b.Wrap(call, sorted+"(", ")")
		return nil
	case *ast.CallExpr:
		if b.Library(parent).Op == kube.Same {
			b.Replace(parent.Fun, sorted)
			return nil
		}
	}
	return errors.New("the iterator is used elsewhere")
}

func hasOrderedKeys(t types.Type) bool {
	entries, ok := t.Underlying().(*types.Map)
	if !ok {
		return false
	}
	key, ok := entries.Key().Underlying().(*types.Basic)
	return ok && key.Info()&types.IsOrdered != 0
}
