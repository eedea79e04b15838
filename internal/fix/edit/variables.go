package edit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// orphansVariable reports whether the change takes away the last use that the
// edits already made have left of a local variable. Go refuses an unused one.
func (c *Change) orphansVariable(made index) bool {
	isLeft := func(use *ast.Ident) bool {
		name := Edit{Start: c.File.Offset(use.Pos()), End: c.File.Offset(use.End())}
		return !c.File.IsTarget(use) && survives(c.File, slices.Concat(c.Edits, made.touching(c.File, name)), use)
	}
	for _, e := range c.Edits {
		for _, variable := range localsIn(c.File, e) {
			declared := c.File.Offset(variable.Pos())
			isRemoved := slices.ContainsFunc(c.Edits, func(e Edit) bool { return e.Start <= declared && declared < e.End })
			if !isRemoved && !slices.ContainsFunc(c.File.Uses(variable), isLeft) {
				return true
			}
		}
	}
	return false
}

// localsIn returns the local variables that the text which an edit replaces uses, and does not declare.
func localsIn(file *source.File, e Edit) []*types.Var {
	start, end := file.Tokens.Pos(e.Start), file.Tokens.Pos(e.End)
	around := file.Around(start)
	i := slices.IndexFunc(around, func(node ast.Node) bool { return node.End() >= end })
	if start == end || i < 0 {
		return nil
	}
	var found []*types.Var
	for node := range ast.Preorder(around[i]) {
		if id, ok := node.(*ast.Ident); ok && start <= id.Pos() && id.Pos() < end {
			if v, ok := file.Info.Uses[id].(*types.Var); ok && v.Kind() == types.LocalVar && v.Pos() < start {
				found = append(found, v)
			}
		}
	}
	return found
}
