package foreign

import (
	"errors"
	"go/ast"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errNotCovered = errors.New("the configured functions do not cover this")

// useConfigured fixes the group with the user's own functions, if they cover all of it.
func (g *Group) useConfigured(b *fix.Builder, merged mapSet) error {
	merge := b.Config.Merge
	if merge.Name == "" {
		return errNotCovered
	}
	for _, use := range g.uses {
		if merged.overlaps(use.Part) {
			if err := checkUse(b, use); err != nil {
				return err
			}
		}
	}
	for _, comparison := range g.comparisons {
		if !merged.overlaps(comparison.Part) {
			continue
		}
		at, call, live, desired, err := operands(b, comparison)
		if err != nil {
			return err
		}
		if err := useSubset(at, call, live, desired); err != nil {
			return err
		}
	}
	for _, save := range g.saves {
		for _, edit := range save.Edits {
			if edit.Kind != keys.Replaced || !merged.overlaps(edit.Part) {
				continue
			}
			at, node, err := b.Locate(edit.Site)
			if err != nil {
				return err
			}
			assign, ok := node.(*ast.AssignStmt)
			if !ok || !edit.Part.IsMap() || len(assign.Lhs) != 1 || !source.IsPlain(assign.Lhs[0]) || len(save.Edits) > len(merged) {
				return errNotCovered
			}
			at.Wrap(assign.Rhs[0], at.Configured(merge, assign.Pos())+"("+at.Text(assign.Lhs[0])+", ", ")")
		}
	}
	b.Title("Keep the keys of others, with " + merge.Name)
	b.Unsafe(droppedKeys)
	return nil
}

const droppedKeys = "your functions notice and remove a key that the operator drops"

// useSubset replaces a comparison of two maps by the user's own function.
func useSubset(b *fix.Builder, call *ast.CallExpr, live, desired ast.Expr) error {
	subset := b.Config.Subset
	_, yieldsText := b.Parent(call).(*ast.BinaryExpr)
	if subset.Name == "" || len(call.Args) != 2 || !isStringMap(b, live) || !isStringMap(b, desired) ||
		yieldsText && b.Callee(call) == "Diff" || !b.HasNoEffects(live) && !b.HasNoEffects(desired) {
		return errNotCovered
	}
	b.Replace(call.Fun, b.Configured(subset, call.Pos()))
	if call.Args[0] == live {
		b.Replace(live, b.Text(desired))
		b.Replace(desired, b.Text(live))
	}
	b.Title("Allow the keys of others, with " + subset.Name)
	b.Unsafe(droppedKeys)
	return nil
}
