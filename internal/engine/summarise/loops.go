package summarise

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// loop is a natural loop.
type loop struct {
	header *ssa.BasicBlock
	blocks map[*ssa.BasicBlock]bool
}

// layout is a function's blocks in the order of execution, with its loops.
type layout struct {
	order  []*ssa.BasicBlock
	index  map[*ssa.BasicBlock]int
	around map[*ssa.BasicBlock][]*loop
}

func newLayout(fn *ssa.Function) layout {
	l := layout{index: map[*ssa.BasicBlock]int{}, around: map[*ssa.BasicBlock][]*loop{}}
	for _, header := range fn.Blocks {
		if found := loopAt(header); found != nil {
			for block := range found.blocks {
				l.around[block] = append(l.around[block], found)
			}
		}
	}
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		// What is visited first comes last, and a loop's exits must follow its body.
		next := slices.Clone(block.Succs)
		if len(next) == 2 && l.sharedLoops(block, next[0]) >= l.sharedLoops(block, next[1]) {
			slices.Reverse(next)
		}
		for _, successor := range next {
			if !seen[successor.Index] {
				visit(successor)
			}
		}
		l.order = append(l.order, block)
	}
	visit(fn.Blocks[0])
	slices.Reverse(l.order)
	for i, block := range l.order {
		l.index[block] = i
	}
	return l
}

func (l layout) sharedLoops(a, b *ssa.BasicBlock) int {
	count := 0
	for _, around := range l.around[a] {
		if around.blocks[b] {
			count++
		}
	}
	return count
}

func loopAt(header *ssa.BasicBlock) *loop {
	var work []*ssa.BasicBlock
	for _, pred := range header.Preds {
		if header.Dominates(pred) {
			work = append(work, pred)
		}
	}
	if work == nil {
		return nil
	}
	found := &loop{header: header, blocks: map[*ssa.BasicBlock]bool{header: true}}
	for len(work) > 0 {
		block := work[len(work)-1]
		work = work[:len(work)-1]
		if !found.blocks[block] {
			found.blocks[block] = true
			work = append(work, block.Preds...)
		}
	}
	return found
}

// mapRange returns the step of the loop, if it ranges over a map.
func (l *loop) mapRange() *ssa.Next {
	for _, instr := range l.header.Instrs {
		if next, ok := instr.(*ssa.Next); ok && !next.IsString {
			return next
		}
	}
	return nil
}

// sliceRange returns the slice whose length bounds the loop, if there is one.
func (l *loop) sliceRange() ssa.Value {
	branch, ok := l.header.Instrs[len(l.header.Instrs)-1].(*ssa.If)
	if !ok {
		return nil
	}
	if test, ok := branch.Cond.(*ssa.BinOp); ok && test.Op == token.LSS {
		if call, ok := test.Y.(*ssa.Call); ok && builtinName(call.Common()) == "len" {
			return call.Call.Args[0]
		}
	}
	return nil
}

// isRangeIndex reports whether v is the index of a range loop, which SSA starts at -1.
func isRangeIndex(v ssa.Value) bool {
	phi, ok := v.(*ssa.Phi)
	return ok && phi.Comment == "rangeindex"
}

// carries reports whether the list or text v is kept from one turn of the loop to the next.
func (l *loop) carries(v ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	switch v := v.(type) {
	case *ssa.Phi:
		return v.Block() == l.header ||
			l.blocks[v.Block()] && slices.ContainsFunc(v.Edges, func(edge ssa.Value) bool { return l.carries(edge, seen) })
	case *ssa.Call:
		return l.blocks[v.Block()] && builtinName(v.Common()) == "append" && l.carries(v.Call.Args[0], seen)
	case *ssa.BinOp:
		return l.blocks[v.Block()] && (l.carries(v.X, seen) || l.carries(v.Y, seen))
	case *ssa.UnOp:
		return l.blocks[v.Block()] && l.invariant(v.X) && (!kube.IsText(v.Type()) || l.storesTo(v.X))
	}
	return false
}

func (l *loop) storesTo(addr ssa.Value) bool {
	for block := range l.blocks {
		for _, instr := range block.Instrs {
			if store, ok := instr.(*ssa.Store); ok && pathOf(store.Addr) == pathOf(addr) {
				return true
			}
		}
	}
	return false
}

// invariant reports whether an address is the same in every turn of the loop.
func (l *loop) invariant(v ssa.Value) bool {
	instr, ok := v.(ssa.Instruction)
	if !ok || !l.blocks[instr.Block()] {
		return true
	}
	switch v := v.(type) {
	case *ssa.Const:
		return true
	case *ssa.FieldAddr:
		return l.invariant(v.X)
	case *ssa.UnOp:
		return l.invariant(v.X)
	case *ssa.MakeInterface:
		return l.invariant(v.X)
	case *ssa.IndexAddr:
		return l.invariant(v.X) && l.invariant(v.Index)
	}
	return false
}

// picksOneKey reports whether block runs only for one key of the ranged map, or only if that has one.
func (l *loop) picksOneKey(block *ssa.BasicBlock, next *ssa.Next) bool {
	isKey := func(v ssa.Value) bool {
		extract, ok := v.(*ssa.Extract)
		return ok && extract.Tuple == next && extract.Index == 1
	}
	isSize := func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		return ok && builtinName(call.Common()) == "len" && call.Call.Args[0] == next.Iter.(*ssa.Range).X
	}
	return runsOnlyIfEqual(block, func(test *ssa.BinOp) bool {
		return (isKey(test.X) || isKey(test.Y)) && test.Op != token.GTR || isSize(test.X) && isOne(test.Y)
	})
}

// picksOneName reports whether block runs only for the item of a list that has a given name.
func (l *loop) picksOneName(block *ssa.BasicBlock) bool {
	isName := func(v ssa.Value) bool {
		if call, ok := v.(*ssa.Call); ok {
			return l.blocks[call.Block()] && (call.Call.Method != nil && call.Call.Method.Name() == "GetName" || call.Call.Value.Name() == "GetName")
		}
		load, ok := v.(*ssa.UnOp)
		return ok && l.blocks[load.Block()] && nameAt(load.X) == "Name"
	}
	return runsOnlyIfEqual(block, func(test *ssa.BinOp) bool {
		return test.Op != token.GTR && (isName(test.X) && l.invariant(test.Y) || isName(test.Y) && l.invariant(test.X))
	})
}

// runsOnlyIfEqual reports whether every way to block passes a matching comparison, on the side where its left operand is no other, or no greater.
func runsOnlyIfEqual(block *ssa.BasicBlock, matches func(*ssa.BinOp) bool) bool {
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) != 1 {
			continue
		}
		pred := block.Preds[0]
		branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
		if !ok {
			continue
		}
		if test, ok := branch.Cond.(*ssa.BinOp); ok && matches(test) {
			if test.Op == token.EQL && pred.Succs[0] == block || (test.Op == token.NEQ || test.Op == token.GTR) && pred.Succs[1] == block {
				return true
			}
		}
	}
	return false
}

// copiesKeys reports whether the loop makes a store for every key of its map, but for some that are constants.
func (l *loop) copiesKeys(store *ssa.MapUpdate) bool {
	key, ok := store.Key.(*ssa.Extract)
	if !ok || key.Index != 1 || l.mapRange() == nil || key.Tuple != l.mapRange() {
		return false
	}
	for block := range l.blocks {
		if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok && block != l.header && !comparesWithConstant(branch.Cond, key) {
			return false
		}
	}
	return !l.picksOneKey(store.Block(), l.mapRange()) && len(store.Block().Preds) == 1
}

func comparesWithConstant(condition, key ssa.Value) bool {
	test, ok := condition.(*ssa.BinOp)
	if !ok {
		return false
	}
	_, isConstant := test.Y.(*ssa.Const)
	return test.X == key && isConstant && (test.Op == token.EQL || test.Op == token.NEQ)
}
