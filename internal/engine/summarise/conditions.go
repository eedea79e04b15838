package summarise

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// SSA gives a branch no position, and a trace has to quote its condition. This file finds that in the source.

// conditions holds those of one function that have no branch yet. An operand of &&, || or ! counts by itself, as it does in SSA.
type conditions struct {
	// left is in the order of the source.
	left []ast.Expr
	// reached holds the latest position that each block, or one before it, has shown.
	reached []token.Pos
}

func conditionsIn(fn *ssa.Function) conditions {
	if fn.Syntax() == nil || len(fn.Blocks) == 1 {
		return conditions{}
	}
	c := conditions{reached: make([]token.Pos, len(fn.Blocks))}
	ast.Inspect(fn.Syntax(), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return node == fn.Syntax()
		case *ast.IfStmt:
			c.add(node.Cond)
		case *ast.ForStmt:
			c.add(node.Cond)
		case *ast.SwitchStmt:
			for _, clause := range node.Body.List {
				c.add(clause.(*ast.CaseClause).List...)
			}
		case *ast.BinaryExpr:
			if isLogical(node) {
				c.add(node.X) // as a value, only the left operand is branched on
			}
		}
		return true
	})
	slices.SortFunc(c.left, func(a, b ast.Expr) int { return cmp.Or(int(a.End()-b.End()), int(b.Pos()-a.Pos())) })
	c.left = slices.Compact(c.left)
	return c
}

func isLogical(e *ast.BinaryExpr) bool { return e.Op == token.LAND || e.Op == token.LOR }

func (c *conditions) add(list ...ast.Expr) {
	for _, expr := range list {
		expr = ast.Unparen(expr)
		if negation, ok := expr.(*ast.UnaryExpr); ok && negation.Op == token.NOT {
			c.add(negation.X)
		} else if both, ok := expr.(*ast.BinaryExpr); ok && isLogical(both) {
			c.add(both.X, both.Y)
		} else if expr != nil {
			c.left = append(c.left, expr)
		}
	}
}

// pass is told of each instruction, block after block.
func (c *conditions) pass(instr ssa.Instruction) {
	if c.reached == nil {
		return
	}
	block := instr.Block()
	at := &c.reached[block.Index]
	if instr == block.Instrs[0] {
		for _, pred := range block.Preds {
			*at = max(*at, c.reached[pred.Index])
		}
	}
	if _, isPhi := instr.(*ssa.Phi); !isPhi {
		*at = max(*at, instr.Pos())
	}
}

// of returns where the condition of a branch stands. A branch that the compiler has made, as for a range, has none.
func (c *conditions) of(branch *ssa.If) (start, end token.Pos) {
	block := branch.Block()
	if c.reached == nil || slices.Contains([]string{"rangeindex.loop", "rangeiter.loop", "rangechan.loop", "rangeint.loop"}, block.Comment) {
		return token.NoPos, token.NoPos
	}
	firstAfter := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(c.left, pos+1, func(e ast.Expr, pos token.Pos) int { return int(e.End() - pos) })
		return i
	}
	i := firstAfter(branch.Cond.Pos())
	if i == len(c.left) || branch.Cond.Pos() < c.left[i].Pos() {
		// The condition is a variable or a field, which has no instruction of its own here. It is the next one.
		i = firstAfter(c.reached[block.Index])
		if i == len(c.left) || !isStored(c.left[i]) {
			return token.NoPos, token.NoPos
		}
	}
	found := c.left[i]
	if i == 0 {
		c.left = c.left[1:] // the usual case, which needs no copy
	} else {
		c.left = slices.Delete(c.left, i, i+1)
	}
	c.reached[block.Index] = max(c.reached[block.Index], found.End())
	return found.Pos(), found.End()
}

func isStored(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return true
	}
	return false
}
